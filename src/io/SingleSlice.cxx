// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "io/SingleSlice.h"

#include "io/Warnings.h"

#include <cmath>

namespace itk::ocl::io
{
AnyGrid
WithElastixDirection(AnyGrid grid, std::size_t dimension, const std::string & name)
{
  if (dimension != 2 || grid.size() <= 2 || DropFlatAxes(grid, 2).size() != 2 ||
      std::hypot(grid[0].Direction[0] - 1, grid[0].Direction[1], grid[0].Direction[2]) +
          std::hypot(grid[1].Direction[0], grid[1].Direction[1] - 1, grid[1].Direction[2]) <
        1e-6)
  {
    return grid;
  }
  Warn(name + " is a volume of one slice that is used as a 2D image, so its direction is ignored, as in elastix; to "
              "keep the direction, save it as a 2D image, or work in 3D");
  for (std::size_t axis = 0; axis < grid.size(); ++axis)
  {
    grid[axis].Direction.assign(grid.size(), 0);
    grid[axis].Direction[axis] = 1;
  }
  return grid;
}

AnyImage
WithElastixDirection(AnyImage image, std::size_t dimension, const std::string & name)
{
  return { WithElastixDirection(image.GetGrid(), dimension, name),
           image.GetPixelFormat(),
           { image.GetBuffer(), [image](std::byte *) {} } };
}
} // namespace itk::ocl::io
