// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef apps_itkocl_InverseField_h
#define apps_itkocl_InverseField_h

#include "Places.h"

#include "io/AnyImage.h"
#include "itkOclTransformFile.h"

namespace itk::ocl::apps
{
/** The inverse of any transform on a grid of the moving space. The places lie in that space, with physical errors. */
struct InverseField
{
  /** A larger error, in units of the finest spacing, means that a voxel has no inverse. */
  static constexpr double MostError = 0.1;

  io::AnyImage Vectors;
  io::AnyImage Errors; ///< How far the transform misses each voxel or, in a fold, how far apart its preimages lie.
  Places       Inverted;
  Places       Unreached; ///< No point within the transform's reach maps there.
  Places       Missed;    ///< The search failed within the reach, as at a tear.
  Places       Folded;    ///< Several points map there.
};

InverseField
ComputeInverseField(const OclAnyTransform & transform, const io::AnyGrid & moving);
} // namespace itk::ocl::apps

#endif
