// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_Inputs_h
#define OclImaging_registration_Inputs_h

#include "detail/itkOclRegistrationImage.h"

#include <vector>

/** \file
 * What a registration works on, and its geometry. */

namespace itk::ocl::reg
{
struct Inputs
{
  /** Term n takes image n and mask n or, where there are fewer, the first. */
  std::vector<RegistrationImage> fixed;
  std::vector<RegistrationImage> moving;
  std::vector<RegistrationImage> fixedMasks{};
  std::vector<RegistrationImage> movingMasks{};

  /** Physical. */
  std::vector<Coordinates> fixedPoints{};
  std::vector<Coordinates> movingPoints{};

  unsigned int
  GetDimension() const
  {
    return fixed.front().dimension;
  }
};

/** Throws unless there are images, and they and the masks have pixels and are all 2D or all 3D. */
OclImaging_EXPORT void
RequireUsable(const Inputs & inputs);

/** The same images, each with its first pixel at index 0, which is what the rest of the engine expects. */
Inputs
WithFirstIndexZero(Inputs inputs);

Coordinates
IndexOfPixel(const Extent & size, std::int64_t pixel);

/** The grid of the given size whose index i lies at the index i * step + offset of another. */
Grid
SubGrid(const Grid & grid, const Extent & size, const Coordinates & step, const Coordinates & offset);

/** The length of each of a map's columns. Of a grid's indexToPoint, that is the spacing. */
OclImaging_EXPORT Coordinates
LengthsOfColumns(const Affine & map);

double
DistanceBetween(const Coordinates & one, const Coordinates & other);

/** The distance between opposite corners, outside the pixels. */
double
DiameterOf(const Grid & grid);

/** Such as "(0, 0) to (180, 216)": the box that holds the pixels' centres. */
std::string
DescribeBounds(const Grid & grid, unsigned int dimension);
} // namespace itk::ocl::reg

#endif
