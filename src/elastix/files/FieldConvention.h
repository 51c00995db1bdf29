// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef src_elastix_FieldConvention_h
#define src_elastix_FieldConvention_h

#include "detail/itkOclGeometry.h"
#include "elastix/files/FieldKind.h"
#include "itkImageIOBase.h"

namespace itk::ocl::elx
{
/** What the header of a file says about the meaning of its vectors. */
struct FieldConvention
{
  /** `io` has read the header. Throws std::invalid_argument for another tool's file that holds no displacements. */
  explicit FieldConvention(const ImageIOBase & io);

  FieldKind Kind{};
  Affine    ToLps{ Affine::Identity() }; ///< For the values that `io` reads. FSL's need the grid instead.
  bool      HoldsPositions{};
  bool      IsModeling{}; ///< It takes points of the moving image to the fixed image.
  bool      IsPlanar{};   ///< `io` gives the components as its last axis.
};
} // namespace itk::ocl::elx

#endif
