// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/Inputs.h"

#include "registration/Options.h"

#include <cmath>

namespace itk::ocl::reg
{
Grid
SubGrid(const Grid & grid, const Extent & size, const Coordinates & step, const Coordinates & offset)
{
  Affine outward{ {}, offset };
  Affine inward;
  for (unsigned int axis = 0; axis < MaximumDimension; ++axis)
  {
    outward.matrix[axis][axis] = step[axis];
    inward.matrix[axis][axis] = 1 / step[axis];
    inward.offset[axis] = -offset[axis] / step[axis];
  }
  return { { {}, size }, grid.indexToPoint.After(outward), inward.After(grid.pointToIndex) };
}

Coordinates
LengthsOfColumns(const Affine & map)
{
  Coordinates lengths{};
  for (unsigned int axis = 0; axis < MaximumDimension; ++axis)
  {
    lengths[axis] = std::hypot(map.matrix[0][axis], map.matrix[1][axis], map.matrix[2][axis]);
  }
  return lengths;
}

double
DistanceBetween(const Coordinates & one, const Coordinates & other)
{
  return std::hypot(one[0] - other[0], one[1] - other[1], one[2] - other[2]);
}

double
DiameterOf(const Grid & grid)
{
  Coordinates size{};
  std::copy(grid.region.size.begin(), grid.region.size.end(), size.begin());
  return DistanceBetween(grid.indexToPoint({}), grid.indexToPoint(size));
}

std::string
DescribeBounds(const Grid & grid, unsigned int dimension)
{
  std::array<std::string, 2> corners;
  for (unsigned int row = 0; row < dimension; ++row)
  {
    std::array<double, 2> ends{ grid.indexToPoint.offset[row], grid.indexToPoint.offset[row] };
    for (unsigned int axis = 0; axis < dimension; ++axis)
    {
      const double side = grid.indexToPoint.matrix[row][axis] * static_cast<double>(grid.region.size[axis] - 1);
      ends[side < 0 ? 0 : 1] += side;
    }
    for (const int end : { 0, 1 })
    {
      corners[end] += (row == 0 ? "(" : ", ") + ToText(ends[end]);
    }
  }
  return corners[0] + ") to " + corners[1] + ')';
}
} // namespace itk::ocl::reg
