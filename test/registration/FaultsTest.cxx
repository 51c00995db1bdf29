// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "faults/FaultLayer.h"
#include "registration/Phantom.h"
#include "support/Images.h"

#include "detail/itkOclOpenCL.h"

#include <future>

namespace test::registration
{
namespace
{
const PointMap slight = Similarity(0.05, 1, { 2, -1.5 });
}

TEST(Faults, OneSeedGivesTheSameBytes)
{
  const Pair pair(2, slight);
  const auto request = pair.Request({ Stage("rigid"), Stage("bspline") });
  for (const bool imitatesGpu : { false, true })
  {
    OclRuntime::SetForceSeparateMemory(imitatesGpu);
    const std::vector<double> first = ParametersOf(request);
    EXPECT_EQ(ParametersOf(request), first);
    auto one = std::async(std::launch::async, ParametersOf, request);
    auto other = std::async(std::launch::async, ParametersOf, request);
    EXPECT_EQ(one.get(), first);
    EXPECT_EQ(other.get(), first);
    EXPECT_NE(ParametersOf(pair.Request({ Stage("rigid"), Stage("bspline", "(RandomSeed 2)") })), first);
    EXPECT_EQ(OclRuntime::GetStatistics().LiveBytes, 0);
  }
}

TEST(Faults, AnImageStaysOnItself)
{
  Pair pair(2, Similarity(0, 1, {}));
  pair.fixed = Picture({ 181, 217 }, { 1, 1 });
  std::copy_n(&ReadBrain()->GetPixel({ 0, 0, 90 }), pair.fixed.pixels.size(), pair.fixed.pixels.begin());
  pair.moving = pair.fixed;
  EXPECT_LT(pair.ErrorOf({ itk::OclDefaultParameterMap("rigid"), itk::OclDefaultParameterMap("bspline") }), 0.1);
}

TEST(Faults, ThinVolumesRegister)
{
  for (const std::int64_t slices : { 1, 3 })
  {
    Pair pair(3, slight);
    pair.moving = pair.fixed = Picture({ 64, 64, slices }, { 1, 1, 1 });
    pair.fixed.Fill([](const Coordinates & point) { return Phantom(slight(point)); });
    pair.moving.Fill(Phantom);
    for (const char * kind : { "rigid", "affine" })
    {
      EXPECT_LT(pair.ErrorOf({ Stage(kind) }), 0.2) << slices << ' ' << kind;
    }
  }
}

TEST(Faults, ImagesThatDoNotOverlap)
{
  Pair pair(2, slight);
  pair.fixed = Picture({ 11, 21 }, { 1, 1 }).Fill(Phantom);
  pair.moving = Picture(pair.fixed).Shift({ 1000, 0 });
  for (const std::string optimizer : { "AdaptiveStochasticGradientDescent",
                                       "StandardGradientDescent",
                                       "RegularStepGradientDescent",
                                       "QuasiNewtonLBFGS" })
  {
    EXPECT_TRUE(Mentions(FailureOf(pair.Request({ Stage(
                           "rigid", "(AutomaticTransformInitialization false) (Optimizer " + optimizer + ")") })),
                         { "too many samples map outside",
                           "(-5, -10) to (5, 10)",
                           "(995, -10) to (1005, 10)",
                           "(AutomaticTransformInitialization \"true\")" }));
  }
  EXPECT_TRUE(
    Mentions(FailureOf(Pair(2, slight).Request({ Stage("rigid", "(Optimizer StandardGradientDescent) (SP_a 1e30)") })),
             { "moved them apart", "SP_a" }));
}

TEST(Faults, UnusablePixels)
{
  Pair pair(2, slight);
  for (const float value : { NAN, INFINITY })
  {
    pair.moving.pixels[100] = value;
    EXPECT_TRUE(Mentions(FailureOf(pair.Request({ Stage("rigid") })), { "the moving image", "NaN" }));
  }
  pair.moving.Fill([](const Coordinates &) { return 7; });
  ocl::Registrar flat(
    pair.Request({ Stage("rigid", "(ImagePyramidSchedule 0 0 0 0) (AutomaticTransformInitialization false)") }));
  flat.Run();
  EXPECT_EQ(flat.GetTransformMaps()[0].GetNumbers("TransformParameters"), std::vector<double>(3));
  ASSERT_EQ(flat.GetWarnings().size(), 1);
  EXPECT_TRUE(Mentions(flat.GetWarnings()[0], { "nothing moves", "flat" }));
}

TEST(Faults, WhatLiesOutsideTheMasksDoesNotCount)
{
  const auto isInside = [](const Coordinates & point) { return std::hypot(point[0], point[1]) < 29; };
  Picture    mask({ 100, 100 }, { 1, 1 });
  mask.Fill([](const Coordinates & point) { return std::hypot(point[0], point[1]) < 26; });
  for (const double marker : std::initializer_list<double>{ 1e9, -3.4e38, NAN })
  {
    Pair pair(2, slight);
    pair.fixed.Fill([&](const Coordinates & point) { return isInside(point) ? Phantom(slight(point)) : marker; });
    pair.moving.Fill([&](const Coordinates & point) { return isInside(point) ? Phantom(point) : marker; });
    for (const std::string components : { "(Metric AdvancedMattesMutualInformation)",
                                          "(Metric AdvancedMeanSquares) (Transform SimilarityTransform)",
                                          "(Metric AdvancedNormalizedCorrelation) (Transform AffineTransform)" })
    {
      auto request = pair.Request({ Stage("rigid", components + "(ImagePyramidSchedule 0 0 0 0)") });
      request.fixedMasks = request.movingMasks = { mask };
      EXPECT_LT(pair.ErrorOf(request), 0.1) << components << marker;
    }
  }
}

TEST(Faults, TheStatedMemoryIsEnough)
{
  Pair pair(2, slight);
  pair.moving = pair.fixed = Picture({ 700, 600 }, { 0.1, 0.1 });
  Picture mask = pair.fixed;
  mask.Fill([](const Coordinates & point) { return point[0] < 25; });
  pair.fixed.Fill([](const Coordinates & point) { return Phantom(slight(point)); });
  pair.moving.Fill(Phantom);
  auto request = pair.Request(
    { Stage("rigid", "(MaximumStepLength 1) (ErodeMask true)"), Stage("bspline", "(FinalGridSpacingInVoxels 200)") });
  request.fixedMasks = { mask };

  OclRuntime::SetForceSeparateMemory(true);
  OclRuntime::SetMemoryLimit(300'000);
  const std::string refusal = FailureOf(request);
  ASSERT_TRUE(Mentions(refusal, { "the registration needs ", " KiB of device memory", "ITK_OCL_MEMORY_LIMIT" }));
  EXPECT_EQ(OclRuntime::GetStatistics().Launches, 0);

  const auto budget = static_cast<std::uint64_t>((std::stod(refusal.substr(refusal.find("needs ") + 6)) + 0.1) * 1024);
  EXPECT_LT(budget, sizeof(float) * mask.pixels.size() / 2);
  OclRuntime::SetMemoryLimit(budget);
  OclRuntime::ReleaseIdleMemory();
  OclRuntime::ResetStatistics();
  EXPECT_LT(pair.ErrorOf(request), 0.1);
  EXPECT_LE(OclRuntime::GetStatistics().PeakBytes, budget);
}

TEST(Faults, EachCallOfTheDriverFails)
{
  const Pair pair(2, slight);
  Picture    mask = pair.fixed;
  mask.Fill([](const Coordinates & point) { return point[0] < 25; });
  const std::string brief = R"((NumberOfResolutions 1) (MaximumNumberOfIterations 2) (NumberOfGradientMeasurements 1)
    (NumberOfSpatialSamples 64) (NumberOfSamplesForExactGradient 64) (NumberOfJacobianMeasurements 16))";
  auto              request = pair.Request({ Stage("rigid", brief), Stage("bspline", brief) });
  request.fixedMasks = { mask };

  OclRuntime::SetForceSeparateMemory(true);
  const std::vector<double> expected = ParametersOf(request);
  OclRuntime::ReleaseIdleMemory();
  const std::size_t buffers = faults::CountBuffers();
  for (const auto call : { faults::Call::Allocation, faults::Call::Launch, faults::Call::Transfer, faults::Call::Wait })
  {
    int passed = 0;
    for (bool hasFailed = true; hasFailed && !HasFailure(); ++passed)
    {
      SCOPED_TRACE("call " + std::to_string(passed) + " of kind " + std::to_string(static_cast<int>(call)));
      std::vector<double> found;
      faults::Arm(call, passed, passed % 2 == 0 ? CL_OUT_OF_RESOURCES : CL_INVALID_VALUE);
      const std::string error = ErrorOf([&] { found = ParametersOf(request); });
      hasFailed = faults::Disarm();
      EXPECT_TRUE(error.empty() ? testing::AssertionResult(found == expected)
                                : Mentions(error, { OclRuntime::GetDevice().Name, "CL_" }));
      EXPECT_TRUE(faults::IsDrained());
      EXPECT_EQ(OclRuntime::GetStatistics().LiveBytes, 0);
      OclRuntime::ReleaseIdleMemory();
      EXPECT_EQ(faults::CountBuffers(), buffers);
    }
    EXPECT_GT(passed, 2);
  }
}

/** Small enough for Oclgrind. */
TEST(Faults, KernelsStayInBounds)
{
  Picture fixed({ 7, 6, 5 }, { 6, 6, 6 }, 0.3);
  Picture moving({ 5, 6, 4 }, { 7, 6, 7 }, -0.2);
  Picture mask = fixed;
  fixed.Fill(Phantom);
  moving.Fill(Phantom);
  mask.Fill([](const Coordinates & point) { return point[0] < 12; });
  const std::string brief =
    R"((NumberOfResolutions 1) (MaximumNumberOfIterations 2) (NumberOfGradientMeasurements 1) (NumberOfHistogramBins 6)
    (NumberOfSpatialSamples 20) (NumberOfSamplesForExactGradient 20) (NumberOfJacobianMeasurements 8) (ImagePyramidSchedule 0 0 0))";
  const auto spline =
    Stage("bspline", brief + R"((Registration MultiMetricMultiResolutionRegistration) (UseRelativeWeights true)
    (Metric AdvancedMattesMutualInformation TransformBendingEnergyPenalty) (UseRandomSampleRegion true) (SampleRegionSize 25))");

