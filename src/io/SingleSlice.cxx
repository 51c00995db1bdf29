// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "io/SingleSlice.h"

#include "io/Warnings.h"

#include <cmath>

namespace itk::ocl::io
{
AnyImage
WithElastixDirection(AnyImage image, std::size_t dimension, const std::string & name)
{
  AnyGrid grid = image.GetGrid();
  if (dimension != 2 || grid.size() != 3 || grid[2].Size != 1 ||
      std::hypot(grid[0].Direction[0] - 1, grid[0].Direction[1], grid[0].Direction[2]) +
          std::hypot(grid[1].Direction[0], grid[1].Direction[1] - 1, grid[1].Direction[2]) <
        1e-6)
  {
    return image;
  }
  Warn(name + " is a volume of one slice that is used as a 2D image, so its direction is ignored, as in elastix; to "
              "keep the direction, save it as a 2D image, or work in 3D");
  grid[0].Direction = { 1, 0, 0 };
  grid[1].Direction = { 0, 1, 0 };
  grid[2].Direction = { 0, 0, 1 };
  return { grid, image.GetPixelFormat(), { image.GetBuffer(), [image](std::byte *) {} } };
}
} // namespace itk::ocl::io
