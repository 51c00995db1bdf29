// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "itkOclTransformChain.h"

#include "elastix/components/SeriesStages.h"
#include "elastix/files/Grids.h"
#include "elastix/files/ItkTransforms.h"
#include "elastix/files/NamedFiles.h"
#include "elastix/components/Stages.h"
#include "elastix/files/TextFile.h"
#include "elastix/files/Words.h"

#include <algorithm>

namespace itk
{
using namespace ocl::elx;

namespace
{
/** What elastix writes into a transform file, or reads from one. */
OclParameterMap::Strings
KnownKeys()
{
  std::string_view         words = R"(
    Transform NumberOfParameters TransformParameters UseBinaryFormatForTransformationParameters
    InitialTransformParameterFileName InitialTransformParametersFileName HowToCombineTransforms
    CenterOfRotationPoint CenterOfRotation ComputeZYX MatrixTranslation TransformFileName
    ITKTransformParameters ITKTransformFixedParameters ITKTransformType
    GridSize GridIndex GridSpacing GridOrigin GridDirection BSplineTransformSplineOrder UseCyclicTransform
    NumberOfSubTransforms StackOrigin StackSpacing DeformationFieldFileName DeformationFieldInterpolationOrder
    FixedImageLandmarks SplineKernelType SplinePoissonRatio SplineRelaxationFactor UseCUDA
    FixedImageDimension MovingImageDimension FixedInternalImagePixelType MovingInternalImagePixelType
    Size Index Spacing Origin Direction UseDirectionCosines
    Resampler ResampleInterpolator FinalBSplineInterpolationOrder DefaultPixelValue
    ResultImageName ResultImageFormat ResultImagePixelType CompressResultImage WriteResultImage
    OpenCLResamplerUseOpenCL OpenCLDeviceID OpenCLDeviceType ShowProgressPercentage PrintErrorMessages
    DefaultOutputPrecision)";
  OclParameterMap::Strings keys;
  while (!words.empty())
  {
    keys.emplace_back(TakeWord(words));
  }
  return keys;
}

/** What a map in `folder` should call a file with a stage's data, which is copied there if it can be. */
std::filesystem::path
PlaceDataFile(const std::filesystem::path &              file,
              const std::filesystem::path &              folder,
              std::size_t                                stage,
              const std::vector<std::filesystem::path> & filesInUse)
{
  namespace fs = std::filesystem;
  std::error_code error;
  if (fs::equivalent(file, folder / file.filename(), error))
  {
    return file.filename();
  }
  const fs::path inner = ExtensionOf(file) == ".gz" ? file.stem().extension() : "";
  fs::path       name = InitialStem + ('.' + std::to_string(stage) + inner.u8string()) + file.extension().u8string();
  const auto     isTarget = [&](const fs::path & used) { return fs::equivalent(used, folder / name, error); };
  if (MayHaveDataFile(file) || std::any_of(filesInUse.begin(), filesInUse.end(), isTarget))
  {
    return fs::absolute(file);
  }
  if (fs::copy_file(file, folder / name, fs::copy_options::overwrite_existing, error); error)
  {
    throw OclFileError(folder / name, 0, "cannot write the file: " + error.message());
  }
  return name;
}
} // namespace

OclTransformChain::OclTransformChain(const std::filesystem::path & lastFile, const OclFileReaders & readers)
{
  m_Maps = ReadLinkedMaps(lastFile, m_Warnings);
  Build(readers);
}

OclTransformChain::OclTransformChain(std::vector<OclParameterMap> maps, const OclFileReaders & readers)
  : m_Maps(std::move(maps))
{
  if (m_Maps.empty() || m_Maps.size() > OclFileLimits::ChainDepth)
  {
    throw OclFileError({}, 0, "a chain needs from 1 to " + std::to_string(OclFileLimits::ChainDepth) + " maps");
  }
  Build(readers);
}

