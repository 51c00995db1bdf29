// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "StockCases.h"
#include "support/Images.h"

#include "itkOclFactories.h"

#include "itkANTSNeighborhoodCorrelationImageToImageMetricv4.h"
#include "itkCorrelationImageToImageMetricv4.h"
#include "itkImageFileWriter.h"
#include "itkMeanSquaresImageToImageMetricv4.h"
#include "itkNiftiImageIO.h"
#include "itkSyNImageRegistrationMethod.h"
#include "itk_zlib.h"

#include <filesystem>

namespace test
{
namespace
{
using RegistrationOverrides = FactoryTest;

template <typename TPixel, typename TValue, unsigned int VDimension>
int
CountRegistrationOverrides()
{
  using Image = itk::Image<TPixel, VDimension>;
  using Transform = itk::DisplacementFieldTransform<TValue, VDimension>;
  return CountOverridesAmong<itk::ANTSNeighborhoodCorrelationImageToImageMetricv4<Image, Image, Image, TValue>,
                             itk::CorrelationImageToImageMetricv4<Image, Image, Image, TValue>,
                             itk::MattesMutualInformationImageToImageMetricv4<Image, Image, Image, TValue>,
                             itk::MeanSquaresImageToImageMetricv4<Image, Image, Image, TValue>,
                             itk::SyNImageRegistrationMethod<Image, Image, Transform>,
                             itk::InvertDisplacementFieldImageFilter<typename Transform::DisplacementFieldType>>();
}

TEST_F(RegistrationOverrides, CoverTheTypesOfAntsAndOfItksDefaults)
{
  itk::OclFactories::Register();
  EXPECT_EQ((CountRegistrationOverrides<float, float, 2>()), 6);
  EXPECT_EQ((CountRegistrationOverrides<double, double, 2>()), 6);
  EXPECT_EQ((CountRegistrationOverrides<float, double, 3>()), 6);
}

TEST_F(RegistrationOverrides, AMetricChoosesAtEachInitialize)
{
  itk::OclFactories::Register();
  const auto metric = MakeOverride<itk::MeanSquaresImageToImageMetricv4<FloatVolume, FloatVolume>>();
  for (const std::int64_t side : { 40, 6 })
  {
    const auto image = MakeImage<FloatVolume>({ side, side, side });
    metric->SetFixedImage(image);
    metric->SetMovingImage(image);
    metric->SetVirtualDomainFromImage(image);
    metric->Initialize();
    EXPECT_EQ(UsesDevice([&metric] { EXPECT_EQ(metric->GetValue(), 0); }), side == 40);
    EXPECT_EQ(metric->GetNumberOfValidPoints(), static_cast<itk::SizeValueType>(side * side * side));
  }
}

std::string
Decompress(const std::string & file)
{
  std::string content(1 << 24, 0);
  gzFile      stream = gzopen(file.c_str(), "rb");
  content.resize(std::max(gzread(stream, content.data(), static_cast<unsigned int>(content.size())), 0));
  EXPECT_EQ(gzclose(stream), Z_OK);
  return content;
}

TEST_F(RegistrationOverrides, NiftiFilesKeepTheirContent)
{
  namespace fs = std::filesystem;
  itk::MultiThreaderBase::SetGlobalDefaultNumberOfThreads(2);
  const fs::path folder = fs::path(testing::TempDir()) / ("nifti" + std::to_string(std::random_device()()));
  fs::create_directory(folder);
  // More pieces than the threads take at a time.
  const auto image = MakeImage<FloatVolume>({ 150, 130, 120 });
  const auto write = [&image](const fs::path & file) {
    const auto writer = itk::ImageFileWriter<FloatVolume>::New();
    writer->SetImageIO(itk::NiftiImageIO::New());
    writer->SetInput(image);
    writer->SetFileName(file.string());
    writer->Update();
  };
  write(folder / "stock.nii.gz");
  itk::OclFactories::Register();
  write(folder / "ours.nii.gz");

  const std::string expected = Decompress((folder / "stock.nii.gz").string());
  EXPECT_GT(expected.size(), 9000000U);
  EXPECT_TRUE(Decompress((folder / "ours.nii.gz").string()) == expected);
  EXPECT_NE(fs::file_size(folder / "ours.nii.gz"), fs::file_size(folder / "stock.nii.gz"));
  EXPECT_EQ(fs::remove_all(folder), 3U);
}
} // namespace
} // namespace test
