// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "io/Frames.h"

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace itk::ocl::io
{
namespace
{
bool
MixesTimeWithSpace(const AnyGrid & series)
{
  return std::any_of(series.begin(), series.begin() + TimeAxis, [&](const Axis & axis) {
    return std::abs(axis.Direction[TimeAxis]) + std::abs(series[TimeAxis].Direction[&axis - series.data()]) > 1e-6;
  });
}
} // namespace

AnyGrid
FrameGridOf(AnyGrid grid)
{
  if (grid.size() > TimeAxis)
  {
    grid[TimeAxis].Size = 1;
  }
  return DropFlatAxes(std::move(grid), TimeAxis);
}

AnyGrid
FitFrameToTransform(const AnyGrid & grid, std::size_t dimension, const std::string & imageName)
{
  if (CountFrames(grid) == 1 || dimension > TimeAxis)
  {
    return FitToTransform(grid, dimension, imageName);
  }
  if (MixesTimeWithSpace(grid))
  {
    throw std::runtime_error("the direction matrix of " + imageName +
                             " mixes its fourth axis, which is taken as time, with space; mend the header");
  }
  return FitToTransform(FrameGridOf(grid), dimension, "each frame of " + imageName);
}

AnyGrid
WithTimeOf(const AnyGrid & source, AnyGrid frame)
{
  if (CountFrames(source) == 1)
  {
    return frame;
  }
  for (std::size_t axis = frame.size(); axis <= TimeAxis; ++axis)
  {
    std::vector<double> & direction = frame.emplace_back(source[axis]).Direction;
    const double          sign = std::copysign(1, direction[axis]);
    direction.assign(axis, 0);
    direction.push_back(sign);
  }
  for (Axis & axis : frame)
  {
    axis.Direction.resize(frame.size());
  }
  return frame;
}

AnyImage
FrameOf(const AnyImage & image, std::size_t frame)
{
  const std::size_t frames = CountFrames(image.GetGrid());
  auto * const      pixels = const_cast<std::byte *>(image.GetBuffer()) + frame * (image.GetSizeInBytes() / frames);
  return frames == 1
           ? image
           : AnyImage(FrameGridOf(image.GetGrid()), image.GetPixelFormat(), { pixels, [image](std::byte *) {} });
}

AnyImage
FilterFrames(const AnyImage & image, const std::function<AnyImage(const AnyImage & frame)> & filter)
{
  const std::size_t frames = CountFrames(image.GetGrid());
  if (frames == 1)
  {
    return filter(image);
  }
  AnyImage series;
  for (std::size_t frame = 0; frame < frames; ++frame)
  {
    const AnyImage result = filter(FrameOf(image, frame));
    if (frame == 0)
    {
      series = AnyImage(WithTimeOf(image.GetGrid(), result.GetGrid()), result.GetPixelFormat());
    }
    std::copy_n(result.GetBuffer(), result.GetSizeInBytes(), FrameOf(series, frame).GetBuffer());
  }
  return series;
}
} // namespace itk::ocl::io
