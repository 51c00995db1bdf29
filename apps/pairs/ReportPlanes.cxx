// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "pairs/ReportPlanes.h"

#include <algorithm>
#include <cmath>

namespace itk::ocl::apps
{
using namespace io;

namespace
{
double
LengthOf(const Axis & axis)
{
  return static_cast<double>(axis.Size) * axis.Spacing;
}

Axis
Reverse(Axis axis)
{
  std::transform(axis.Direction.begin(), axis.Direction.end(), axis.Direction.begin(), std::negate<>());
  return axis;
}

/** The grid's axes, ordered and signed to point most nearly left, posterior and superior. */
std::array<Axis, 3>
FindAnatomicalAxes(const AnyGrid & grid)
{
  std::array<std::size_t, 3> order{ 0, 1, 2 };
  const auto                 fitOf = [&](const auto & tried) {
    return std::abs(grid[tried[0]].Direction[0]) + std::abs(grid[tried[1]].Direction[1]) +
           std::abs(grid[tried[2]].Direction[2]);
  };
  for (auto tried = order; std::next_permutation(tried.begin(), tried.end());)
  {
    order = fitOf(tried) > fitOf(order) ? tried : order;
  }
  std::array<Axis, 3> axes;
  for (std::size_t row = 0; row < 3; ++row)
  {
    const Axis & axis = grid[order[row]];
    axes[row] = axis.Direction[row] < 0 ? Reverse(axis) : axis;
  }
  return axes;
}

/** `axes` are the grid's own, in the picture's order. */
AnyGrid
SliceThrough(const AnyGrid & grid, AnyGrid axes, int side)
{
  const double spacing = std::max(LengthOf(axes[0]), LengthOf(axes[1])) / side;
  for (std::size_t axis = 0; axis < axes.size(); ++axis)
  {
    constexpr double roomForLetters = 48;
    axes[axis].Size = 2 + (axis < 2 ? std::lround(std::max(LengthOf(axes[axis]) / spacing, roomForLetters)) : 1);
    axes[axis].Spacing = spacing;
  }
  for (std::size_t row = 0; row < axes.size(); ++row)
  {
    const auto toMiddle = [row](const Axis & axis) {
      return (LengthOf(axis) - axis.Spacing) / 2 * axis.Direction[row];
    };
    axes[row].Origin = grid[row].Origin;
    for (std::size_t axis = 0; axis < axes.size(); ++axis)
    {
      axes[row].Origin += toMiddle(grid[axis]) - toMiddle(axes[axis]);
    }
  }
  return axes;
}

/** Such as "-x". */
std::string
NameDirection(const Axis & axis)
{
  const std::size_t nearest = std::abs(axis.Direction[0]) >= std::abs(axis.Direction[1]) ? 0 : 1;
  return { axis.Direction[nearest] < 0 ? '-' : '+', nearest == 0 ? 'x' : 'y' };
}
} // namespace

std::vector<ReportPlane>
ChoosePlanes(const AnyGrid & grid, int side)
{
  if (grid.size() == 2)
  {
    return { { SliceThrough(grid, grid, side),
               { NameDirection(Reverse(grid[0])),
                 NameDirection(grid[0]),
                 NameDirection(Reverse(grid[1])),
                 NameDirection(grid[1]) } } };
  }
  const auto [left, posterior, superior] = FindAnatomicalAxes(grid);
  return { { SliceThrough(grid, { left, posterior, superior }, side), { "R", "L", "A", "P" } },
           { SliceThrough(grid, { left, Reverse(superior), posterior }, side), { "R", "L", "S", "I" } },
           { SliceThrough(grid, { posterior, Reverse(superior), left }, side), { "A", "P", "S", "I" } } };
}
} // namespace itk::ocl::apps
