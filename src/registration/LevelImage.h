// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_LevelImage_h
#define OclImaging_registration_LevelImage_h

#include "registration/ImageStore.h"
#include "registration/Launcher.h"
#include "registration/Pyramids.h"

/** \file
 * An image and its mask, as a metric reads them at one level. */

namespace itk::ocl::reg
{
struct LevelRecipe
{
  std::string        side; ///< Fixed or Moving.
  const InputImage * image{};
  PyramidLevel       level;
  bool               truncates{}; ///< As an integer internal pixel type does.
  unsigned int       splineOrder{};
  const InputImage * mask{};
  Extent             erosion{}; ///< A radius, in the mask's pixels.

  bool
  operator==(const LevelRecipe & other) const;

  Layout
  GetLayout() const;
};

/** `number` is the metric's. The options are at the level. */
LevelRecipe
ReadLevelRecipe(const Options & options, const std::string & side, std::size_t number, const Inputs & inputs);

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

/** MaskShape of Space.cl. */
struct MaskShape
{
  DeviceMap fromImage;
  cl_int4   size{};
};

struct LevelImage
{
  /** Fails if a pixel is not finite, or if the mask leaves nothing of a fixed image. */
  LevelImage(const Launcher & launcher, ImageStore & store, const LevelRecipe & recipe);

  Grid       grid;
  Volume     pixels; ///< Or their spline's coefficients.
  ValueRange range;  ///< Sets the fixed-point units. Values far beyond it saturate.
  ValueRange rangeInMask;
  Volume     mask;
  MaskShape  maskShape;

  /** Of a fixed image with a mask: the cells that it reaches, as in Space.cl. */
  Volume cells;
  int    cellCount{};
  Extent cellsPerAxis{ 1, 1, 1, 1 };
  /** The pixels of those cells, or else all. */
  Region box;

private:
  void
  FindRanges(const Launcher & launcher, const LevelRecipe & recipe);
  void
  FindCells(const Launcher & launcher, const LevelRecipe & recipe);
};
} // namespace itk::ocl::reg

#endif