void
OclTransformChain::Build(const OclFileReaders & readers)
{
  const StageContext                    context{ readers, UsesDirectionCosines(), m_Files, m_Warnings };
  const OclParameterMap::Strings        knownKeys = KnownKeys();
  const bool                            isSeries = std::any_of(m_Maps.begin(), m_Maps.end(), IsSeriesMap);
  std::vector<OclAnyTransform::Pointer> steps;
  for (const OclParameterMap & map : m_Maps)
  {
    if (!map.GetFile().empty())
    {
      m_Files.push_back(map.GetFile());
    }
    if (isSeries)
    {
      steps = { AppendSeriesStage(steps.empty() ? nullptr : steps.back().GetPointer(), map, context) };
    }
    else
    {
      const auto stage = BuildStage(map, context);
      if (!steps.empty() && stage->GetInputSpaceDimension() != steps.back()->GetInputSpaceDimension())
      {
        throw map.MakeError("Transform", "its dimension is not that of its initial transform");
      }
      AppendStep(steps, *stage, map);
    }
    const auto unknown = map.DescribeUnknownKeys(knownKeys);
    m_Warnings.insert(m_Warnings.end(), unknown.begin(), unknown.end());
  }
  m_Transform = OclComposeTransforms(steps);
  // A fault in the output's grid should show now, with the others.
  GridDescription::FromKeys(m_Maps.back(), "", GetDimension());
}

std::filesystem::path
OclTransformChain::Write(const std::filesystem::path & folder, OclParameterMap::Syntax syntax) const
{
  const std::string     extension = syntax == OclParameterMap::Syntax::Toml ? ".toml" : ".txt";
  std::filesystem::path file;
  for (std::size_t stage = 0; stage < m_Maps.size(); ++stage)
  {
    OclParameterMap map = m_Maps[stage];
    if (const char * key = FindDataFileKey(map))
    {
      std::vector<std::string> reportedAlready;
      const auto               data = PlaceDataFile(FindNamedFile(map, key, reportedAlready), folder, stage, m_Files);
      map.Set(key, { NameFileBeside(folder, data).u8string() });
    }
    LinkMap(map, NameFileBeside(folder, file.filename()));
    file = std::filesystem::absolute(folder / (StageStem + ('.' + std::to_string(stage)) + extension));
    map.Write(file);
  }
  return file;
}

bool
OclTransformChain::IsSeries() const
{
  return FramesOf(*m_Transform) != nullptr;
}

void
OclTransformChain::RequireDimension(unsigned int dimension) const
{
  if (dimension != GetDimension())
  {
    throw m_Maps.back().MakeError(
      "Transform", "it is " + std::to_string(GetDimension()) + "D, not " + std::to_string(dimension) + "D");
  }
}

template <unsigned int VDimension>
typename ImageBase<VDimension>::Pointer
OclTransformChain::GetOutputGrid() const
{
  RequireDimension(VDimension);
  const auto              grid = GridDescription::FromKeys(m_Maps.back(), "", VDimension);
  ImageRegion<VDimension> region;
  for (unsigned int axis = 0; axis < VDimension; ++axis)
  {
    region.SetSize(axis, static_cast<SizeValueType>(grid.Size[axis]));
    region.SetIndex(axis, static_cast<IndexValueType>(grid.Start[axis]));
  }
  typename ImageBase<VDimension>::DirectionType direction;
  direction.GetVnlMatrix().copy_in(grid.Direction.data());

  auto image = ImageBase<VDimension>::New();
  image->SetRegions(region);
  image->SetSpacing(grid.Spacing.data());
  image->SetOrigin(grid.Origin.data());
  image->SetDirection(direction);
  return image;
}

// On Windows, exporting a class does not export its member templates.
template OclImagingElastix_EXPORT ImageBase<2>::Pointer
                                  OclTransformChain::GetOutputGrid<2>() const;
template OclImagingElastix_EXPORT ImageBase<3>::Pointer
                                  OclTransformChain::GetOutputGrid<3>() const;
template OclImagingElastix_EXPORT ImageBase<4>::Pointer
                                  OclTransformChain::GetOutputGrid<4>() const;
} // namespace itk
