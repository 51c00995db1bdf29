// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_apps_pairs_ReportPlanes_h
#define OclImaging_apps_pairs_ReportPlanes_h

#include "io/AnyImage.h"

#include <array>
#include <string>

namespace itk::ocl::apps
{
/** A slice through the middle of an image, as a picture shows it. */
struct ReportPlane
{
  /** Square pixels. The first axis runs to the right of the picture, and the second down. It has a margin of one pixel
   * on every side, and so in 3D three slices, for the derivatives. */
  io::AnyGrid Grid;
  /** Of the left, the right, the top and the bottom. */
  std::array<std::string, 4> Sides;

  int
  GetWidth() const
  {
    return static_cast<int>(Grid[0].Size) - 2;
  }

  int
  GetHeight() const
  {
    return static_cast<int>(Grid[1].Size) - 2;
  }
};

/** A 2D image as it is stored. Of a volume, the planes of its own axes that are nearest to axial, coronal and sagittal,
 * turned as radiologists see them. Each fits into a square of so many pixels. */
std::vector<ReportPlane>
ChoosePlanes(const io::AnyGrid & grid, int side);
} // namespace itk::ocl::apps

#endif
