// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "mapping/TieRules.h"

#include "itkMath.h"

#include <algorithm>

namespace itk::ocl
{
namespace
{
/** Survives the conversion to fixed point. */
constexpr double Margin = 0x1p-30;

/** Twice the slack in Separable.cl. */
constexpr double GaussianMargin = 2e-5;

double
KeepSide(double position, double tie)
{
  return position < tie ? std::min(position, tie - Margin) : position;
}

double
DistanceToHalf(double position)
{
  return std::abs(position - std::floor(position) - 0.5);
}

/** The pixel that ITK picks. Its ways of rounding differ from each other just below a tie. */
double
PickPixel(double position, InterpolatorKind kind, double first, double last)
{
  if (kind == InterpolatorKind::Nearest)
  {
    return std::min(static_cast<double>(Math::RoundHalfIntegerUp<std::int64_t>(position)), last);
  }
  const double rounded = std::floor(static_cast<float>(position) + 0.5F);
  return std::max(rounded > last ? 2 * last - rounded : rounded, first);
}

/** Where an end of the Gaussian's window lies on a pixel's border, the kernel leaves the pixel out unless told. */
double
SettleWindow(double position, double cutOff)
{
  const double begin = position + 0.5 - cutOff;
  const double end = position + 0.5 + cutOff;
  const auto   isJustOver = [](double excess) { return excess > 0 && excess < GaussianMargin; };
  return position + (isJustOver(std::ceil(begin) - begin) ? -GaussianMargin
                     : isJustOver(end - std::floor(end))  ? GaussianMargin
                                                          : 0);
}
} // namespace

TieRule
NoTies()
{
  return { [](unsigned int, double) { return HUGE_VAL; }, [](unsigned int, double position) { return position; } };
}

TieRule
TiesOfImage(const Region & region, const Interpolation & interpolation)
{
  const InterpolatorKind kind = interpolation.kind;
  const bool             picksPixel =
    kind == InterpolatorKind::Nearest || (kind == InterpolatorKind::BSpline && interpolation.splineOrder == 0);
  const bool        hasWindow = kind == InterpolatorKind::Gaussian || kind == InterpolatorKind::LabelGaussian;
  const bool        hasInnerTies = picksPixel || interpolation.extrapolates;
  const Coordinates cutOffs = interpolation.cutOffs;

  const auto distanceToTie = [=](unsigned int axis, double position) {
    const double nearest = std::clamp(position, region.index[axis] - 0.5, region.End(axis) - 0.5);
    double       distance = std::min(nearest + 0.5 - region.index[axis], region.End(axis) - 0.5 - nearest);
    distance = hasInnerTies ? DistanceToHalf(nearest) : distance;
    distance =
      hasWindow
        ? std::min({ distance, DistanceToHalf(nearest - cutOffs[axis]), DistanceToHalf(nearest + cutOffs[axis]) })
        : distance;
    return distance + std::abs(position - nearest);
  };
  const auto settle = [=](unsigned int axis, double position) {
    const auto first = static_cast<double>(region.index[axis]);
    const auto last = static_cast<double>(region.End(axis) - 1);
    if (!(position >= first - 0.5 && position < last + 0.5))
    {
      return KeepSide(position, first - 0.5);
    }
    if (picksPixel)
    {
      return PickPixel(position, kind, first, last);
    }
    const double sided = KeepSide(position, std::floor(position) + 0.5);
    return std::clamp(
      sided + (hasWindow ? SettleWindow(position, cutOffs[axis]) - position : 0), first - 0.5, last + 0.5 - Margin);
  };
  return { distanceToTie, settle };
}

TieRule
TiesOfDeformation(const Deformation & deformation)
{
  if (deformation.kind == Deformation::Kind::Landmarks)
  {
    return NoTies();
  }
  const Region region = deformation.grid.region;
  const int    order = static_cast<int>(deformation.kind);
  if (order <= 0)
  {
    Interpolation interpolation;
    interpolation.kind = order == 0 ? InterpolatorKind::Nearest : InterpolatorKind::Linear;
    return TiesOfImage(region, interpolation);
  }

  const auto nearestEdge = [=](unsigned int axis, double position) {
    return 2 * position < region.size[axis] - 1 ? (order - 1) / 2.0 : region.size[axis] - (order + 1) / 2.0;
  };
  return { [=](unsigned int axis, double position) { return std::abs(position - nearestEdge(axis, position)); },
           [=](unsigned int axis, double position) { return KeepSide(position, nearestEdge(axis, position)); } };
}
} // namespace itk::ocl
