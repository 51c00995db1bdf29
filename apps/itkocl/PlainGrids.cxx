// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "PlainGrids.h"

#include "io/Frames.h"
#include "io/Messages.h"

namespace itk::ocl::apps
{
using namespace io;

namespace
{
AnyGrid
Straighten(AnyGrid grid)
{
  for (std::size_t axis = 0; axis < grid.size(); ++axis)
  {
    grid[axis].Origin = 0;
    grid[axis].Direction.assign(grid.size(), 0);
    grid[axis].Direction[axis] = 1;
  }
  return grid;
}

const Axis FlatAxis{ 1, 1, 0, {} };
} // namespace

AnyGrid
SpatialGridOf(const AnyGrid & grid, const std::filesystem::path & file)
{
  if (CountFrames(grid) > 1)
  {
    throw std::runtime_error(Quote(file) + " is a series of " + FormatSize(grid) +
                             " voxels; give a 2D or 3D image, such as one of its frames");
  }
  AnyGrid axes;
  std::copy_if(grid.begin(), grid.end(), std::back_inserter(axes), [](const Axis & axis) { return axis.Size > 1; });
  axes.resize(std::max<std::size_t>(axes.size(), 2), FlatAxis);
  return Straighten(axes);
}

AnyGrid
StackedGridOf(const AnyGrid & grid)
{
  AnyGrid axes = grid;
  axes.resize(TimeAxis, FlatAxis);
  axes.back().Size *= CountFrames(grid);
  return Straighten(axes);
}

double
VoxelVolumeOf(const AnyGrid & grid)
{
  double volume = 1;
  for (const Axis & axis : FrameGridOf(grid))
  {
    volume *= std::abs(axis.Spacing);
  }
  return volume;
}
} // namespace itk::ocl::apps
