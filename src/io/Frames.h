// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef src_io_Frames_h
#define src_io_Frames_h

#include "io/AnyImage.h"

#include <functional>

// A series is a 4D image whose last axis is time. A series of 2D frames has one slice.
namespace itk::ocl::io
{
constexpr unsigned int TimeAxis = 3;

/** 1 unless the image is a series. */
inline std::size_t
CountFrames(const AnyGrid & grid)
{
  return grid.size() > TimeAxis ? grid[TimeAxis].Size : 1;
}

/** The axes of space. */
AnyGrid
FrameGridOf(AnyGrid grid);

/** The grid of one frame, with the transform's dimension, or that of the series for a 4D transform.
 * Throws if the image does not suit such a transform. */
AnyGrid
FitFrameToTransform(const AnyGrid & grid, std::size_t dimension, const std::string & imageName);

/** The grid of a result whose frames lie on `frame`. If `source` is a series, it gives the axes that `frame` lacks. */
AnyGrid
WithTimeOf(const AnyGrid & source, AnyGrid frame);

/** Shares the series' pixels. An image that is no series is its own frame 0. */
AnyImage
FrameOf(const AnyImage & image, std::size_t frame);

/** Calls the filter with each frame, and joins the results. An image that is no series is passed as it is. */
AnyImage
FilterFrames(const AnyImage & image, const std::function<AnyImage(const AnyImage & frame)> & filter);
} // namespace itk::ocl::io

#endif
