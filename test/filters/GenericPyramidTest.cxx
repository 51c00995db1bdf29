// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "support/Pyramids.h"

#include "itkOclGenericMultiResolutionPyramidImageFilter.h"

#include "itkSmoothingRecursiveGaussianImageFilter.h"

namespace test
{
namespace
{
using itk::OclRuntime;
using Volume = itk::Image<float, 3>;
using Pyramid = itk::OclGenericMultiResolutionPyramidImageFilter<Volume, Volume>;

/** A pyramid with the same settings that has run on the host, where it is composed of stock filters. */
template <typename TPyramid>
typename TPyramid::Pointer
RunOnHost(const TPyramid & model)
{
  auto pyramid = TPyramid::New();
  pyramid->SetInput(model.GetInput());
  pyramid->SetNumberOfLevels(model.GetNumberOfLevels());
  pyramid->SetRescaleSchedule(model.GetRescaleSchedule());
  pyramid->SetSmoothingSchedule(model.GetSmoothingSchedule());
  pyramid->SetUseShrinkImageFilter(model.GetUseShrinkImageFilter());

  const std::string selector = OclRuntime::GetDeviceSelector();
  OclRuntime::SetDeviceSelector("no such device");
  OclRuntime::SetFallback(itk::OclFallback::Warn);
  WarningsOf([&] { pyramid->Update(); });
  OclRuntime::SetFallback(itk::OclFallback::Forbid);
  OclRuntime::SetDeviceSelector(selector);
  EXPECT_EQ(pyramid->GetLastExecutionSite(), itk::OclExecutionSite::Host);
  return pyramid;
}

template <typename TInput, typename TOutput = TInput>
void
SweepGeneric()
{
  Sweep(30, [](Random & random) {
    const auto schedule = RandomSchedule(random, TInput::ImageDimension);
    const auto input = MakeImage<TInput>(random, RandomShapeFor(random, schedule));
    const auto ours = itk::OclGenericMultiResolutionPyramidImageFilter<TInput, TOutput>::New();
    ours->SetInput(input);
    ours->SetNumberOfLevels(schedule.rows());
    ours->SetRescaleSchedule(schedule);
    ours->SetUseShrinkImageFilter(random.OneIn(2));
    if (random.OneIn(2))
    {
      auto sigmas = ours->GetSmoothingSchedule();
      std::generate(sigmas.begin(), sigmas.end(), [&] { return random.OneIn(3) ? 0 : random.Real(1.5, 9); });
      ours->SetSmoothingSchedule(sigmas);
    }
    ours->Update();

    const auto host = RunOnHost(*ours);
    for (unsigned int level = 0; level < schedule.rows(); ++level)
    {
      EXPECT_TRUE(Matches(SnapshotOfLevel(*ours->GetOutput(level)),
                          Snapshot(*host->GetOutput(level)),
                          SmoothingTolerance(Snapshot(*input), 2)))
        << "level " << level << " of\n"
        << schedule << "shrinking " << ours->GetUseShrinkImageFilter();
    }
  });
}

TEST(GenericPyramid, AgreesWithItsStockComposition)
{
  SweepGeneric<itk::Image<double, 1>>();
  SweepGeneric<itk::OclImage<unsigned char, 2>, itk::OclImage<short, 2>>();
  SweepGeneric<Volume>();
  SweepGeneric<itk::Image<short, 4>, itk::Image<float, 4>>();
}

/** Factors of 2 average inside the recursive kernel, and integer levels smooth only the pairs that they average. */
template <typename TImage>
void
ExpectEvenFactorsToAgree(std::initializer_list<std::int64_t> size)
{
  const auto input = MakeImage<TImage>(size);
  const auto ours = itk::OclGenericMultiResolutionPyramidImageFilter<TImage, TImage>::New();
  ours->SetInput(input);
  ours->SetNumberOfLevels(4);
  const auto host = RunOnHost(*ours);
  OclRuntime::SetForceSeparateMemory(true);
  for (const std::uint64_t budget : { 0, 1 << 17 })
  {
    OclRuntime::SetMemoryLimit(budget);
    ours->Modified();
    ours->Update();
    for (unsigned int level = 0; level < 3; ++level)
    {
      EXPECT_TRUE(Matches(SnapshotOfLevel(*ours->GetOutput(level)),
                          Snapshot(*host->GetOutput(level)),
                          SmoothingTolerance(Snapshot(*input), 2)))
        << "level " << level << ", budget " << budget;
    }
  }
}

TEST(GenericPyramid, EvenFactorsOnLinesOfSeveralTiles)
{
  ExpectEvenFactorsToAgree<Volume>({ 9, 8, 1301 });
  ExpectEvenFactorsToAgree<Volume>({ 10, 1100, 9 });
  ExpectEvenFactorsToAgree<itk::Image<short, 3>>({ 17, 16, 403 });
}

TEST(GenericPyramid, BrainIsSmoothedThenResampled)
{
  OclRuntime::SetForceSeparateMemory(true);
  const auto brain = ReadBrain();
  const auto ours = Pyramid::New();
  ours->SetInput(brain);
  ours->SetNumberOfLevels(4);
  ours->Update();
  EXPECT_EQ(OclRuntime::GetStatistics().Uploads, 1);

  const auto outline = itk::MultiResolutionPyramidImageFilter<Volume, Volume>::New();
  outline->SetInput(brain);
  outline->SetNumberOfLevels(4);
  outline->UpdateOutputInformation();
  const Snapshot input(*brain);
  for (unsigned int level = 0; level < 3; ++level)
  {
    const auto smoother = itk::SmoothingRecursiveGaussianImageFilter<Volume>::New();
    smoother->SetInput(brain);
    smoother->SetSigma(4 >> level);
    const auto resampler = itk::ResampleImageFilter<Volume, Volume>::New();
    resampler->SetInput(smoother->GetOutput());
    resampler->SetOutputParametersFromImage(outline->GetOutput(level));
    resampler->Update();
    EXPECT_TRUE(
      Matches(SnapshotOfLevel(*ours->GetOutput(level)), Snapshot(*resampler->GetOutput()), SmoothingTolerance(input)));
  }
  EXPECT_TRUE(Matches(SnapshotOfLevel(*ours->GetOutput(3)), input));
}

TEST(GenericPyramid, ZeroSigmasAndUnitFactorsCopy)
{
  const auto input = MakeImage<Volume>({ 9, 8, 7 });
  const auto pyramid = Pyramid::New();
  pyramid->SetInput(input);
  pyramid->SetRescaleScheduleToUnity();
  pyramid->SetSmoothingScheduleToZero();
  pyramid->Update();
  EXPECT_TRUE(Matches(SnapshotOfLevel(*pyramid->GetOutput(0)), Snapshot(*input)));
}

TEST(GenericPyramid, ComputesOnlyTheCurrentLevel)
{
  const auto pyramid = Pyramid::New();
  pyramid->SetInput(MakeImage<Volume>({ 20, 18, 16 }));
  pyramid->SetNumberOfLevels(3);
  const auto all = RunOnHost(*pyramid);
  pyramid->ComputeOnlyForCurrentLevelOn();
  for (unsigned int current = 0; current < 3; ++current)
  {
    pyramid->SetCurrentLevel(current);
    pyramid->Update();
    EXPECT_TRUE(Matches(SnapshotOfLevel(*pyramid->GetOutput(current)),
                        Snapshot(*all->GetOutput(current)),
                        SmoothingTolerance(Snapshot(*pyramid->GetInput()))));
    EXPECT_EQ(pyramid->GetOutput((current + 2) % 3)->GetBufferPointer(), nullptr);
    OclRuntime::ResetStatistics();
    pyramid->Update();
    EXPECT_EQ(OclRuntime::GetStatistics().Launches, 0);
  }
}

TEST(GenericPyramid, RefusesBadSchedules)
{
  const auto                     pyramid = Pyramid::New();
  Pyramid::SmoothingScheduleType sigmas(2, 3);
  sigmas.Fill(-1);
  EXPECT_TRUE(Mentions(ErrorOf([&] { pyramid->SetSmoothingSchedule(sigmas); }), { "-1", "0 or more" }));
  EXPECT_TRUE(Mentions(ErrorOf([&] { pyramid->SetRescaleSchedule({ 3, 3 }); }), { "3 by 3", "SetNumberOfLevels" }));
  EXPECT_TRUE(Mentions(ErrorOf([&] { pyramid->SetCurrentLevel(2); }), { "0 to 1" }));
}
} // namespace
} // namespace test
