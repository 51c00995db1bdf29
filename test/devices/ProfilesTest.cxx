// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// The quick part of the suite under the profiles: each way of launching, on images of a few pixels.

#include "registration/Phantom.h"
#include "support/Operations.h"
#include "support/Simulation.h"

#include "detail/itkOclStatisticsOps.h"

#include <algorithm>
#include <cmath>

namespace test
{
namespace
{
using namespace registration;

void
ExpectFiltersToMatchStock(const std::string & profile)
{
  CONTINUE_UNDER(profile);
  const auto     input = MakeVolume({ 70, 10, 9 });
  const Snapshot pixels(*input);
  for (const char * name : { "Shrink", "Smoothing", "Affine" })
  {
    const Operation & operation = FindOperation(name);
    EXPECT_TRUE(AllMatch(
      ResultsOf(operation.ours(input)), ResultsOf(operation.stock(input)), operation.tolerance * pixels.Range()))
      << name;
  }
  ocl::Job          job("test");
  const ocl::Volume volume = job.ReadHost(pixels.layout, input->GetBufferPointer());
  const auto [least, most] = std::minmax_element(pixels.values.begin(), pixels.values.end());
  EXPECT_EQ(ocl::FindLargestMagnitude(job, volume), std::max(-*least, *most));
}

TEST(Filters, OnAppleM1)
{
  ExpectFiltersToMatchStock("apple-m1");
}

TEST(Filters, OnIntelUhd)
{
  ExpectFiltersToMatchStock("intel-uhd");
}

TEST(Filters, OnAmdRx570)
{
  ExpectFiltersToMatchStock("amd-rx570");
}

TEST(Filters, OnTheMinimum)
{
  ExpectFiltersToMatchStock("minimum");
}

TEST(Filters, WithNarrowGroups)
{
  ExpectFiltersToMatchStock("narrow-groups");
}

/** One level and plain steps, which need the fewest kernels. */
OclParameterMap
BriefStage(const std::string & kind, const std::string & entries)
{
  return Stage(kind,
               R"((NumberOfResolutions 1) (ImagePyramidSchedule 0 0) (Metric AdvancedMeanSquares)
                  (AutomaticTransformInitialization false) (AutomaticScalesEstimation false)
                  (Optimizer StandardGradientDescent) (MaximumNumberOfIterations 100) )" +
                 entries);
}

template <typename TScalar>
ocl::RegistrationImage
ViewAs(ocl::ScalarType type, const Picture & picture, const std::vector<TScalar> & pixels)
{
  return { type, picture.dimension, picture.grid, pixels.data() };
}

TEST(Registration, TakesWidePixelsWithoutDouble)
{
  CONTINUE_UNDER("apple-m1");
  Pair pair(2, Similarity(0, 1, { 2, -1.5 }));
  for (float & value : pair.moving.pixels)
  {
    value = std::round(value);
  }
  Picture mask = pair.fixed;
  mask.Fill([](const Coordinates & point) { return point[0] < 15; });
  auto request = pair.Request({ BriefStage("translation", "(SP_a 0.2)") });
  request.fixedMasks = { mask };
  const std::vector<double> expected = ParametersOf(request);
  EXPECT_NEAR(expected.at(0), 2, 0.1);
  EXPECT_NEAR(expected.at(1), -1.5, 0.1);

  const std::vector<double>       fixed(pair.fixed.pixels.begin(), pair.fixed.pixels.end());
  const std::vector<std::int64_t> moving(pair.moving.pixels.begin(), pair.moving.pixels.end());
  std::vector<double>             faintMask;
  for (const float value : mask.pixels)
  {
    faintMask.push_back(value * 1e-300);
  }
  request.fixed = { ViewAs(ocl::ScalarType::Float64, pair.fixed, fixed) };
  request.moving = { ViewAs(ocl::ScalarType::Int64, pair.moving, moving) };
  request.fixedMasks = { ViewAs(ocl::ScalarType::Float64, mask, faintMask) };
  EXPECT_EQ(ParametersOf(request), expected);
}

/** Many groups of one item then share the sums, and would lose terms without atomic additions. */
TEST(Registration, SharesSumsWhenKernelsAllowOneItem)
{
  CONTINUE_UNDER("serial-kernels");
  const Pair pair(2, Similarity(0, 1.04, { 1, -1 }));
  const auto request = pair.Request({ BriefStage("bspline", "(SP_a 5) (FinalGridSpacingInVoxels 24)") });
  EXPECT_LT(pair.ErrorOf(request), 0.3);
  EXPECT_EQ(ParametersOf(request), ParametersOf(request));
}
} // namespace
} // namespace test
