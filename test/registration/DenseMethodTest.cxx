// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "itkOclDenseRegistrationMethod.h"

#include "registration/DensePair.h"

#include "itkImageRegionIteratorWithIndex.h"
#include "itkRGBPixel.h"

namespace test::registration
{
namespace
{
using Plane = itk::OclImage<float, 2>;
using Colours = itk::Image<itk::RGBPixel<unsigned char>, 2>;
using Method = itk::OclDenseRegistrationMethod<Plane>;

/** Its first index is not 0. */
template <typename TImage, typename TPaint>
typename TImage::Pointer
Paint(itk::SizeValueType width, const PointMap & map, const TPaint & toPixel)
{
  auto image = TImage::New();
  image->SetRegions({ { { -60, 7 } }, { { width, 110 } } });
  image->SetSpacing(0.55);
  image->SetOrigin(ocl::ToPoint<double, 2>({ -1, -34 }));
  image->Allocate();
  for (itk::ImageRegionIteratorWithIndex<TImage> pixel(image, image->GetBufferedRegion()); !pixel.IsAtEnd(); ++pixel)
  {
    pixel.Set(toPixel(
      Specimen(map(ocl::ToCoordinates(image->template TransformIndexToPhysicalPoint<double>(pixel.GetIndex()))))));
  }
  return image;
}

Method::Pointer
MakeMethod()
{
  const auto toPixel = [](double value) { return static_cast<float>(value - 50); };
  auto       method = Method::New();
  method->SetFixedImage(Paint<Plane>(140, Waves(2, 2), toPixel));
  method->SetMovingImage(Paint<Plane>(125, Waves(2, 0), toPixel));
  return method;
}

void
ExpectTransformsToGiveOutputInStockItk()
{
  const auto method = MakeMethod();
  method->Update();

  const auto stock = itk::ResampleImageFilter<itk::Image<float, 2>, itk::Image<float, 2>, double, float>::New();
  stock->SetInput(method->GetMovingImage());
  stock->SetTransform(method->GetTransform());
  stock->SetOutputParametersFromImage(method->GetFixedImage());
  stock->SetDefaultPixelValue(-50);
  stock->Update();
  const auto region = method->GetFixedImage()->GetBufferedRegion();
  ASSERT_EQ(method->GetOutput()->GetBufferedRegion(), region);
  for (itk::ImageRegionConstIteratorWithIndex<Plane> pixel(method->GetOutput(), region); !pixel.IsAtEnd(); ++pixel)
  {
    ASSERT_NEAR(pixel.Get(), stock->GetOutput()->GetPixel(pixel.GetIndex()), 0.01) << pixel.GetIndex();
  }

  EXPECT_EQ(method->GetInverseField()->GetBufferedRegion(), method->GetMovingImage()->GetBufferedRegion());
  for (const Coordinates & start : { Coordinates{ 3, 4 }, { -15, 2 }, { 10, -8 } })
  {
    const auto point = ocl::ToPoint<float, 2>(start);
    const auto there = method->GetTransform()->TransformPoint(point);
    EXPECT_LT(there.EuclideanDistanceTo(ocl::ToPoint<float, 2>(Waves(2, 2)(start))), 0.4);
    EXPECT_LT(method->GetInverseTransform()->TransformPoint(there).EuclideanDistanceTo(point), 0.02);
    EXPECT_LT(method->GetAffineTransform()->TransformPoint(ocl::ToPoint<double, 2>(start)).EuclideanDistanceTo(there),
              4);
  }
}

TEST(DenseMethod, ItsTransformsGiveItsOutputInStockItk)
{
  ExpectTransformsToGiveOutputInStockItk();
}

TEST(DenseMethod, SoTheyDoBeyondTheBudget)
{
  OclRuntime::SetMemoryLimit(160 << 10);
  ExpectTransformsToGiveOutputInStockItk();
}

TEST(DenseMethod, StaysOnTheDeviceFromInputToOutput)
{
  OclRuntime::SetForceSeparateMemory(true);
  const auto method = MakeMethod();
  const_cast<Plane *>(method->GetFixedImage())->MoveToDevice();
  const_cast<Plane *>(method->GetMovingImage())->MoveToDevice();
  OclRuntime::ResetStatistics();
  method->GetOutput()->UpdateOnDevice();
  EXPECT_EQ(OclRuntime::GetStatistics().Uploads, 0);
  EXPECT_EQ(OclRuntime::GetStatistics().Downloads, 0);
  EXPECT_TRUE(method->GetOutput()->IsOnDevice());
  EXPECT_TRUE(method->GetForwardField()->IsOnDevice());
  EXPECT_TRUE(method->GetInverseField()->IsOnDevice());
}

TEST(DenseMethod, ReportsProgressAndCanBeAborted)
{
  const auto         method = MakeMethod();
  std::vector<float> progress;
  bool               aborts = true;
  int                levels = 0;
  method->AddObserver(itk::MultiResolutionIterationEvent(), [&](const itk::EventObject &) { ++levels; });
  method->AddObserver(itk::ProgressEvent(), [&](const itk::EventObject &) {
    progress.push_back(method->GetProgress());
    if (aborts && method->GetStatus().stage == itk::OclRegistrationModel::Dense)
    {
      method->AbortGenerateDataOn();
    }
  });
  EXPECT_THROW(method->Update(), itk::ProcessAborted);
  EXPECT_EQ(method->GetTransform(), nullptr);
  EXPECT_EQ(OclRuntime::GetStatistics().LiveBytes, 0);

  aborts = false;
  progress.clear();
  levels = 0;
  method->Update();
  EXPECT_GT(progress.size(), 50);
  EXPECT_GT(levels, 6);
  EXPECT_TRUE(std::is_sorted(progress.begin(), progress.end()));
  EXPECT_EQ(progress.back(), 1);
}

TEST(DenseMethod, RegistersColourAndFillsWithItsBackground)
{
  const auto stain = [](double value) {
    itk::RGBPixel<unsigned char> colour;
    colour.Set(250, static_cast<unsigned char>(240 - value), static_cast<unsigned char>(230 - value / 2));
    return colour;
  };
  const auto method = itk::OclDenseRegistrationMethod<Colours>::New();
  method->SetFixedImage(Paint<Colours>(160, Waves(2, 2), stain));
  method->SetMovingImage(Paint<Colours>(125, Waves(2, 0), stain));
  method->Update();
  EXPECT_GT(method->GetQuality().SimilarityAfter, 0.95);
  EXPECT_EQ(method->GetOutput()->GetPixel({ { 99, 60 } }), stain(0));
  EXPECT_NEAR(method->GetOutput()->GetPixel({ { 0, 60 } })[1], method->GetFixedImage()->GetPixel({ { 0, 60 } })[1], 6);
}
} // namespace
} // namespace test::registration
