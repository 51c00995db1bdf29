// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "pairs/DescribeImage.h"

#include "io/ItkImages.h"

namespace itk::ocl::apps
{
using namespace io;

Grid
DescribeGrid(const AnyGrid & grid)
{
  return grid.size() == 2 ? GridOf(*ImageOnGrid<ImageBase<2>>(grid)) : GridOf(*ImageOnGrid<ImageBase<3>>(grid));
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
