// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef src_elastix_FieldKind_h
#define src_elastix_FieldKind_h

#include <cstdint>

namespace itk::ocl::elx
{
/** What is left to do with a field that has been read. Its vectors are displacements in LPS by then. */
enum class FieldKind : std::uint8_t
{
  Displacements,
  ControlPoints, ///< They are the coefficients of a cubic B-spline.
  Fsl,           ///< They lead to FSL's coordinates of the moving image, laid over the field as the field's own are.
  ThreeVolumes   ///< The same if the file is FSL's, which it does not say.
};
} // namespace itk::ocl::elx

#endif
