// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_Masks_h
#define OclImaging_registration_Masks_h

#include "registration/ImageCache.h"
#include "registration/Launcher.h"

#include <optional>

namespace itk::ocl::reg
{
/** A mask on the device, as seen from an image on any other grid. Without a volume, it holds every pixel. */
struct DeviceMask
{
  DeviceMask() = default;

  /** The erosion is a radius in the mask's pixels. A null mask is none. */
  DeviceMask(ImageCache & cache, const RegistrationImage * mask, const Grid & imageGrid, const Extent & erosion = {});

  /** Whether the mask takes a bit for each pixel in place of a byte, because the budget is small. */
  static bool
  IsPacked(const Job & job, const RegistrationImage & mask);

  /** Gives floats, which are `outside` outside the mask. With a threshold, the rest are 1 if they reach it, or else 0.
   */
  Pass
  Apply(const Layout & image, float outside, std::optional<double> threshold = {}) const;

  /** Leaves one frame, which holds what any frame did. */
  void
  UniteFrames(const Launcher & launcher);

  /** The least region of the mask's own pixels that holds those which are set. It is empty if none is. */
  Region
  FindBounds(Job & job) const;

  Volume    volume;
  MaskShape shape{};

private:
  /** The bytes of a packed mask. */
  std::optional<Source> m_Unpacked;
};

/** The cells of an image that a mask reaches, from which random samples are drawn. */
struct MaskCells
{
  /** For an image without a mask. */
  explicit MaskCells(const Grid & imageGrid)
    : box(imageGrid.region)
  {}

  MaskCells(const Launcher & launcher, const DeviceMask & mask, const Grid & maskGrid, const Grid & imageGrid);

  Volume numbers;
  int    count{};
  Extent perAxis{ 1, 1, 1, 1 };
  /** The pixels of those cells. */
  Region box;
};

/** Has the cache read pixels that are NaN or infinite as the image's least value, if the masks leave them all out. */
void
ReplaceNonFiniteOutsideMasks(ImageCache &                           cache,
                             const std::vector<RegistrationImage> & images,
                             const std::vector<RegistrationImage> & masks);
} // namespace itk::ocl::reg

#endif
