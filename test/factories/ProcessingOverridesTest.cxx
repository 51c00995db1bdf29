// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "StockCases.h"

#include "itkOclFactories.h"

#include "itkAddImageFilter.h"
#include "itkConnectedComponentImageFilter.h"
#include "itkLabelStatisticsImageFilter.h"
#include "itkMeanImageFilter.h"
#include "itkMedianImageFilter.h"
#include "itkOtsuThresholdImageFilter.h"
#include "itkRelabelComponentImageFilter.h"

namespace test
{
namespace
{
using ProcessingOverrides = FactoryTest;
using Mask = itk::Image<unsigned char, 3>;
using Labels = itk::Image<unsigned short, 3>;

/** What a program that knows only the stock classes reads from them. */
std::vector<double>
MeasureParts(const FloatVolume * input)
{
  const auto otsu = itk::OtsuThresholdImageFilter<FloatVolume, Mask>::New();
  otsu->SetInput(input);
  const auto parts = itk::ConnectedComponentImageFilter<Mask, Labels>::New();
  parts->SetInput(otsu->GetOutput());
  const auto bySize = itk::RelabelComponentImageFilter<Labels, Labels>::New();
  bySize->SetInput(parts->GetOutput());
  const auto statistics = itk::LabelStatisticsImageFilter<FloatVolume, Labels>::New();
  statistics->SetInput(input);
  statistics->SetLabelInput(bySize->GetOutput());
  statistics->Update();
  return { otsu->GetThreshold(),
           1.0 * parts->GetObjectCount(),
           1.0 * bySize->GetSizeOfObjectInPixels(2),
           1.0 * statistics->GetCount(2),
           statistics->GetMaximum(1) };
}

TEST_F(ProcessingOverrides, GiveTheirResultsThroughTheStockClasses)
{
  const auto                input = MakeImage<FloatVolume>({ 37, 22, 19 });
  const std::vector<double> expected = MeasureParts(input);
  itk::OclFactories::Register();
  EXPECT_FALSE(UsesDevice([&] { EXPECT_EQ(MeasureParts(input), expected); }));
  itk::OclFactories::SetMinimumPixels(0);
  EXPECT_TRUE(UsesDevice([&] { EXPECT_EQ(MeasureParts(input), expected); }));
}

TEST_F(ProcessingOverrides, UseTheDeviceOnlyWhereTheWindowMakesItPay)
{
  itk::OclFactories::Register();
  const auto input = MakeImage<FloatVolume>({ 128, 64, 64 });
  const auto usesDevice = [&input](const auto & filter) {
    filter->SetInput(input);
    return UsesDevice([&] { filter->Update(); });
  };

  const auto add = MakeOverride<itk::AddImageFilter<FloatVolume>>();
  add->SetInput2(input);
  EXPECT_FALSE(usesDevice(add));
  EXPECT_TRUE(usesDevice(MakeOverride<itk::MedianImageFilter<FloatVolume, FloatVolume>>()));

  const auto mean = MakeOverride<itk::MeanImageFilter<FloatVolume, FloatVolume>>();
  mean->SetRadius(itk::Size<3>{ { 1, 0, 0 } });
  EXPECT_FALSE(usesDevice(mean));
  mean->SetRadius(3);
  EXPECT_TRUE(usesDevice(mean));
}
} // namespace
} // namespace test
