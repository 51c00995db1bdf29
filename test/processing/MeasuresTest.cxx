// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "Sweeps.h"

#include "itkOclLabelOverlapMeasuresImageFilter.h"
#include "itkOclLabelStatisticsImageFilter.h"
#include "itkOclLabelVotingImageFilter.h"
#include "itkOclMinimumMaximumImageFilter.h"

namespace test
{
namespace
{
using WideLabels = itk::Image<unsigned int, 3>;

/** Sets both filters up alike and updates them, and compares them as the stock class, which is all that a user of the
 * factories has. */
template <typename TOurs, typename TStock, typename TConfigure, typename TCompare>
void
CompareMeasures(const TConfigure & configure, const TCompare & compare)
{
  const auto ours = TOurs::New();
  const auto stock = TStock::New();
  for (TStock * const filter : { static_cast<TStock *>(ours), stock.GetPointer() })
  {
    configure(*filter);
    filter->Update();
  }
  // A second update must not add to the first.
  ours->Modified();
  ours->Update();
  EXPECT_EQ(ours->GetLastExecutionSite(), itk::OclExecutionSite::Device);
  compare(static_cast<TStock &>(*ours), *stock);
}

template <typename TImage>
void
SweepExtrema()
{
  Sweep(6, [](Random & random) {
    const auto image = MakeImage<TImage>(random, MediumShape(random, TImage::ImageDimension));
    CompareMeasures<itk::OclMinimumMaximumImageFilter<TImage>, itk::MinimumMaximumImageFilter<TImage>>(
      [&, divisions = random.Integer(1, 3)](auto & filter) {
        filter.SetInput(image), filter.SetNumberOfStreamDivisions(divisions);
      },
      [](auto & ours, auto & stock) {
        EXPECT_EQ(ours.GetMinimum(), stock.GetMinimum());
        EXPECT_EQ(ours.GetMaximum(), stock.GetMaximum());
      });
  });
}

TEST(Measures, MinimumMaximum)
{
  SweepExtrema<Floats>();
  SweepExtrema<Shorts>();
}

template <typename TFilter>
void
ExpectSameLabelStatistics(TFilter & ours, TFilter & stock)
{
  ASSERT_EQ(ours.GetValidLabelValues().size(), stock.GetNumberOfLabels());
  for (const auto label : stock.GetValidLabelValues())
  {
    SCOPED_TRACE(label);
    const double magnitude = std::max(std::abs(stock.GetMinimum(label)), std::abs(stock.GetMaximum(label)));
    ASSERT_EQ(ours.GetCount(label), stock.GetCount(label));
    ASSERT_EQ(ours.GetBoundingBox(label), stock.GetBoundingBox(label));
    ASSERT_EQ(ours.GetMinimum(label), stock.GetMinimum(label));
    ASSERT_EQ(ours.GetMaximum(label), stock.GetMaximum(label));
    ASSERT_NEAR(ours.GetMean(label), stock.GetMean(label), 1e-13 * magnitude);
    ASSERT_NEAR(ours.GetVariance(label), stock.GetVariance(label), 1e-13 * magnitude * magnitude);
    ASSERT_EQ(ours.GetMedian(label), stock.GetMedian(label));
    for (unsigned int bin = 0; stock.GetUseHistograms() && bin < stock.GetHistogram(label)->Size(); ++bin)
    {
      ASSERT_EQ(ours.GetHistogram(label)->GetFrequency(bin), stock.GetHistogram(label)->GetFrequency(bin));
    }
  }
}

template <typename TImage, typename TLabels>
void
CompareLabelStatistics(const TImage * image, const TLabels * labels, unsigned int divisions = 1, int bins = 0)
{
  using Stock = itk::LabelStatisticsImageFilter<TImage, TLabels>;
  const auto configure = [&](Stock & filter) {
    filter.SetInput(image);
    filter.SetLabelInput(labels);
    filter.SetNumberOfStreamDivisions(divisions);
    if (bins > 0)
    {
      filter.SetHistogramParameters(bins, -20000, 30000);
    }
  };
  CompareMeasures<itk::OclLabelStatisticsImageFilter<TImage, TLabels>, Stock>(configure,
                                                                              ExpectSameLabelStatistics<Stock>);
}

template <typename TImage, typename TLabels>
void
SweepLabelStatistics(int greatestLabel)
{
  Sweep(6, [=](Random & random) {
    const Shape shape = MediumShape(random, TImage::ImageDimension);
    const auto  image = MakeImage<TImage>(random, shape);
    const auto  labels = MakeLabels<TLabels>(random, shape, greatestLabel);
    const int   bins = greatestLabel < 100 ? random.Pick({ 0, 1, 50 }) : 0;
    CompareLabelStatistics<TImage, TLabels>(image, labels, random.Integer(1, 3), bins);
  });
}

TEST(Measures, LabelStatistics)
{
  SweepLabelStatistics<Floats, Bytes>(40);
  SweepLabelStatistics<Floats, WideLabels>(2000000000);
  SweepLabelStatistics<Shorts, itk::Image<float, 2>>(7);
  SweepLabelStatistics<itk::Image<double, 3>, Bytes>(7);
}

TEST(Measures, EachLabelHasItsOwnPrecision)
{
  Random      random(1);
  const Shape shape = ShapeOfSize({ 31, 17, 5 });
  const auto  image = MakeImage<Floats>(random, shape);
  const auto  labels = MakeImage<Bytes>(random, shape);
  for (std::int64_t pixel = 0; pixel < shape.region.PixelCount(); ++pixel)
  {
    const int label = labels->GetBufferPointer()[pixel] %= 60;
    image->GetBufferPointer()[pixel] =
      static_cast<float>(random.Real(-1, 3) * std::pow(10, label - 30 + random.Integer(0, 6)));
  }
  CompareLabelStatistics<Floats, Bytes>(image, labels);

  const auto filter = itk::OclLabelStatisticsImageFilter<Floats, Bytes>::New();
  filter->SetInput(image);
  filter->SetLabelInput(labels);
  std::copy_n(std::array{ NAN, INFINITY }.begin(), 2, image->GetBufferPointer());
  std::copy_n(std::array{ 1, 2 }.begin(), 2, labels->GetBufferPointer());
  filter->Update();
  EXPECT_TRUE(std::isnan(filter->GetMean(1)) && std::isfinite(filter->GetMaximum(1)));
  EXPECT_EQ(filter->GetMean(2), INFINITY);
  EXPECT_TRUE(std::isfinite(filter->GetMean(3)));
}

template <typename TLabels>
void
SweepOverlap(int greatestLabel)
{
  Sweep(6, [=](Random & random) {
    const Shape shape = MediumShape(random, TLabels::ImageDimension);
    const auto  source = MakeLabels<TLabels>(random, shape, greatestLabel);
    const auto  target = MakeLabels<TLabels>(random, shape, greatestLabel);
    const auto  countsOf = [](auto & filter) {
      std::map<double, std::array<std::uint64_t, 6>> counts;
      for (const auto & [label, set] : filter.GetLabelSetMeasures())
      {
        counts[label] = { set.m_Source,       set.m_Target,           set.m_Union,
                          set.m_Intersection, set.m_SourceComplement, set.m_TargetComplement };
      }
      return counts;
    };
    CompareMeasures<itk::OclLabelOverlapMeasuresImageFilter<TLabels>, itk::LabelOverlapMeasuresImageFilter<TLabels>>(
      [&](auto & filter) { filter.SetSourceImage(source), filter.SetTargetImage(target); },
      [&](auto & ours, auto & stock) {
        EXPECT_EQ(countsOf(ours), countsOf(stock));
        EXPECT_EQ(ours.GetTotalOverlap(), stock.GetTotalOverlap());
      });
  });
}

TEST(Measures, LabelOverlap)
{
  SweepOverlap<Bytes>(5);
  SweepOverlap<Shorts>(300);
  SweepOverlap<itk::OclImage<unsigned long, 3>>(2000000000);
}

TEST(Measures, LeaveResidentImagesOnTheDevice)
{
  using Resident = itk::OclImage<unsigned long, 3>;
  itk::OclRuntime::SetForceSeparateMemory(true);
  Random     random(1);
  const auto labels = MakeLabels<Resident>(random, ShapeOfSize({ 31, 17, 5 }), 5);
  labels->MoveToDevice();
  const auto overlap = itk::OclLabelOverlapMeasuresImageFilter<Resident>::New();
  overlap->SetSourceImage(labels);
  overlap->SetTargetImage(labels);
  for (int update = 0; update < 2; ++update)
  {
    overlap->Modified();
    overlap->Update();
    EXPECT_EQ(overlap->GetDiceCoefficient(), 1);
  }
  EXPECT_EQ(itk::OclRuntime::GetStatistics().Uploads, 1U);
  EXPECT_EQ(itk::OclRuntime::GetStatistics().Downloads, 0U);
}

TEST(Measures, LabelVoting)
{
  const auto configure = [](Random & random, auto & filter, const Shape & shape) {
    for (int voter = random.Pick({ 0, 1, 2, 3, 6, 20 }); voter > 0; --voter)
    {
      filter.SetInput(voter, MakeLabels<typename std::decay_t<decltype(filter)>::InputImageType>(random, shape, 5));
    }
    if (random.OneIn(2))
    {
      filter.SetLabelForUndecidedPixels(random.Pick({ 0, 99 }));
    }
  };
  const auto compare = [](auto & ours, auto & stock) {
    EXPECT_EQ(ours.GetLabelForUndecidedPixels(), stock.GetLabelForUndecidedPixels());
  };
  SweepFilter<itk::OclLabelVotingImageFilter<Bytes>>({ 0, 4, 12 }, configure, compare);
  SweepFilter<itk::OclLabelVotingImageFilter<itk::Image<unsigned short, 2>>>({ 0, 7 }, configure, compare);
}

TEST(SmallCases, Labels)
{
  Random      random(3);
  const Shape shape = ShapeOfSize({ 13, 5, 3 });
  const auto  labels = MakeLabels<Bytes>(random, shape, 9);
  CompareLabelStatistics<Floats, Bytes>(MakeImage<Floats>(random, shape), labels, 1, 5);

  const TwinsOf<itk::OclLabelVotingImageFilter<Bytes>> twins(labels);
  // Many voters have a kernel of their own.
  for (unsigned int voter = 1; voter < 17; ++voter)
  {
    twins.Configure(
      [voter, other = MakeLabels<Bytes>(random, shape, 9)](auto & filter) { filter.SetInput(voter, other); });
    if (voter == 1 || voter == 16)
    {
      EXPECT_TRUE(twins.Agree());
    }
  }
}
} // namespace
} // namespace test
