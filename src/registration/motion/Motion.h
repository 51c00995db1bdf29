// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_motion_Motion_h
#define OclImaging_registration_motion_Motion_h

#include "itkOclJob.h"
#include "registration/Inputs.h"

#include <optional>

/** \file
 * Aligns the frames of a series with each other. All the frames that fit the device share each launch. */

namespace itk::ocl::motion
{
struct Series
{
  unsigned int dimension{}; ///< Of a frame: 2 or 3.
  Grid         grid;        ///< Of a frame. Its first index is 0.
  std::int64_t frameCount{};

  /** On the host, frame after frame. They must be finite. */
  const float * pixels{};
};

struct Options
{
  /** Otherwise the motion is rigid. */
  bool isAffine{};

  /** The frame that stays. Without one, the frames are aligned to their mean, in their mean position. */
  std::optional<std::int64_t> reference{};
};

struct FrameMotion
{
  /** From a point of the reference to the same point in the frame. */
  Affine map{ Affine::Identity() };

  /** The mean residual, in deviations of the reference's values. It is NaN if the frame has left the reference. */
  double misfit{};

  /** Unrelated images leave about 1. */
  bool
  Fits() const
  {
    return misfit <= 0.6;
  }
};

/** `advance` is told each share of the work that ends, and may throw to stop it. */
OclImaging_EXPORT std::vector<FrameMotion>
                  EstimateMotion(Job &                               job,
                                 const Series &                      series,
                                 const Options &                     options,
                                 const std::function<void(double)> & advance = {});
} // namespace itk::ocl::motion

#endif
