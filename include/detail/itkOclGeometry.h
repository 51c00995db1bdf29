// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclGeometry_h
#define itkOclGeometry_h

#include "itkOclVolume.h"

/** \file
 * Geometry without a template dimension. Unused axes are zero. */

namespace itk::ocl
{
using Coordinates = std::array<double, MaximumDimension>;

struct OclImaging_EXPORT Affine
{
  std::array<Coordinates, MaximumDimension> matrix{};
  Coordinates                               offset{};

  static Affine
  Identity();

  Coordinates
  operator()(const Coordinates & point) const;

  /** This map, applied to the other's result. */
  Affine
  After(const Affine & other) const;
};

/** Where an image's pixels lie. */
struct Grid
{
  Region region;
  Affine indexToPoint;
  Affine pointToIndex;
};
} // namespace itk::ocl

#endif
