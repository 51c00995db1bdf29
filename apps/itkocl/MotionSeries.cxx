// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "MotionSeries.h"

#include "Brightness.h"
#include "MendFrames.h"
#include "Voxels.h"
#include "io/Messages.h"
#include "io/ReadImage.h"
#include "io/SingleFrame.h"
#include "io/Warnings.h"
#include "pairs/DescribeImage.h"

namespace itk::ocl::apps
{
using namespace io;

namespace
{
/** A single slice is 2D, whichever of its axes is flat. If it is tilted in space, it gets its own axes. */
AnyGrid
WithoutTime(AnyGrid grid)
{
  grid.back().Size = 1;
  for (std::size_t axis = 0; axis < 2 && grid.size() == 4; ++axis)
  {
    if (grid[axis].Size == 1)
    {
      std::swap(grid[axis], grid[axis + 1]);
      // These are the coordinates of one point, and belong to no axis of the image.
      std::swap(grid[axis].Origin, grid[axis + 1].Origin);
    }
  }
  grid = DropFlatAxes(grid, 2);
  if (grid.size() == 2 &&
      std::abs(grid[0].Direction[0] * grid[1].Direction[1] - grid[0].Direction[1] * grid[1].Direction[0]) < 1 - 1e-6)
  {
    grid[0].Direction = { 1, 0 };
    grid[1].Direction = { 0, 1 };
  }
  return grid;
}
} // namespace

MotionSeries::MotionSeries(const std::string & file)
  : m_Image(ReadImage(file))
{
  RefuseSingleFrame(file, m_Image.GetGrid(), "save it as a 3D image");
  const AnyGrid grid = DropFlatAxes(m_Image.GetGrid(), 2);
  if (grid.size() < 3 || grid.size() > 4)
  {
    throw std::runtime_error(Quote(file) + " has " + FormatSize(m_Image.GetGrid()) +
                             " pixels; give a series of 2D or 3D frames, whose last axis is time");
  }
  m_FrameGrid = WithoutTime(grid);
  m_FrameCount = grid.back().Size;

  m_Brightness = BrightnessOf(m_Image);
  const Region region = DescribeGrid(m_FrameGrid).region;
  bool         hasNonFinite = false;
  for (std::size_t frame = 0; frame < m_FrameCount; ++frame)
  {
    float * const pixels = ValuesOf(m_Brightness) + frame * region.PixelCount();
    hasNonFinite |= FillNonFinite(pixels, region.size);
    ReplaceHotPixels(pixels, region.size);
  }
  if (hasNonFinite)
  {
    Warn(Quote(file) +
         " has values that are NaN or infinite; where the frames are compared, a neighbour stands for each");
  }
}

AnyImage
MotionSeries::FrameIn(const AnyImage & series, std::size_t frame) const
{
  auto * const pixels = const_cast<std::byte *>(series.GetBuffer()) + frame * (series.GetSizeInBytes() / m_FrameCount);
  return { m_FrameGrid, series.GetPixelFormat(), { pixels, [series](std::byte *) {} } };
}

motion::Series
MotionSeries::Describe() const
{
  return { static_cast<unsigned int>(m_FrameGrid.size()),
           DescribeGrid(m_FrameGrid),
           static_cast<std::int64_t>(m_FrameCount),
           ValuesOf(m_Brightness) };
}
} // namespace itk::ocl::apps
