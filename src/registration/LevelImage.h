// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_LevelImage_h
#define OclImaging_registration_LevelImage_h

#include "registration/Masks.h"
#include "registration/Options.h"

/** \file
 * An image and its mask, as a metric reads them at one level. */

namespace itk::ocl::reg
{
struct LevelImagePlan
{
  bool                      isFixed{};
  const RegistrationImage * image{};
  PyramidLevel              level;
  bool                      truncates{};
  unsigned int              splineOrder{};
  const RegistrationImage * mask{};
  Extent                    erosion{};          ///< A radius, in the mask's pixels.
  Extent                    dilation{};         ///< A radius of the image's own.
  bool                      unitesMaskFrames{}; ///< Whether a point that the mask holds in any frame counts in all.
  bool                      staysOnHost{};      ///< For lack of room on the device.

  bool
  operator==(const LevelImagePlan & other) const;

  Layout
  GetLayout() const;
};

struct ValueRange
{
  double least{};
  double most{};

  /** Never 0, so that it can divide. */
  double
  GetWidth() const
  {
    return most > least ? most - least : 1;
  }
};

struct LevelImage
{
  /** Fails if a pixel overflows, or if the mask leaves nothing of a fixed image. */
  LevelImage(const Launcher & launcher, ImageCache & cache, const LevelImagePlan & plan);

  Grid                         grid; ///< Of one frame.
  DeviceMask                   mask;
  MaskCells                    cells;      ///< Found only for a fixed image.
  Volume                       pixels;     ///< Or their spline's coefficients.
  std::shared_ptr<const float> hostPixels; ///< In their place, if the plan says so.
  ValueRange                   range;      ///< Sets the fixed-point units. Values far beyond it saturate.
  ValueRange                   rangeInMask;

  /** Of a moving series, in squares of the range's width. */
  double varianceOverTime{};

private:
  void
  MakePixels(ImageCache & cache, const LevelImagePlan & plan, unsigned int splineOrder);

  void
  FindRanges(Job & job, const LevelImagePlan & plan);
};
} // namespace itk::ocl::reg

#endif
