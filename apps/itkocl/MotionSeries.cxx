// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "MotionSeries.h"

#include "Brightness.h"
#include "Voxels.h"
#include "io/Messages.h"
#include "io/ReadImage.h"
#include "io/ValueSummary.h"
#include "io/Warnings.h"
#include "pairs/DescribeImage.h"

namespace itk::ocl::apps
{
using namespace io;

namespace
{
/** A slice that is tilted in space gets its own axes. */
AnyGrid
WithoutTime(AnyGrid grid)
{
  grid.back().Size = 1;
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
  const AnyGrid grid = DropFlatAxes(m_Image.GetGrid(), 2);
  if (grid.size() < 3 || grid.size() > 4)
  {
    throw std::runtime_error(Quote(file) + " has " + FormatSize(m_Image.GetGrid()) +
                             " pixels; give a series of 2D or 3D frames, whose last axis is time");
  }
  m_FrameGrid = WithoutTime(grid);
  m_FrameCount = grid.back().Size;

  const PixelFormat & format = m_Image.GetPixelFormat();
  const bool          isPlain = format.Type == ScalarType::Float32 && format.Components == 1 &&
                       !ValueSummary::Of(m_Image, format.Type).HasNonFinite;
  m_Brightness = isPlain ? m_Image : BrightnessOf(m_Image);
  if (const ValueSummary values = isPlain ? ValueSummary() : ValueSummary::Of(m_Brightness, ScalarType::Float32);
      values.HasNonFinite)
  {
    std::replace_if(
      ValuesOf(m_Brightness),
      ValuesOf(m_Brightness) + m_Brightness.GetNumberOfPixels(),
      [](float value) { return !std::isfinite(value); },
      static_cast<float>(std::min(values.Least, 0.0)));
    Warn(Quote(file) + " has values that are NaN or infinite, which count as dark where the frames are compared");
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
