// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "pairs/DescribeImage.h"

#include "io/ItkImages.h"
#include "registration/Inputs.h"

namespace itk::ocl::apps
{
using namespace io;

Grid
DescribeGrid(const AnyGrid & grid)
{
  return grid.size() == 2   ? GridOf(*ImageOnGrid<ImageBase<2>>(grid))
         : grid.size() == 3 ? GridOf(*ImageOnGrid<ImageBase<3>>(grid))
                            : GridOf(*ImageOnGrid<ImageBase<4>>(grid));
}

AnyGrid
ToAnyGrid(const Grid & grid, unsigned int dimension)
{
  const auto & rows = grid.indexToPoint.matrix;
  AnyGrid      axes;
  for (unsigned int axis = 0; axis < dimension; ++axis)
  {
    const double spacing = reg::LengthsOfColumns(grid.indexToPoint)[axis];
    axes.push_back({ static_cast<std::size_t>(grid.region.size[axis]), spacing, grid.indexToPoint.offset[axis], {} });
    for (unsigned int row = 0; row < dimension; ++row)
    {
      axes.back().Direction.push_back(rows[row][axis] / spacing);
    }
  }
  return axes;
}

RegistrationImage
DescribeImage(const AnyImage & image, unsigned int dimension)
{
  RegistrationImage described{
    image.GetPixelFormat().Type, dimension, DescribeGrid(DropFlatAxes(image.GetGrid(), dimension)), image.GetBuffer()
  };
  described.components = image.GetPixelFormat().Components;
  return described;
}
} // namespace itk::ocl::apps
