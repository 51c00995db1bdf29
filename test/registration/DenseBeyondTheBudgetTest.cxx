// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/DensePair.h"

namespace test::registration
{
namespace
{
using itk::OclDenseMetric;

/** A quarter of a much smaller plane would be less than the least budget. */
DensePair
MakeLargePlanes()
{
  DensePair pair(2, Waves(2, 1.5));
  pair.fixed = Picture({ 500, 390 }, { 0.14, 0.15 }, 0.2);
  pair.moving = Picture({ 420, 440 }, { 0.16, 0.15 }, -0.1);
  pair.fixed.Fill([&](const Coordinates & point) { return Specimen(pair.truth(point)); });
  pair.moving.Fill(Specimen);
  return pair;
}

ocl::DenseRequest
BriefRequestOf(const DensePair & pair)
{
  ocl::DenseRequest request = pair.Request();
  request.options.effort = 0.5;
  request.initialTransform =
    ocl::TransformTree{ ocl::TransformTree::Kind::Linear, ocl::Affine::Identity(), {}, {}, {} };
  return request;
}

double
MeanDifference(const std::vector<float> & one, const std::vector<float> & other)
{
  double sum = 0;
  for (std::size_t number = 0; number < one.size(); ++number)
  {
    sum += std::abs(one[number] - other.at(number));
  }
  return sum / static_cast<double>(one.size());
}

/** Runs with no limit, and within the budget. */
void
ExpectSameAccuracy(const DensePair & pair, const ocl::DenseRequest & request, std::uint64_t budget)
{
  OclRuntime::SetMemoryLimit(0);
  const DenseOutcome expected(request);

  // A CPU would otherwise work on the host's buffers, which the budget does not count.
  OclRuntime::SetForceSeparateMemory(true);
  OclRuntime::SetMemoryLimit(budget);
  OclRuntime::ReleaseIdleMemory();
  OclRuntime::ResetStatistics();
  const DenseOutcome found(request);
  EXPECT_LE(OclRuntime::GetStatistics().PeakBytes, budget);
  EXPECT_EQ(OclRuntime::GetStatistics().LiveBytes, 0);

  EXPECT_NEAR(pair.ErrorOf(found) / pair.ErrorOf(expected), 1, 0.02);
  // A twentieth of the finest pixel.
  const double tolerance = pair.fixed.dimension == 2 ? 0.007 : 0.06;
  EXPECT_LT(MeanDifference(found.forward, expected.forward), tolerance);
  EXPECT_LT(MeanDifference(found.inverse, expected.inverse), tolerance);
  // A seam would show in these.
  EXPECT_NEAR(found.quality.LeastJacobian, expected.quality.LeastJacobian, 0.05);
  EXPECT_NEAR(found.quality.GreatestJacobian, expected.quality.GreatestJacobian, 0.05);
  EXPECT_NEAR(found.quality.MeanRoundTrip, expected.quality.MeanRoundTrip, 0.002);
  EXPECT_NEAR(found.quality.Overlap, expected.quality.Overlap, 0.002);
  EXPECT_NEAR(found.quality.SimilarityAfter, expected.quality.SimilarityAfter, 0.002);
  EXPECT_EQ(found.background, expected.background);
}

void
ExpectSameAccuracyInAQuarter(const DensePair & pair, const ocl::DenseRequest & request)
{
  ExpectSameAccuracy(pair, request, request.fixed.front().GetLayout().Bytes() / 4);
}

TEST(DenseBeyondTheBudget, EachMetricFitsAQuarterOfOneImage)
{
  const DensePair pair = MakeLargePlanes();
  for (const OclDenseMetric metric : { OclDenseMetric::LocalCorrelation,
                                       OclDenseMetric::MeanSquares,
                                       OclDenseMetric::MutualInformation,
                                       OclDenseMetric::Mind })
  {
    SCOPED_TRACE(metric);
    ocl::DenseRequest request = BriefRequestOf(pair);
    request.options.metric = metric;
    // The finest level takes most of the time, so only one metric runs it.
    request.options.effort = metric == OclDenseMetric::LocalCorrelation ? 0.5 : 0.3;
    ExpectSameAccuracyInAQuarter(pair, request);
  }
}

TEST(DenseBeyondTheBudget, TakesMasksChannelsLandmarksAndADeformation)
{
  const DensePair pair = MakeLargePlanes();
  Picture         mask({ 50, 50 }, { 2, 2 });
  mask.Fill([](const Coordinates & point) { return point[0] < 14; });
  Picture inverted = pair.moving;
  inverted.Fill([](const Coordinates & point) { return 300 - Specimen(point); });

  ocl::DenseRequest request = BriefRequestOf(pair);
  request.options.effort = 0.4;
  request.fixedMask = request.movingMask = mask;
  request.moving.push_back(inverted);
  request.initialTransform = ocl::TransformTree{ ocl::TransformTree::Kind::Opaque, {}, {}, {}, Waves(2, 1) };
  request.fixedLandmarks = { { 18, 0 }, { -5, 12 }, { 20, -6 } };
  std::transform(request.fixedLandmarks.begin(),
                 request.fixedLandmarks.end(),
                 std::back_inserter(request.movingLandmarks),
                 pair.truth);
  ExpectSameAccuracyInAQuarter(pair, request);
}

TEST(DenseBeyondTheBudget, TheSearchFindsATurnedScan)
{
  DensePair pair = MakeLargePlanes();
  pair.MoveMoving({ { { { -0.6, -0.8 }, { 0.8, -0.6 }, { 0, 0, 1 }, { 0, 0, 0, 1 } } }, { 40, -25 } });
  ocl::DenseRequest request = pair.Request();
  request.options.model = itk::OclRegistrationModel::Affine;
  ExpectSameAccuracyInAQuarter(pair, request);
}

TEST(DenseBeyondTheBudget, AVolumeRunsInTiles)
{
  const DensePair pair(3, Waves(3, 2));
  ExpectSameAccuracy(pair, BriefRequestOf(pair), 1 << 20);
}

TEST(DenseBeyondTheBudget, TheLeastBudgetThatItAsksForSuffices)
{
  const DensePair   pair(3, Waves(3, 1));
  ocl::DenseRequest request = BriefRequestOf(pair);
  request.options.effort = 0.05;
  OclRuntime::SetForceSeparateMemory(true);
  std::string   failure;
  std::uint64_t limit = 1 << 16;
  for (; OclRuntime::SetMemoryLimit(limit),
         Mentions(failure = FailureOf(request), { "the registration needs at least", "ITK_OCL_MEMORY_LIMIT" });
       limit += 1 << 12)
  {}
  EXPECT_EQ(failure, "It has not failed.");
  EXPECT_GT(limit, 1 << 16);
  EXPECT_LT(limit, 1 << 19);
}
} // namespace
} // namespace test::registration
