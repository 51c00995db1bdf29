// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/Metrics.h"

#include "KernelSources.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace itk::ocl::reg
{
namespace
{
constexpr int MostBins = 512;

/** One axis of a joint histogram. */
struct HistogramAxis
{
  HistogramAxis(const Options & options, const std::string & side, int leastOrder, int usualOrder)
    : order(options.Integer(side + "KernelBSplineOrder", usualOrder, leastOrder, 3))
    , bins(options.Integer("NumberOf" + side + "HistogramBins",
                           options.Integer("NumberOfHistogramBins", 32, 4, MostBins),
                           4,
                           MostBins))
    , marginRatio(options.Number(side + "LimitRangeRatio", 0.01, 0, 100))
  {}

  /** The range and its margins fill the bins that a whole window fits round, less a thousandth of one at each end. */
  Coordinates
  Place(const ValueRange & range) const
  {
    const int    padding = order / 2;
    const double span = bins - 1 - 2 * padding;
    const double width = span / (1 + 0.002 / span) / (1 + 2 * marginRatio);
    const double first = padding + (span - width) / 2;
    return { range.least, width / range.GetWidth(), first, first + width };
  }

  int    order;
  int    bins;
  double marginRatio;
};

template <bool VIsNormalized>
Metric
ReadMutualInformation(const Options & options)
{
  const HistogramAxis fixed(options, "Fixed", 0, 0);
  const HistogramAxis moving(options, "Moving", 1, 3);
  const auto          tune = [fixed, moving](const MetricContext & context) {
    const Coordinates place = moving.Place(context.moving.rangeInMask);
    return Tuning{ { fixed.Place(context.fixed.rangeInMask),
                     place,
                     { 1.0 * fixed.bins, 1.0 * moving.bins, 1.0 * fixed.order, 1.0 * moving.order },
                     { moving.marginRatio * (place[3] - place[2]), context.unitSlope * place[1] } } };
  };
  return { kernels::MutualInformation,
           Metric::Reads::Images,
           tune,
           fixed.bins * moving.bins,
           Defines().Set("IS_NORMALIZED", VIsNormalized).Set("MOST_BINS", MostBins) };
}

Metric
ReadCorrelation(const Options &)
{
  const auto tune = [](const MetricContext & context) {
    const ValueRange & fixed = context.fixed.range;
    const ValueRange & moving = context.moving.range;
    return Tuning{ { { (fixed.least + fixed.most) / 2,
                       (moving.least + moving.most) / 2,
                       1 / fixed.GetWidth(),
                       1 / moving.GetWidth() },
                     { context.unitSlope / moving.GetWidth() } } };
  };
  return { kernels::Correlation, Metric::Reads::Images, tune };
}

double
GreatestDifference(const ValueRange & one, const ValueRange & other)
{
  return ValueRange{ 0, std::max(one.most - other.least, other.most - one.least) }.GetWidth();
}

Metric
ReadMeanSquares(const Options & options)
{
  const auto tune = [normalizes = options.Flag("UseNormalization", false)](const MetricContext & context) {
    const double unit = GreatestDifference(context.fixed.range, context.moving.range);
    const double factor =
      normalizes ? std::pow(10 / GreatestDifference(context.fixed.rangeInMask, context.moving.rangeInMask), 2) : 1;
    return Tuning{ { { 1 / unit, factor * unit * unit, 2 * factor * unit * context.unitSlope } } };
  };
  return { kernels::MeanSquares, Metric::Reads::Images, tune };
}

Metric
ReadBendingEnergy(const Options &)
{
  const auto tune = [](const MetricContext & context) {
    const auto & slope = context.toFrame.matrix;
    const auto   product = [&slope](int a, int b) {
      return std::inner_product(slope[a].begin(), slope[a].begin() + 3, slope[b].begin(), 0.0);
    };
    const double greatest =
      std::max({ product(0, 0), product(1, 1), context.inputs.GetDimension() == 3 ? product(2, 2) : 0 });
    Tuning tuning{};
    for (int entry = 0; entry < 9; ++entry)
    {
      tuning[entry / 3][entry % 3] = product(entry / 3, entry % 3) / greatest;
    }
    tuning[3] = { std::sqrt(greatest), greatest, 2 * std::pow(greatest, 1.5) };
    return tuning;
  };
  return { kernels::BendingEnergy, Metric::Reads::Transform, tune };
}

Metric
ReadPointDistance(const Options &)
{
  const auto tune = [](const MetricContext & context) {
    const Grid & grid = context.moving.grid;
    double       unit = DiameterOf(grid);
    for (std::size_t pair = 0; pair < context.inputs.fixedPoints.size(); ++pair)
    {
      // The sums have room for a thousand times the unit.
      unit = std::max(unit, DistanceBetween(context.inputs.fixedPoints[pair], context.inputs.movingPoints[pair]) / 100);
    }
    Tuning tuning{};
    for (int entry = 0; entry < 9; ++entry)
    {
      tuning[entry / 3][entry % 3] = grid.indexToPoint.matrix[entry % 3][entry / 3] / unit;
    }
    tuning[3] = { unit };
    return tuning;
  };
  return { kernels::PointDistance, Metric::Reads::Points, tune };
}
} // namespace

Metric
ReadMetric(const Options & options, std::size_t number)
{
  static const Table<decltype(&ReadCorrelation)> metrics{
    { "AdvancedMattesMutualInformation", ReadMutualInformation<false> },
    { "AdvancedMeanSquares", ReadMeanSquares },
    { "AdvancedNormalizedCorrelation", ReadCorrelation },
    { "CorrespondingPointsEuclideanDistanceMetric", ReadPointDistance },
    { "NormalizedMutualInformation", ReadMutualInformation<true> },
    { "TransformBendingEnergyPenalty", ReadBendingEnergy }
  };
  return options.At(number).Pick("Metric", {}, metrics)(options.For("Metric", number));
}
} // namespace itk::ocl::reg
