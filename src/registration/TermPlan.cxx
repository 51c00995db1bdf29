// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/Term.h"

namespace itk::ocl::reg
{
namespace
{
unsigned int
ReadInterpolationOrder(const Options & options, std::size_t number)
{
  constexpr int           given = -1;
  static const Table<int> interpolators{ { "BSplineInterpolator", given },
                                         { "BSplineInterpolatorFloat", given },
                                         { "LinearInterpolator", 1 },
                                         { "NearestNeighborInterpolator", 0 } };

  const int order = options.At(number).Pick("Interpolator", "BSplineInterpolator", interpolators);
  return order != given ? order
                        : options.For("Interpolator", number < options.Count("Interpolator") ? number : 0)
                            .Integer("BSplineInterpolationOrder", 1, 0, 5);
}
} // namespace

TermPlan::TermPlan(const Options & options, std::size_t number, const Inputs & inputs)
  : metric(ReadMetric(options, number))
  , fixed(ReadLevelRecipe(options, "Fixed", number, inputs))
  , moving(ReadLevelRecipe(options, "Moving", number, inputs))
  , sampler(ReadSampler(options, number, *fixed.image))
{
  fixed.splineOrder = sampler.splineOrder;
  moving.splineOrder = ReadInterpolationOrder(options, number);
  if (metric.reads == Metric::Reads::Points)
  {
    if (inputs.fixedPoints.empty() || inputs.fixedPoints.size() != inputs.movingPoints.size())
    {
      options.Fail("Metric",
                   "corresponding points need as many fixed points (-fp) as moving points (-mp), but there are " +
                     std::to_string(inputs.fixedPoints.size()) + " and " + std::to_string(inputs.movingPoints.size()));
    }
    sampler = { Sampler::Kind::GivenPoints, static_cast<int>(inputs.fixedPoints.size()) };
  }

  const Options own = options.For("Metric", number);
  if (metric.reads != Metric::Reads::Points && own.Flag("CheckNumberOfSamples", true))
  {
    leastValidShare = own.Number("RequiredRatioOfValidSamples", 0.25, 0, 1);
  }
  for (std::size_t axis = 0; axis < inputs.GetDimension() && axis < own.Count("MovingImageDerivativeScales"); ++axis)
  {
    slopeScales[axis] = own.At(axis).Number("MovingImageDerivativeScales", 1);
  }
  scalesAlongImageAxes = own.Flag("ScaleGradientWithRespectToMovingImageOrientation", false);

  if (options.At(0).Choice("Registration",
                           "MultiResolutionRegistration",
                           { "MultiResolutionRegistration", "MultiMetricMultiResolutionRegistration" }) !=
      "MultiResolutionRegistration")
  {
    const std::string label = "Metric" + std::to_string(number);
    const bool        isRelative = options.At(0).Flag("UseRelativeWeights", false);
    weight = options.Number(label + (isRelative ? "RelativeWeight" : "Weight"), 1.0 / options.Count("Metric"));
    weight = options.Flag(label + "Use", true) ? weight : 0;
  }
  else if (number > 0)
  {
    options.Fail("Metric", "several metrics need (Registration \"MultiMetricMultiResolutionRegistration\")");
  }
}
} // namespace itk::ocl::reg
