// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "StockItk.h"

#include "itkGDCMImageIO.h"
#include "itkImageFileReader.h"
#include "itkImageFileWriter.h"
#include "itkMetaDataObject.h"
#include "itkRecursiveGaussianImageFilter.h"
#include "itkRecursiveMultiResolutionPyramidImageFilter.h"
#include "itkResampleImageFilter.h"
#include "metaUtils.h"

#include <array>
#include <filesystem>
#include <fstream>
#include <numeric>
#include <random>
#include <utility>

namespace itk::ocl::apps_test
{
namespace
{
constexpr unsigned int mostAxes = 4;

ImageIOBase::Pointer
OpenHeader(const std::string & file)
{
  auto io = ImageIOFactory::CreateImageIO(file.c_str(), IOFileModeEnum::ReadMode);
  if (!io)
  {
    throw std::runtime_error("ITK cannot read " + file);
  }
  io->SetFileName(file);
  io->ReadImageInformation();
  return io;
}

/** Missing axes get one pixel and ITK's default geometry, as they do when a file is read with more axes. */
template <typename TImage>
Contents
ContentsOf(const TImage & image)
{
  constexpr unsigned int dimension = TImage::ImageDimension;
  Contents               contents;
  for (unsigned int i = 0; i < mostAxes; ++i)
  {
    const bool exists = i < dimension;
    contents.Size.push_back(exists ? image.GetBufferedRegion().GetSize(i) : 1);
    contents.Geometry.push_back(exists ? image.GetSpacing()[i] : 1);
    contents.Geometry.push_back(exists ? image.GetOrigin()[i] : 0);
    for (unsigned int j = 0; j < mostAxes; ++j)
    {
      contents.Geometry.push_back(exists && j < dimension ? image.GetDirection()(i, j) : static_cast<double>(i == j));
    }
  }
  contents.Values.assign(image.GetBufferPointer(), image.GetBufferPointer() + image.GetPixelContainer()->Size());
  return contents;
}

Image<double, mostAxes>::Pointer
ReadComponent(const std::string & file, unsigned int component)
{
  const auto whole = ReadImage<VectorImage<double, mostAxes>>(file);
  auto       image = Image<double, mostAxes>::New();
  image->CopyInformation(whole);
  image->SetRegions(whole->GetBufferedRegion());
  image->Allocate();
  for (std::size_t i = 0; i < image->GetPixelContainer()->Size(); ++i)
  {
    image->GetBufferPointer()[i] = whole->GetBufferPointer()[i * whole->GetNumberOfComponentsPerPixel() + component];
  }
  return image;
}

template <typename TImage>
SmartPointer<TImage>
SmoothAxes(SmartPointer<TImage> image, const std::vector<double> & sigmas)
{
  for (unsigned int axis = 0; axis < sigmas.size(); ++axis)
  {
    if (sigmas[axis] > 0)
    {
      const auto pass = RecursiveGaussianImageFilter<TImage>::New();
      pass->SetInput(image);
      pass->SetDirection(axis);
      pass->SetSigma(sigmas[axis]);
      pass->Update();
      image = pass->GetOutput();
    }
  }
  return image;
}

/** The generic pyramid has the standard one's grids, and samples a recursive Gaussian of half a level's spacing. */
template <typename TImage>
SmartPointer<TImage>
GenericLevel(const SmartPointer<TImage> & input, const TImage & grid, bool isLast)
{
  std::vector<double> sigmas;
  for (unsigned int axis = 0; !isLast && axis < TImage::ImageDimension; ++axis)
  {
    sigmas.push_back(grid.GetSpacing()[axis] / 2);
  }
  const auto resample = ResampleImageFilter<TImage, TImage>::New();
  resample->SetInput(SmoothAxes(input, sigmas));
  resample->SetOutputParametersFromImage(&grid);
  resample->Update();
  return resample->GetOutput();
}

template <unsigned int VDimension>
std::vector<Contents>
LevelsOf(const std::string & file, const std::string & kind, unsigned int levels)
{
  using ImageType = Image<float, VDimension>;
  auto pyramid = MultiResolutionPyramidImageFilter<ImageType, ImageType>::New();
  if (kind == "recursive")
  {
    pyramid = RecursiveMultiResolutionPyramidImageFilter<ImageType, ImageType>::New();
  }
  const auto input = ReadImage<ImageType>(file);
  pyramid->SetInput(input);
  pyramid->SetNumberOfLevels(levels);
  pyramid->UpdateLargestPossibleRegion();

  std::vector<Contents> result;
  for (unsigned int i = 0; i < levels; ++i)
  {
    const SmartPointer<ImageType> level = pyramid->GetOutput(i);
    result.push_back(ContentsOf(*(kind == "generic" ? GenericLevel(input, *level, i + 1 == levels) : level)));
  }
  return result;
}
} // namespace

void
WriteNoise(const std::string & mhaFile, const std::vector<int> & size, const std::string & type, int components)
{
  const std::size_t  dimension = size.size();
  vnl_matrix<double> direction(dimension, dimension);
  direction.set_identity();
  if (dimension > 1)
  {
    direction.update(vnl_matrix<double>(2, 2, 4, std::array{ 0.8, 0.6, -0.6, 0.8 }.data()));
  }

  std::ofstream file(mhaFile, std::ios::binary);
  file << "NDims = " << dimension << "\nDimSize = " << vnl_vector<int>(size.data(), dimension)
       << "\nElementSpacing = " << vnl_vector<double>(std::array{ 0.75, 1.25, 2.0, 1.5, 1.0 }.data(), dimension)
       << "\nOffset = " << vnl_vector<double>(std::array{ -10.5, 20.25, 130.0, 4.0, 0.0 }.data(), dimension)
       << "\nTransformMatrix = " << direction.flatten_row_major() << "\nElementNumberOfChannels = " << components
       << "\nBinaryData = True\nElementType = " << type << "\nElementDataFile = LOCAL\n";
  MET_ValueEnumType valueType{};
  MET_StringToType(type.c_str(), &valueType);
  std::mt19937 random(dimension);
  for (int i = std::accumulate(size.begin(), size.end(), components, std::multiplies<>()); i > 0; --i)
  {
    double value = 0;
    MET_DoubleToValue(random() % 256, valueType, &value, 0);
    file.write(reinterpret_cast<const char *>(&value), MET_ValueTypeSize[valueType]);
  }
}

void
ConvertWithItk(const std::string & source, const std::string & target, bool compress)
{
  if (OpenHeader(source)->GetNumberOfDimensions() == 2)
  {
    WriteImage(ReadImage<Image<unsigned char, 2>>(source), target, compress);
  }
  else
  {
    WriteImage(ReadImage<Image<unsigned char, 3>>(source), target, compress);
  }
}

void
WriteDicomSeries(const std::string & source, const std::string & folder, const std::string & seriesUid)
{
  using VolumeType = Image<unsigned char, 3>;
  const auto volume = ReadImage<VolumeType>(source);
  auto       sliceSize = volume->GetBufferedRegion().GetSize();
  const auto slices = static_cast<IndexValueType>(std::exchange(sliceSize[2], 1));
  std::filesystem::create_directories(folder);
  for (IndexValueType z = 0; z < slices; ++z)
  {
    const VolumeType::IndexType first{ { 0, 0, z } };
    VolumeType::PointType       origin;
    volume->TransformIndexToPhysicalPoint(first, origin);
    const auto slice = VolumeType::New();
    slice->CopyInformation(volume);
    slice->SetRegions(sliceSize);
    slice->SetOrigin(origin);
    slice->Allocate();
    std::copy_n(&volume->GetPixel(first), sliceSize[0] * sliceSize[1], slice->GetBufferPointer());

    MetaDataDictionary & tags = slice->GetMetaDataDictionary();
    EncapsulateMetaData<std::string>(tags, "0008|0016", "1.2.840.10008.5.1.4.1.1.4"); // An MR image has a position.
    EncapsulateMetaData<std::string>(tags, "0008|0018", seriesUid + "." + std::to_string(z + 1));
    EncapsulateMetaData<std::string>(tags, "0008|0060", "MR");
    EncapsulateMetaData<std::string>(tags, "0020|000d", "1.2.3");
    EncapsulateMetaData<std::string>(tags, "0020|000e", seriesUid);
    const auto io = GDCMImageIO::New();
    io->KeepOriginalUIDOn();
    const auto writer = ImageFileWriter<VolumeType>::New();
    writer->SetImageIO(io);
    writer->SetInput(slice);
    writer->SetFileName(folder + "/" + std::to_string(slices - z) + ".dcm");
    writer->Update();
  }
}

std::string
DescribeFile(const std::string & file)
{
  const auto io = OpenHeader(file);
  return std::to_string(io->GetNumberOfDimensions()) + "D " + ImageIOBase::GetPixelTypeAsString(io->GetPixelType()) +
         " " + ImageIOBase::GetComponentTypeAsString(io->GetComponentType());
}

Contents
ReadWithItk(const std::string & file, unsigned int component)
{
  return ContentsOf(*ReadComponent(file, component));
}

Contents
SmoothWithItk(const std::string & file, const std::vector<double> & sigmas, unsigned int component)
{
  return ContentsOf(*SmoothAxes(ReadComponent(file, component), sigmas));
}

std::vector<Contents>
PyramidWithItk(const std::string & file, const std::string & kind, unsigned int levels)
{
  return (OpenHeader(file)->GetNumberOfDimensions() == 2 ? LevelsOf<2> : LevelsOf<3>)(file, kind, levels);
}

::testing::AssertionResult
Match(const Contents & actual, const Contents & expected, double tolerance)
{
  const auto compare = [](const char * what, const auto & a, const auto & b, double limit) {
    const auto isNear = [limit](double x, double y) { return std::abs(x - y) <= limit; };
    const auto [x, y] = std::mismatch(a.begin(), a.end(), b.begin(), isNear);
    return x == a.end()
             ? ::testing::AssertionSuccess()
             : ::testing::AssertionFailure() << what << ' ' << x - a.begin() << " is " << *x << ", not " << *y;
  };
  // NIfTI keeps geometry as float.
  constexpr double geometryTolerance = 1e-4;

  auto result = compare("the size of axis", actual.Size, expected.Size, 0);
  result = result ? compare("geometry value", actual.Geometry, expected.Geometry, geometryTolerance) : result;
  return result ? compare("pixel", actual.Values, expected.Values, tolerance) : result;
}
} // namespace itk::ocl::apps_test
