// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "N4Domain.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace itk::ocl::apps
{
using namespace io;

namespace
{
constexpr double MostControlPoints = 1 << 22;
/** Of the image's longest side. More is a mistake of the unit, and would pad the image beyond any memory. */
constexpr float LongestSplineDistance = 10;

AnyGrid
WithoutFlatAxes(const AnyGrid & grid)
{
  const auto isFlat = [](const Axis & axis) { return axis.Size == 1; };
  AnyGrid    axes = DropFlatAxes(grid, 3);
  if (std::none_of(axes.begin(), axes.end(), isFlat))
  {
    return axes;
  }
  // A slice may stand upright in space. N4 does not depend on its direction.
  axes.erase(std::remove_if(axes.begin(), axes.end(), isFlat), axes.end());
  axes[0].Direction = { 1, 0 };
  axes[1].Direction = { 0, 1 };
  return axes;
}

float
ExtentOf(const Axis & axis)
{
  return static_cast<float>(axis.Size - 1) * static_cast<float>(axis.Spacing);
}
} // namespace

N4Domain::N4Domain(const AnyGrid & image, const N4Settings & settings)
  : Axes(WithoutFlatAxes(image))
  , Padded(BoxOf(Axes))
{
  if (settings.Mesh.size() != 1 && settings.Mesh.size() != Axes.size())
  {
    throw std::runtime_error(fmt::format(
      "--mesh has {} values for a {}D image; give one value, or one for each axis", settings.Mesh.size(), Axes.size()));
  }
  const float distance = settings.SplineDistance;
  float       longestSide = 0;
  double      controlPoints = 1;
  for (std::size_t axis = 0; axis < Axes.size(); ++axis)
  {
    const double spans = distance > 0 ? std::ceil(ExtentOf(Axes[axis]) / distance)
                                      : static_cast<double>(settings.Mesh[axis % settings.Mesh.size()]);
    controlPoints *= std::ldexp(spans, static_cast<int>(settings.Iterations.size()) - 1) + settings.SplineOrder;
    longestSide = std::max(longestSide, ExtentOf(Axes[axis]));
    Spans.push_back(static_cast<unsigned int>(std::min(spans, MostControlPoints)));
  }
  if (controlPoints > MostControlPoints)
  {
    throw std::runtime_error(
      fmt::format("the last level would have {:.3g} control points, and the limit is {:.0f}; give "
                  "fewer levels in --iterations, a smaller --mesh or a larger --spline-distance",
                  controlPoints,
                  MostControlPoints));
  }
  if (distance > LongestSplineDistance * longestSide)
  {
    throw std::runtime_error(
      fmt::format("--spline-distance is {:g}, but the image's longest side is only {:g}; give it in "
                  "the unit of the image's spacing, or leave it out",
                  distance,
                  longestSide));
  }

  for (unsigned int axis = 0; distance > 0 && axis < Axes.size(); ++axis)
  {
    const float excess = static_cast<float>(Spans[axis]) * distance - ExtentOf(Axes[axis]);
    const long  padding = std::lround(std::max(excess, 0.0F) / static_cast<float>(Axes[axis].Spacing));
    Padded.SetIndex(axis, -(padding / 2));
    Padded.SetSize(axis, Axes[axis].Size + padding);
  }
}
} // namespace itk::ocl::apps
