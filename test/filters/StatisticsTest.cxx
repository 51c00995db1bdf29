// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "support/Compare.h"

#include "itkOclCastImageFilter.h"
#include "itkOclStatisticsImageFilter.h"

#include "itkSmoothingRecursiveGaussianImageFilter.h"

namespace test
{
namespace
{
using itk::OclRuntime;
using Floats = itk::Image<float, 3>;

template <typename TFilter>
std::array<double, 7>
NumbersOf(const TFilter & filter)
{
  return { static_cast<double>(filter.GetMinimum()),
           static_cast<double>(filter.GetMaximum()),
           filter.GetSum(),
           filter.GetSumOfSquares(),
           filter.GetMean(),
           filter.GetVariance(),
           filter.GetSigma() };
}

template <typename TImage>
typename itk::OclStatisticsImageFilter<TImage>::Pointer
StatisticsOf(const itk::SmartPointer<TImage> & image, unsigned int divisions = 1)
{
  auto filter = itk::OclStatisticsImageFilter<TImage>::New();
  filter->SetInput(image);
  filter->SetNumberOfStreamDivisions(divisions);
  filter->Update();
  return filter;
}

template <typename TImage>
void
ExpectStockStatistics(const itk::SmartPointer<TImage> & image, unsigned int divisions = 1)
{
  const auto ours = StatisticsOf(image, divisions);
  const auto stock = itk::StatisticsImageFilter<TImage>::New();
  stock->SetInput(image);
  stock->Update();
  EXPECT_EQ(ours->GetLastExecutionSite(), itk::OclExecutionSite::Device);
  EXPECT_EQ(ours->GetMinimum(), stock->GetMinimum());
  EXPECT_EQ(ours->GetMaximum(), stock->GetMaximum());
  const double count = image->GetLargestPossibleRegion().GetNumberOfPixels();
  const double rms = std::sqrt(stock->GetSumOfSquares() / count);
  EXPECT_NEAR(ours->GetSum(), stock->GetSum(), 1e-14 * rms * count);
  EXPECT_NEAR(ours->GetMean(), stock->GetMean(), 1e-14 * rms);
  EXPECT_NEAR(ours->GetSumOfSquares(), stock->GetSumOfSquares(), 1e-14 * rms * rms * count);
  if (count == 1)
  {
    EXPECT_TRUE(std::isnan(ours->GetVariance()));
    return;
  }
  EXPECT_NEAR(ours->GetVariance(), stock->GetVariance(), 1e-14 * rms * rms);
  EXPECT_DOUBLE_EQ(ours->GetSigma(), std::sqrt(ours->GetVariance()));
}

template <typename TImage>
void
SweepStatistics()
{
  Sweep(12, [](Random & random) {
    const auto image = MakeImage<TImage>(random, RandomShape(random, TImage::ImageDimension));
    ExpectStockStatistics(image, random.Integer(1, 3));
  });
}

TEST(Statistics, MatchTheStockFilter)
{
  SweepStatistics<itk::Image<unsigned char, 2>>();
  SweepStatistics<itk::OclImage<short, 3>>();
  SweepStatistics<itk::Image<unsigned long, 1>>();
  SweepStatistics<Floats>();
  SweepStatistics<itk::Image<double, 4>>();
}

TEST(Statistics, SameBytesAtAnyBlockSize)
{
  Random     random(1);
  const auto image = MakeImage<Floats>({ 61, 53, 47 });
  std::generate_n(
    image->GetBufferPointer(), 61 * 53 * 47, [&] { return std::ldexp(random.Real(-1, 1), random.Integer(-120, 120)); });
  const auto whole = NumbersOf(*StatisticsOf(image));
  for (const int doublings : { 0, 1, 4 })
  {
    OclRuntime::SetMemoryLimit(ocl::SmallestBudget << doublings);
    OclRuntime::SetForceSeparateMemory(true);
    OclRuntime::ReleaseIdleMemory();
    OclRuntime::ResetStatistics();
    EXPECT_EQ(NumbersOf(*StatisticsOf(image, 1 + doublings)), whole);
    EXPECT_GT(OclRuntime::GetStatistics().Uploads, 1U);
    EXPECT_LE(OclRuntime::GetStatistics().PeakBytes, ocl::SmallestBudget << doublings);
  }
}

TEST(Statistics, SumsAreExact)
{
  const auto image = MakeImage<Floats>({ 50, 50, 4 });
  image->FillBuffer(0.25F);
  image->GetBufferPointer()[7] = 1e20F;
  image->GetBufferPointer()[9000] = -1e20F;
  EXPECT_EQ(StatisticsOf(image)->GetSum(), 0.25 * 9998);

  const auto wide = MakeImage<itk::Image<unsigned long, 1>>({ 2 });
  wide->FillBuffer(ULONG_MAX);
  wide->GetBufferPointer()[0] -= 1;
  EXPECT_EQ(StatisticsOf(wide)->GetMinimum(), ULONG_MAX - 1);
  ExpectStockStatistics(wide);

  image->FillBuffer(1e-44F);
  ExpectStockStatistics(image);
}

TEST(Statistics, PixelsThatAreNotFinite)
{
  const auto image = MakeImage<Floats>({ 9, 8, 7 });
  const auto stock = itk::StatisticsImageFilter<Floats>::New();
  stock->SetInput(image);
  for (const std::ptrdiff_t count : { 1, 9 * 8 * 7 })
  {
    for (const float value : { NAN, INFINITY, -INFINITY })
    {
      std::fill_n(image->GetBufferPointer(), count, value);
      image->Modified();
      stock->Update();
      const auto ours = StatisticsOf(image);
      EXPECT_EQ(ours->GetMinimum(), stock->GetMinimum());
      EXPECT_EQ(ours->GetMaximum(), stock->GetMaximum());
      EXPECT_TRUE(std::isnan(ours->GetMean()) && std::isnan(ours->GetSigma()));
    }
  }
}

TEST(Statistics, AResidentInputIsNeverDownloaded)
{
  OclRuntime::SetForceSeparateMemory(true);
  const auto image = MakeImage<Floats>({ 23, 19, 17 });
  const auto expected = NumbersOf(*StatisticsOf(image));
  for (const unsigned int divisions : { 1, 3 })
  {
    const auto cast = itk::OclCastImageFilter<Floats, itk::OclImage<float, 3>>::New();
    cast->SetInput(image);
    OclRuntime::ResetStatistics();
    EXPECT_EQ(NumbersOf(*StatisticsOf(itk::SmartPointer(cast->GetOutput()), divisions)), expected);
    EXPECT_EQ(OclRuntime::GetStatistics().Uploads, divisions);
    EXPECT_EQ(OclRuntime::GetStatistics().Downloads, 0U);
  }
}

TEST(Statistics, CountsAPieceOnceWhenItsSourceMakesMore)
{
  const auto smooth = itk::SmoothingRecursiveGaussianImageFilter<Floats>::New();
  smooth->SetInput(MakeImage<Floats>({ 9, 8, 7 }));
  ExpectStockStatistics(itk::SmartPointer(smooth->GetOutput()), 3);
}

TEST(Statistics, FallBack)
{
  const auto five = itk::Image<float, 5>::New();
  five->SetRegions(itk::Size<5>::Filled(2));
  five->Allocate();
  five->FillBuffer(3);
  EXPECT_TRUE(Mentions(ErrorOf([&] { StatisticsOf(five); }), { "5 dimensions", "forbidden" }));
  OclRuntime::SetFallback(itk::OclFallback::Warn);
  EXPECT_EQ(WarningsOf([&] { EXPECT_EQ(StatisticsOf(five, 2)->GetSum(), 96); }).size(), 1U);
}

TEST(SmallCases, Statistics)
{
  ExpectStockStatistics(MakeImage<Floats>({ 13, 5, 3 }));
}
} // namespace
} // namespace test