  const auto parameters =
    ParametersOf({ { Stage("rigid", brief), spline }, { fixed }, { moving }, { mask }, { mask }, {}, {}, {}, {} });
  EXPECT_EQ(parameters.size(), 3 * 4 * 4 * 4);
  EXPECT_NE(parameters, std::vector<double>(parameters.size()));

  ocl::RegistrationRequest request{ { WithEntries(spline,
                                                  R"((Metric SumSquaredTissueVolumeDifference TransformRigidityPenalty)
    (FixedRigidityImageName bone) (MovingRigidityImageName bone) (DilateRigidityImages false))") },
                                    { fixed },
                                    { moving },
                                    {},
                                    {},
                                    {},
                                    {},
                                    {},
                                    {} };
  request.rigidityImages["bone"] = mask;
  EXPECT_NE(ParametersOf(request), std::vector<double>(parameters.size()));

  // The same volumes as series of planes.
  fixed = Picture({ 7, 6, 3 }, { 6, 6, 6 }).Fill(Phantom);
  mask = Picture(fixed).Fill([](const Coordinates & point) { return point[0] < 12; });
  const auto ofSeries = ParametersOf(
    { { Stage("bspline", brief + "(Transform BSplineStackTransform) (Metric PCAMetric2)"),
        Stage("bspline", brief + "(Metric VarianceOverLastDimensionMetric) (BSplineTransformSplineOrder 1)") },
      { fixed },
      { fixed },
      { mask },
      { mask },
      {},
      {},
      {},
      {} });
  EXPECT_NE(ofSeries, std::vector<double>(ofSeries.size()));
}
} // namespace test::registration
