// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/optimizers/LineSearch.h"

#include <algorithm>
#include <cmath>
#include <optional>

namespace itk::ocl::reg
{
namespace
{
/** The minimum of the cubic through both points, kept away from them. Without one, the middle. */
double
StepBetween(const LinePoint & one, const LinePoint & other)
{
  const double width = other.step - one.step;
  const double bend = one.slope + other.slope - 3 * (other.value - one.value) / width;
  const double root = std::copysign(std::sqrt(bend * bend - one.slope * other.slope), width);
  const double share = 1 - (other.slope + root - bend) / (other.slope - one.slope + 2 * root);
  return one.step + width * (std::isfinite(share) ? std::clamp(share, 0.1, 0.9) : 0.5);
}
} // namespace

LineSearch::Result
LineSearch::Run(const LinePoint & start, const std::function<LinePoint(double step)> & evaluate) const
{
  constexpr double         growth = 4;
  LinePoint                best = start;
  std::optional<LinePoint> beyond;
  for (int trial = 0; trial < mostTrials; ++trial)
  {
    const LinePoint point = evaluate(beyond ? StepBetween(best, *beyond) : trial == 0 ? firstStep : growth * best.step);
    if (!(point.value <= start.value + valueTolerance * point.step * start.slope && point.value < best.value))
    {
      beyond = point;
      continue;
    }
    if (std::abs(point.slope) <= -slopeTolerance * start.slope)
    {
      return { point, true };
    }
    if (point.slope * (point.step - best.step) >= 0)
    {
      beyond = best;
    }
    best = point;
  }
  return { best, false };
}
} // namespace itk::ocl::reg
