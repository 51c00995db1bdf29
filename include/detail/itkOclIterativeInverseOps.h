// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclIterativeInverseOps_h
#define itkOclIterativeInverseOps_h

#include "detail/itkOclGeometry.h"
#include "itkOclJob.h"

/** \file
 * InvertDisplacementFieldImageFilter's fixed-point iteration. InvertField() is more exact, but gives another answer. */

namespace itk::ocl
{
struct InversionOptions
{
  unsigned int mostIterations{ 20 };
  double       meanTolerance{ 0.001 };
  double       largestTolerance{ 0.1 };
  bool         fixesBoundary{ true };
};

/** In voxels, and from before the last correction. */
struct InversionErrors
{
  double mean{};
  double largest{};
};

/** Improves the estimate in `inverse`. Both are physical displacements in float, in the grid's 2D or 3D region. */
OclImaging_EXPORT InversionErrors
IterateInverse(Job &                    job,
               const Grid &             grid,
               const Coordinates &      spacing,
               const Volume &           field,
               const Volume &           inverse,
               const InversionOptions & options = {});

/** The layer, counted from the region's start, that ITK's filters of fields take for the far boundary. */
OclImaging_EXPORT Extent
LastBoundaryLayer(const Region & region);
} // namespace itk::ocl

#endif
