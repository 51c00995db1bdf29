// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "support/BiasedImages.h"
#include "support/Compare.h"

#include "itkOclN4BiasFieldCorrectionImageFilter.h"

#include <numeric>

namespace test
{
namespace
{
using Volume = itk::Image<float, 3>;
using Slice = itk::Image<float, 2>;
using Shorts = itk::Image<short, 2>;
using Labels = itk::Image<unsigned char, 2>;

/** Of the field's logarithm, which is the relative error of the field. */
constexpr double AfterOneIteration = 1e-4;
constexpr double AfterMany = 1e-3;

/** What an observer sees. */
struct Iteration
{
  unsigned int level;
  unsigned int number;
  float        measure;
  Snapshot     lattice;
};

template <typename TInput, typename TMask>
struct N4Twins
  : Twins<itk::OclN4BiasFieldCorrectionImageFilter<TInput, TMask>, itk::N4BiasFieldCorrectionImageFilter<TInput, TMask>>
{
  using Stock = itk::N4BiasFieldCorrectionImageFilter<TInput, TMask>;

  N4Twins(const TInput * input, const std::vector<unsigned int> & iterations, float threshold = 0)
    : N4Twins::Twins(input)
  {
    this->Configure([&](Stock & filter) {
      filter.SetNumberOfFittingLevels(iterations.size());
      filter.SetMaximumNumberOfIterations({ iterations.data(), iterations.size() });
      filter.SetConvergenceThreshold(threshold);
      filter.AddObserver(itk::IterationEvent(), [this, &filter](const itk::EventObject &) {
        (&filter == this->stock ? stockLog : ourLog)
          .push_back({ filter.GetCurrentLevel(),
                       filter.GetElapsedIterations(),
                       filter.GetCurrentConvergenceMeasurement(),
                       Snapshot(*filter.GetLogBiasFieldControlPointLattice()) });
      });
    });
  }

  Snapshot
  LogFieldOf(Stock & filter) const
  {
    return Snapshot(*filter.ReconstructBiasField(filter.GetLogBiasFieldControlPointLattice()));
  }

  /** Compares the outputs, the fields, and all that the observers saw. */
  void
  ExpectAgreement(double tolerance, double measureTolerance = 0.01)
  {
    EXPECT_TRUE(this->Agree({ tolerance * Snapshot(*this->stock->GetInput()).Range(), 1 }));
    EXPECT_TRUE(Matches(this->LogFieldOf(*this->ours), this->LogFieldOf(*this->stock), { tolerance }));
    EXPECT_TRUE(Matches(Snapshot(*this->ours->GetLogBiasFieldControlPointLattice()),
                        Snapshot(*this->stock->GetLogBiasFieldControlPointLattice()),
                        { 10 * tolerance }));
    EXPECT_EQ(this->ours->GetCurrentLevel(), this->stock->GetCurrentLevel());
    EXPECT_EQ(this->ours->GetElapsedIterations(), this->stock->GetElapsedIterations());

    ASSERT_EQ(ourLog.size(), stockLog.size());
    for (std::size_t index = 0; index < ourLog.size() && !testing::Test::HasFailure(); ++index)
    {
      SCOPED_TRACE("iteration " + std::to_string(index));
      const Iteration & expected = stockLog[index];
      EXPECT_EQ(ourLog[index].level, expected.level);
      EXPECT_EQ(ourLog[index].number, expected.number);
      if (!std::isnan(expected.measure) || !std::isnan(ourLog[index].measure))
      {
        EXPECT_NEAR(ourLog[index].measure, expected.measure, measureTolerance * expected.measure + 1e-7);
      }
      EXPECT_TRUE(Matches(ourLog[index].lattice, expected.lattice, { 10 * tolerance }));
    }
  }

  std::vector<Iteration> ourLog;
  std::vector<Iteration> stockLog;
};

using VolumeTwins = N4Twins<Volume, Volume>;
using SliceTwins = N4Twins<Shorts, Labels>;

template <typename TImage>
typename TImage::Pointer
MakeBiased(std::initializer_list<std::int64_t> size)
{
  Random random(1);
  return MakeBiasedImage<TImage>(random, ShapeOfSize(size));
}

template <typename TImage>
typename TImage::Pointer
FillWith(Random & random, const Shape & shape, const std::function<double()> & value)
{
  auto image = MakeImage<TImage>(random, shape);
  std::generate_n(image->GetBufferPointer(), shape.region.PixelCount(), value);
  return image;
}

template <typename TInput, typename TMask>
void
SweepSettings(int seeds, int longestSide, const std::vector<unsigned int> & iterations, double tolerance)
{
  constexpr unsigned int dimension = TInput::ImageDimension;
  using Stock = itk::N4BiasFieldCorrectionImageFilter<TInput, TMask>;
  const std::uint64_t budget = itk::OclRuntime::GetMemoryLimit();
  Sweep(seeds, [&](Random & random) {
    // The images must fit the device.
    itk::OclRuntime::SetMemoryLimit(budget);
    Shape                     shape = RandomShape(random, dimension);
    const unsigned int        order = random.Pick({ 1, 2, 3, 3, 3, 4, 5 });
    typename Stock::ArrayType controlPoints;
    for (unsigned int axis = 0; axis < dimension; ++axis)
    {
      shape.region.size[axis] = random.Integer(longestSide / 2, longestSide);
      // The stock filter keeps points in float, and throws if their round-off takes them outside the image.
      shape.origin[axis] = random.Real(-50, 50);
      controlPoints[axis] = order + random.Integer(1, 2);
    }
    const auto mask = FillWith<TMask>(random, shape, [&] { return random.Pick({ 0, 1, 2, 2 }); });
    const auto confidence =
      FillWith<typename Stock::RealImageType>(random, shape, [&] { return random.Real(-0.2, 2); });

    N4Twins<TInput, TMask> twins(MakeBiasedImage<TInput>(random, shape), iterations);
    twins.Configure([&, seed = random.Bits()](Stock & filter) {
      Random choice(seed);
      filter.SetSplineOrder(order);
      filter.SetNumberOfControlPoints(controlPoints);
      filter.SetMaskImage(choice.OneIn(3) ? nullptr : mask);
      filter.SetConfidenceImage(choice.OneIn(2) ? nullptr : confidence);
      filter.SetUseMaskLabel(choice.OneIn(2));
      filter.SetMaskLabel(choice.Pick({ 0, 2, 2 }));
      filter.SetNumberOfHistogramBins(choice.Pick({ 200, 200, 64, 256, 37 }));
      filter.SetBiasFieldFullWidthAtHalfMaximum(choice.Real(0.1, 0.3));
      filter.SetWienerFilterNoise(choice.Pick({ 0.01F, 0.1F }));
    });
    twins.ExpectAgreement(tolerance);
  });
}

TEST(N4, OneIteration)
{
  SweepSettings<Volume, Volume>(10, 16, { 1 }, AfterOneIteration);
  SweepSettings<Shorts, Labels>(20, 60, { 1 }, AfterOneIteration);
}

TEST(N4, SeveralLevels)
{
  SweepSettings<Volume, Volume>(4, 16, { 5, 4, 3 }, AfterMany);
  SweepSettings<Shorts, Labels>(8, 60, { 8, 0, 6, 4 }, AfterMany);
}

TEST(N4, AxesWithFewerLevels)
{
  SliceTwins twins(MakeBiased<Shorts>({ 50, 40 }), { 2, 2, 2, 2, 2 });
  twins.Configure([](auto & filter) { filter.SetNumberOfFittingLevels(SliceTwins::Stock::ArrayType({ 5, 1 })); });
  twins.ExpectAgreement(AfterMany);
}

TEST(N4, StopsWhereTheStockFilterDoes)
{
  // So many pixels stall the stock filter's running mean. Linear splines keep it fast.
  SliceTwins twins(MakeBiased<Shorts>({ 420, 380 }), { 30, 30 }, 0.002F);
  twins.Configure([](auto & filter) { filter.SetSplineOrder(1); });
  twins.ExpectAgreement(AfterMany, 0.02);
  EXPECT_GT(twins.stockLog.size(), 4U);
  EXPECT_LT(twins.stockLog.size(), 40U);

  // A threshold a hair to either side of a measure decides as it would in the stock filter.
  for (const float factor : { 0.9998F, 1.0002F })
  {
    SliceTwins near(twins.stock->GetInput(), { 2 }, factor * twins.stockLog.front().measure);
    near.ours->SetSplineOrder(1);
    near.ours->Update();
    EXPECT_EQ(near.ourLog.size(), factor < 1 ? 2U : 1U);
  }
}

TEST(N4, KeepsTheStockFiltersRulesForOddIntensities)
{
  const std::vector<std::function<void(float *, std::size_t)>> changes{
    // ITK 5's minimum passes over a rising start.
    [](float * values, std::size_t) { std::iota(values, values + 5, 2.0F); },
    [](float * values, std::size_t count) {
      std::replace_if(
        values, values + count, [](float v) { return v < 200; }, 0);
    },
    [](float * values, std::size_t count) {
      std::replace_if(
        values, values + count, [](float v) { return v > 700; }, 700);
    },
    [](float * values, std::size_t) { values[77] = -2; },
    [](float * values, std::size_t count) { std::fill_n(values, count, 5); },
  };
  for (const auto & change : changes)
  {
    SCOPED_TRACE(&change - changes.data());
    const auto input = MakeBiased<Volume>({ 13, 11, 9 });
    change(input->GetBufferPointer(), input->GetBufferedRegion().GetNumberOfPixels());
    VolumeTwins(input, { 1 }).ExpectAgreement(AfterOneIteration);
  }
}

TEST(N4, ANanHoldsItsControlPointsAndAnEmptyMaskAll)
{
  const auto input = MakeBiased<Volume>({ 13, 11, 9 });
  input->SetPixel({ 1, 2, 1 }, NAN);
  VolumeTwins withNan(input, { 3 });
  withNan.Configure([](auto & filter) { filter.SetNumberOfControlPoints(VolumeTwins::Stock::ArrayType(7)); });
  withNan.ExpectAgreement(AfterMany);
  EXPECT_GT(withNan.LogFieldOf(*withNan.ours).Range(), 0.01);

  const auto mask = MakeImage<Volume>({ 13, 11, 9 });
  mask->FillBuffer(0);
  VolumeTwins empty(MakeBiased<Volume>({ 13, 11, 9 }), { 3, 3 });
  empty.Configure([&mask](auto & filter) { filter.SetMaskImage(mask); });
  empty.ExpectAgreement(0);
}

TEST(N4, ThrowsWhereTheStockFilterDoes)
{
  using Stock = SliceTwins::Stock;
  const std::vector<std::pair<std::string, std::function<void(Stock &)>>> faults{
    { "one number for each level", [](Stock & filter) { filter.SetNumberOfFittingLevels(2); } },
    { "spline order", [](Stock & filter) { filter.SetSplineOrder(0); } },
    { "more than the spline order", [](Stock & filter) { filter.SetSplineOrder(4); } },
    { "differs in size",
      [](Stock & filter) {
        filter.SetMaskImage(MakeImage<Labels>({ 9, 9 }));
      } },
    { "differs in size",
      [](Stock & filter) {
        filter.SetConfidenceImage(MakeImage<Slice>({ 9, 9 }));
      } },
    { "one pixel",
      [](Stock & filter) {
        filter.SetInput(MakeBiased<Shorts>({ 9, 1 }));
      } },
    { "at least one iteration",
      [](Stock & filter) { filter.SetMaximumNumberOfIterations(Stock::VariableSizeArrayType(1, 0)); } },
  };
  for (const auto & [cure, fault] : faults)
  {
    const SliceTwins twins(MakeBiased<Shorts>({ 9, 8 }), { 1 });
    twins.Configure(fault);
    EXPECT_NE(ErrorOf([&] { twins.stock->Update(); }), "") << cure;
    EXPECT_TRUE(Mentions(ErrorOf([&] { twins.ours->Update(); }), { cure }));
  }
}

TEST(N4, EachUpdateGivesTheSameBytesAndFreesTheDevice)
{
  itk::OclRuntime::SetForceSeparateMemory(true);
  const std::uint64_t live = itk::OclRuntime::GetStatistics().LiveBytes;
  const VolumeTwins   twins(MakeBiased<Volume>({ 40, 33, 21 }), { 3, 3 });
  twins.ours->Update();
  const Snapshot first(*twins.ours->GetOutput());
  twins.ours->RemoveAllObservers();
  twins.ours->Modified();
  twins.ours->Update();
  EXPECT_TRUE(Matches(Snapshot(*twins.ours->GetOutput()), first));
  EXPECT_EQ(itk::OclRuntime::GetStatistics().LiveBytes, live);
}

TEST(N4, AnObserverMayEndALevelOrAbort)
{
  SliceTwins twins(MakeBiased<Shorts>({ 30, 20 }), { 9, 9 });
  twins.Configure([](auto & filter) {
    filter.AddObserver(itk::IterationEvent(), [&filter](const itk::EventObject &) {
      filter.SetConvergenceThreshold(filter.GetElapsedIterations() == 2 ? 1 : 0);
    });
  });
  twins.ExpectAgreement(AfterMany);
  EXPECT_EQ(twins.ourLog.size(), 4U);

  twins.ours->AddObserver(itk::IterationEvent(), [&](const itk::EventObject &) { twins.ours->AbortGenerateDataOn(); });
  twins.ours->Modified();
  EXPECT_THROW(twins.ours->Update(), itk::ProcessAborted);
}

TEST(N4, FallsBackIfTheImagesDoNotFit)
{
  SliceTwins twins(MakeBiased<Shorts>({ 90, 80 }), { 2, 2 });
  itk::OclRuntime::SetMemoryLimit(ocl::SmallestBudget);
  EXPECT_TRUE(Mentions(ErrorOf([&] { twins.ours->Update(); }), { "ITK_OCL_MEMORY_LIMIT", "forbidden" }));
  itk::OclRuntime::SetFallback(itk::OclFallback::Warn);
  EXPECT_EQ(WarningsOf([&] { twins.ExpectAgreement(0, 0); }).size(), 1U);
  EXPECT_EQ(twins.ours->GetLastExecutionSite(), itk::OclExecutionSite::Host);
}

TEST(SmallCases, N4)
{
  VolumeTwins(MakeBiased<Volume>({ 7, 6, 5 }), { 2, 1 }).ExpectAgreement(AfterMany);
}
} // namespace
} // namespace test
