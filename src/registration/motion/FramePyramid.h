// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_motion_FramePyramid_h
#define OclImaging_registration_motion_FramePyramid_h

#include "registration/ImageCache.h"
#include "registration/motion/Motion.h"

namespace itk::ocl::motion
{
/** Some frames of a series on the device, smoothed and shrunk. */
struct FrameLevel
{
  Grid   grid;   ///< Of a frame.
  Volume frames; ///< Its last axis is time.
};

/** From the finest level, which is only smoothed, to at most so many. */
std::vector<FrameLevel>
MakeFramePyramid(Job &          job,
                 const Series & series,
                 std::int64_t   first,
                 std::int64_t   count,
                 std::size_t    mostLevels = SIZE_MAX);

/** How many frames a pyramid may have. Throws if not even one fits. */
std::int64_t
CountFramesThatFit(const Job & job, const Series & series);
} // namespace itk::ocl::motion

#endif
