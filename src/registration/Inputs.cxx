// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/Inputs.h"

#include "registration/OptionError.h"
#include "runtime/Errors.h"

#include <cmath>

namespace itk::ocl::reg
{
void
RequireUsable(const Inputs & inputs)
{
  if (inputs.fixed.empty() || inputs.moving.empty())
  {
    ThrowError("The registration needs a fixed image and a moving image.");
  }
  for (const auto * images : { &inputs.fixed, &inputs.moving, &inputs.fixedMasks, &inputs.movingMasks })
  {
    for (const RegistrationImage & image : *images)
    {
      if (image.dimension != inputs.GetDimension() || image.dimension < 2 || image.dimension > 3)
      {
        ThrowError("The registration needs images and masks that are all 2D or all 3D, but one is " +
                   std::to_string(image.dimension) + "D.");
      }
      if (!(image.pixels || image.findOnHost) || image.grid.region.PixelCount() == 0)
      {
        ThrowError("The registration has an image or a mask without pixels. Allocate it, or update its source.");
      }
    }
  }
}

Inputs
WithFirstIndexZero(Inputs inputs)
{
  RequireUsable(inputs);
  for (auto * images : { &inputs.fixed, &inputs.moving, &inputs.fixedMasks, &inputs.movingMasks })
  {
    for (RegistrationImage & image : *images)
    {
      Coordinates start{};
      std::copy(image.grid.region.index.begin(), image.grid.region.index.end(), start.begin());
      image.grid = SubGrid(image.grid, image.grid.region.size, { 1, 1, 1, 1 }, start);
    }
  }
  return inputs;
}

Coordinates
IndexOfPixel(const Extent & size, std::int64_t pixel)
{
  Coordinates index{};
  for (unsigned int axis = 0; axis < MaximumDimension; pixel /= size[axis++])
  {
    index[axis] = static_cast<double>(pixel % size[axis]);
  }
  return index;
}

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
