// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "support/Pyramids.h"

#include "itkOclMultiResolutionPyramidImageFilter.h"
#include "itkOclRecursiveMultiResolutionPyramidImageFilter.h"

namespace test
{
namespace
{
using itk::Image;
using itk::OclImage;

template <typename TInput, typename TOutput = TInput>
using StandardTwins = Twins<itk::OclMultiResolutionPyramidImageFilter<TInput, TOutput>,
                            itk::MultiResolutionPyramidImageFilter<TInput, TOutput>>;

template <typename TInput, typename TOutput = TInput>
using RecursiveTwins = Twins<itk::OclRecursiveMultiResolutionPyramidImageFilter<TInput, TOutput>,
                             itk::RecursiveMultiResolutionPyramidImageFilter<TInput, TOutput>>;

template <typename TTwins>
void
ExpectSameLevels(const TTwins & twins, bool cascades)
{
  twins.Configure([](auto & filter) { filter.Update(); });
  const Snapshot     input(*twins.stock->GetInput());
  const unsigned int levels = twins.stock->GetNumberOfLevels();
  for (unsigned int level = 0; level < levels; ++level)
  {
    const unsigned int passes = (input.layout.dimension + 1) * (cascades ? levels - level : 1);
    EXPECT_TRUE(Matches(SnapshotOfLevel(*twins.ours->GetOutput(level)),
                        Snapshot(*twins.stock->GetOutput(level)),
                        SmoothingTolerance(input, passes)))
      << "level " << level << " of\n"
      << twins.stock->GetSchedule() << "shrinking " << twins.stock->GetUseShrinkImageFilter();
  }
}

template <typename TTwins>
void
SweepPyramid(bool cascades)
{
  using Input = typename TTwins::InputImageType;
  Sweep(30, [cascades](Random & random) {
    const auto   schedule = RandomSchedule(random, Input::ImageDimension);
    const bool   shrinks = random.OneIn(2);
    const double error = random.Pick({ 0.1, 0.02 });
    const TTwins twins(MakeImage<Input>(random, RandomShapeFor(random, schedule)));
    twins.Configure([&](auto & filter) {
      filter.SetNumberOfLevels(schedule.rows());
      filter.SetSchedule(schedule);
      filter.SetUseShrinkImageFilter(shrinks);
      filter.SetMaximumError(error);
    });
    WarningsOf([&] { ExpectSameLevels(twins, cascades); });
  });
}

template <typename TInput, typename TOutput = TInput>
void
SweepBothPyramids()
{
  SweepPyramid<StandardTwins<TInput, TOutput>>(false);
  SweepPyramid<RecursiveTwins<TInput, TOutput>>(true);
}

TEST(Pyramid, FloatingOutput)
{
  SweepBothPyramids<Image<double, 1>>();
  SweepBothPyramids<OclImage<short, 2>, OclImage<float, 2>>();
  SweepBothPyramids<Image<float, 3>>();
}

TEST(Pyramid, IntegerOutput)
{
  SweepBothPyramids<Image<float, 4>, Image<int, 4>>();
}

template <typename TTwins>
void
CheckBrain()
{
  itk::OclRuntime::SetForceSeparateMemory(true);
  itk::OclRuntime::ResetStatistics();
  const TTwins twins(ReadBrain());
  twins.Configure([](auto & filter) { filter.SetNumberOfLevels(4); });
  ExpectSameLevels(twins, false);
  EXPECT_EQ(itk::OclRuntime::GetStatistics().Uploads, 1);
  EXPECT_EQ(itk::OclRuntime::GetStatistics().Downloads, 4);
}

TEST(Pyramid, BrainWithOneUpload)
{
  CheckBrain<StandardTwins<Image<float, 3>>>();
  CheckBrain<RecursiveTwins<Image<float, 3>>>();
}

TEST(Pyramid, HostRequestDownloadsLevelsLeftOnTheDevice)
{
  itk::OclRuntime::SetForceSeparateMemory(true);
  const StandardTwins<OclImage<short, 2>, OclImage<float, 2>> twins(MakeImage<OclImage<short, 2>>({ 64, 50 }));
  twins.Configure([](auto & filter) { filter.SetNumberOfLevels(4); });
  twins.ours->GetOutput(2)->UpdateOnDevice();
  EXPECT_TRUE(twins.ours->GetOutput(3)->IsOnDevice());
  const auto launches = itk::OclRuntime::GetStatistics().Launches;
  ExpectSameLevels(twins, false);
  EXPECT_EQ(itk::OclRuntime::GetStatistics().Launches, launches);
}
} // namespace
} // namespace test
