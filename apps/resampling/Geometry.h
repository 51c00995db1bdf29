// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef apps_resampling_Geometry_h
#define apps_resampling_Geometry_h

#include "common/ItkImages.h"

namespace itk::ocl::apps
{
/** Sets the output of a filter that has ResampleImageFilter's setters for it. */
template <unsigned int VDimension, typename TFilter>
void
SetOutputGrid(TFilter & filter, const Grid & grid)
{
  const auto image = ImageOnGrid<ImageBase<VDimension>>(grid);
  filter.SetSize(image->GetLargestPossibleRegion().GetSize());
  filter.SetOutputSpacing(image->GetSpacing());
  filter.SetOutputOrigin(image->GetOrigin());
  filter.SetOutputDirection(image->GetDirection());
}

/** Drops trailing axes of one pixel, as those of a single DICOM slice, but keeps at least `dimension` axes. */
inline Grid
DropFlatAxes(Grid grid, std::size_t dimension)
{
  while (grid.size() > dimension && grid.back().Size == 1)
  {
    grid.pop_back();
  }
  for (Axis & axis : grid)
  {
    axis.Direction.resize(grid.size());
  }
  return grid;
}

/** Throws unless the image, less its flat axes, has the dimension of the transform. */
inline Grid
FitToTransform(const Grid & grid, std::size_t dimension, const std::string & imageName)
{
  Grid fitted = DropFlatAxes(grid, dimension);
  if (fitted.size() != dimension)
  {
    throw std::runtime_error(imageName + " has " + FormatSize(grid) + " pixels, but the transform is " +
                             std::to_string(dimension) + "D");
  }
  return fitted;
}
} // namespace itk::ocl::apps

#endif
