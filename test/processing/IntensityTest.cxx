// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "Sweeps.h"

#include "itkOclBinaryThresholdImageFilter.h"
#include "itkOclHistogramMatchingImageFilter.h"
#include "itkOclIntensityWindowingImageFilter.h"
#include "itkOclNormalizeImageFilter.h"
#include "itkOclOtsuThresholdImageFilter.h"
#include "itkOclRescaleIntensityImageFilter.h"
#include "itkOclThresholdImageFilter.h"

namespace test
{
namespace
{
using ByteSlice = itk::Image<unsigned char, 2>;

TEST(Intensity, Rescale)
{
  const auto configure = [](Random & random, auto & filter, const Shape &) {
    filter.SetOutputMinimum(random.Integer(0, 20));
    filter.SetOutputMaximum(random.Integer(20, 255));
  };
  const auto compare = [](auto & ours, auto & stock) {
    EXPECT_EQ(ours.GetInputMinimum(), stock.GetInputMinimum());
    EXPECT_EQ(ours.GetInputMaximum(), stock.GetInputMaximum());
    EXPECT_EQ(ours.GetScale(), stock.GetScale());
    EXPECT_EQ(ours.GetShift(), stock.GetShift());
  };
  // The stock filter, too, takes the range from the requested region alone.
  SweepFilter<itk::OclRescaleIntensityImageFilter<Floats>>({ 1e-6, 0, 6, 1, false }, configure, compare);
  SweepFilter<itk::OclRescaleIntensityImageFilter<Shorts, ByteSlice>>({ 1e-6, 0, 6, 1, false }, configure, compare);

  for (const float value : { 0, 7 })
  {
    const auto flat = MakeImage<Floats>({ 3, 4, 5 });
    flat->FillBuffer(value);
    const TwinsOf<itk::OclRescaleIntensityImageFilter<Floats>> twins(flat);
    twins.Configure([](auto & filter) { filter.SetOutputMinimum(1), filter.SetOutputMaximum(8); });
    EXPECT_TRUE(twins.Agree());
    twins.ours->SetOutputMinimum(9);
    EXPECT_TRUE(Mentions(ErrorOf([&] { twins.ours->Update(); }), { "minimum is above" }));
  }
}

TEST(Intensity, Windowing)
{
  const auto configure = [](Random & random, auto & filter, const Shape &) {
    filter.SetWindowLevel(random.Integer(2, 30000), random.Integer(-9000, 9000));
    filter.SetOutputMinimum(random.Integer(0, 20));
    filter.SetOutputMaximum(random.Integer(20, 255));
  };
  SweepFilter<itk::OclIntensityWindowingImageFilter<Floats>>({ 1e-5 }, configure);
  SweepFilter<itk::OclIntensityWindowingImageFilter<Shorts, ByteSlice>>({ 1e-5 }, configure);
}

TEST(Intensity, Normalize)
{
  SweepFilter<itk::OclNormalizeImageFilter<Floats, Floats>>({ 1e-6 });
  SweepFilter<itk::OclNormalizeImageFilter<Shorts, itk::Image<float, 2>>>({ 1e-6 });
}

template <typename THistogram>
void
ExpectSameBins(const THistogram & ours, const THistogram & stock)
{
  ASSERT_EQ(ours.GetMins(), stock.GetMins());
  ASSERT_EQ(ours.GetMaxs(), stock.GetMaxs());
  for (unsigned int bin = 0; bin < stock.Size(); ++bin)
  {
    ASSERT_EQ(ours.GetFrequency(bin), stock.GetFrequency(bin)) << "bin " << bin;
  }
}

/** With few labels, an image of integers has several bins that start at each value. */
template <typename TImage>
void
SweepMatching(int greatestLabel)
{
  using Filter = itk::OclHistogramMatchingImageFilter<TImage, TImage>;
  const auto configure = [](Random & random, auto & filter, const Shape &) {
    const auto reference = MakeImage<TImage>(random, MediumShape(random, TImage::ImageDimension, 3));
    filter.SetNumberOfHistogramLevels(random.Pick({ 3, 100, 256, 1024 }));
    filter.SetNumberOfMatchPoints(random.Pick({ 0, 1, 7, 40 }));
    filter.SetThresholdAtMeanIntensity(random.OneIn(2));
    if (random.OneIn(3))
    {
      const auto other = itk::HistogramMatchingImageFilter<TImage, TImage>::New();
      other->SetSourceImage(reference);
      other->SetReferenceImage(reference);
      other->Update();
      filter.SetReferenceHistogram(other->GetSourceHistogram());
      filter.GenerateReferenceHistogramFromImageOff();
      return;
    }
    filter.SetReferenceImage(reference);
  };
  SweepFilter<Filter>({ 1e-6, greatestLabel, 9, 3, false }, configure, [](auto & ours, auto & stock) {
    ExpectSameBins(*ours.GetSourceHistogram(), *stock.GetSourceHistogram());
    ExpectSameBins(*ours.GetReferenceHistogram(), *stock.GetReferenceHistogram());
    if (itk::OclRuntime::GetDevice().HasDouble)
    {
      ExpectSameBins(*ours.GetOutputHistogram(), *stock.GetOutputHistogram());
    }
  });
}

TEST(Intensity, HistogramMatching)
{
  SweepMatching<Floats>(0);
  SweepMatching<Floats>(5);
  SweepMatching<Shorts>(0);
  SweepMatching<Shorts>(40);
}

TEST(Thresholds, AtGivenValues)
{
  const auto binary = [](Random & random, auto & filter, const Shape &) {
    const int lower = random.Integer(-5, 5);
    filter.SetLowerThreshold(lower);
    filter.SetUpperThreshold(lower + random.Pick({ 0, 3, 20000 }));
    filter.SetOutsideValue(random.Pick({ 0, 9 }));
  };
  SweepFilter<itk::OclBinaryThresholdImageFilter<Floats, Bytes>>({ 0, 9 }, binary);
  SweepFilter<itk::OclBinaryThresholdImageFilter<Shorts, Shorts>>({}, binary);

  SweepFilter<itk::OclThresholdImageFilter<Floats>>({ 0, 9 }, [](Random & random, auto & filter, const Shape &) {
    random.OneIn(2) ? filter.ThresholdBelow(4) : filter.ThresholdOutside(2, 7);
    filter.SetOutsideValue(-1.5);
  });

  const auto filter = itk::OclBinaryThresholdImageFilter<Floats, Bytes>::New();
  filter->SetInput(MakeImage<Floats>({ 3, 4, 5 }));
  filter->SetLowerThreshold(2);
  filter->SetUpperThreshold(1);
  EXPECT_TRUE(Mentions(ErrorOf([&] { filter->Update(); }), { "Lower threshold" }));
}

template <typename TImage>
void
SweepOtsu(int greatestLabel)
{
  using Mask = itk::Image<unsigned char, TImage::ImageDimension>;
  const auto configure = [](Random & random, auto & filter, const Shape & shape) {
    filter.SetNumberOfHistogramBins(random.Pick({ 2, 100, 256 }));
    filter.SetReturnBinMidpoint(random.OneIn(2));
    filter.SetOutsideValue(random.Pick({ 0, 3 }));
    if (random.OneIn(2))
    {
      const auto mask = MakeLabels<Mask>(random, shape, 2);
      mask->GetBufferPointer()[0] = 2;
      filter.SetMaskImage(mask);
      filter.SetMaskValue(2);
      filter.SetMaskOutput(random.OneIn(2));
    }
  };
  SweepFilter<itk::OclOtsuThresholdImageFilter<TImage, Mask>>(
    { 0, greatestLabel, 9 }, configure, [](auto & ours, auto & stock) {
      EXPECT_EQ(ours.GetThreshold(), stock.GetThreshold());
    });
}

TEST(Thresholds, Otsu)
{
  SweepOtsu<Floats>(0);
  SweepOtsu<Floats>(3);
  SweepOtsu<Shorts>(300);
  SweepOtsu<ByteSlice>(0);
}

TEST(SmallCases, Histograms)
{
  const TwinsOf<itk::OclHistogramMatchingImageFilter<Floats, Floats>> twins(MakeImage<Floats>({ 13, 5, 3 }));
  twins.Configure([reference = MakeImage<Floats>({ 4, 5, 3 })](auto & filter) { filter.SetReferenceImage(reference); });
  EXPECT_TRUE(twins.Agree({ 0.1 }));
}
} // namespace
} // namespace test
