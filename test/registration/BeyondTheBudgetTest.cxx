// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/Phantom.h"

namespace test::registration
{
namespace
{
/** Large enough that a quarter of an image has room for a small transform. */
Pair
MakeLargePair(unsigned int dimension)
{
  Pair pair(dimension, Similarity(0.05, 1, { 1, -0.7, dimension == 3 ? 0.5 : 0 }));
  pair.fixed =
    dimension == 3 ? Picture({ 150, 130, 120 }, { 0.4, 0.45, 0.5 }, 0.2) : Picture({ 1300, 1100 }, { 0.05, 0.06 }, 0.2);
  pair.moving =
    dimension == 3 ? Picture({ 140, 150, 110 }, { 0.4, 0.4, 0.5 }) : Picture({ 1200, 1200 }, { 0.05, 0.05 });
  pair.fixed.Fill([&](const Coordinates & point) { return Phantom(pair.truth(point)); });
  pair.moving.Fill(Phantom);
  return pair;
}

/** Runs with no limit, and within a quarter of the fixed image. The tolerance is a share of the greatest parameter. */
void
ExpectSameResult(const ocl::RegistrationRequest & request, double tolerance)
{
  OclRuntime::SetMemoryLimit(0);
  const std::vector<double> expected = ParametersOf(request);

  const std::uint64_t budget = request.fixed.front().GetLayout().Bytes() / 4;
  OclRuntime::SetMemoryLimit(budget);
  OclRuntime::ReleaseIdleMemory();
  OclRuntime::ResetStatistics();
  const std::vector<double> found = ParametersOf(request);
  EXPECT_LE(OclRuntime::GetStatistics().PeakBytes, budget);

  ASSERT_EQ(found.size(), expected.size());
  double greatest = 0;
  double difference = 0;
  for (std::size_t number = 0; number < found.size(); ++number)
  {
    greatest = std::max(greatest, std::abs(expected[number]));
    difference = std::max(difference, std::abs(found[number] - expected[number]));
  }
  EXPECT_GT(greatest, 0.1);
  EXPECT_LE(difference, tolerance * greatest);
}

TEST(BeyondTheBudget, EachSamplerAndInterpolatorTakesTheSameSteps)
{
  OclRuntime::SetForceSeparateMemory(true);
  const Pair pair = MakeLargePair(2);
  for (const std::string entries :
       { "(ImageSampler RandomCoordinate) (Interpolator BSplineInterpolator) (BSplineInterpolationOrder 3)",
         "(ImageSampler Random) (Interpolator BSplineInterpolator) (BSplineInterpolationOrder 0) (Metric "
         "AdvancedMeanSquares)",
         "(ImageSampler Grid) (SampleGridSpacing 11) (NewSamplesEveryIteration false)" })
  {
    SCOPED_TRACE(entries);
    ExpectSameResult(
      pair.Request(
        { Stage("rigid", entries + " (NumberOfResolutions 1) (MaximumNumberOfIterations 20) (MaximumStepLength 1)") }),
      1e-3);
  }
}

TEST(BeyondTheBudget, AChainWithMasksAndAPenaltyGivesTheSameResult)
{
  OclRuntime::SetForceSeparateMemory(true);
  const Pair pair = MakeLargePair(3);
  Picture    fixedMask = pair.fixed;
  Picture    movingMask = pair.moving;
  fixedMask.Fill([](const Coordinates & point) { return point[0] + point[2] < 15; });
  movingMask.Fill([](const Coordinates & point) { return point[1] > -17; });
  const std::string common = "(ErodeMask true) (MaximumNumberOfIterations 30) ";
  auto              request =
    pair.Request({ Stage("translation", common), Stage("bspline", common + "(FinalGridSpacingInVoxels 50)") });
  request.fixedMasks = { fixedMask };
  request.movingMasks = { movingMask };
  ExpectSameResult(request, 1e-2);
}

TEST(BeyondTheBudget, KernelsStayInBounds)
{
  Picture image({ 180, 180 }, { 0.4, 0.4 });
  image.Fill(Phantom);
  ocl::RegistrationRequest request;
  request.maps = { Stage("translation",
                         R"((NumberOfResolutions 1) (MaximumNumberOfIterations 2) (ImagePyramidSchedule 0 0)
    (Metric AdvancedMeanSquares) (NumberOfSpatialSamples 20) (AutomaticParameterEstimation false) (SP_a 0.01)
    (AutomaticTransformInitialization false) (ReplaceOutlierPixels false))") };
  request.fixed = { image };
  request.moving = { image.Shift({ 1, 0 }) };
  OclRuntime::SetForceSeparateMemory(true);
  // Room for the patches, but not for both images.
  OclRuntime::SetMemoryLimit(std::uint64_t{ 450 } * 1024);
  EXPECT_GT(ParametersOf(request).front(), 0);
}
} // namespace
} // namespace test::registration
