// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/metrics/MeanSquares.h"

#include "KernelSources.h"
#include "registration/LevelImage.h"

#include <algorithm>
#include <cmath>

namespace itk::ocl::reg
{
namespace
{
#include "kernels/registration/metrics/MeanSquaresConstants.cl"

double
GreatestDifference(const ValueRange & one, const ValueRange & other)
{
  return ValueRange{ 0, std::max(one.most - other.least, other.most - one.least) }.GetWidth();
}
} // namespace

Metric
MeanSquares(bool isNormalized)
{
  const auto addConstants = [isNormalized](const MetricContext & context, Kernel & kernel) {
    const double unit = GreatestDifference(context.fixed.range, context.moving.range);
    const double factor =
      isNormalized ? std::pow(10 / GreatestDifference(context.fixed.rangeInMask, context.moving.rangeInMask), 2) : 1;
    MetricConstants constants{};
    constants.differenceScale = 1 / unit;
    constants.valueFactor = factor * unit * unit;
    constants.gainFactor = 2 * factor * unit * context.unitGradient;
    kernel.AddArgument(constants);
  };
  return { kernels::MeanSquaresConstants, kernels::MeanSquares, Metric::Reads::Images, addConstants };
}
} // namespace itk::ocl::reg
