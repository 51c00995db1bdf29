// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclJacobianOps_h
#define itkOclJacobianOps_h

#include "detail/itkOclGeometry.h"
#include "itkOclPass.h"

/** \file
 * The Jacobian of a displacement field, from differences between its pixels. */

namespace itk::ocl
{
/** The determinant of the identity plus the field's central differences along its axes, each times its weight. The
 * direction's matrix turns each component's gradient. Past the edge, the field's last pixel repeats. */
OclImaging_EXPORT Pass
JacobianDeterminant(const Layout & output, const Coordinates & weights, const Affine & direction = Affine::Identity());
} // namespace itk::ocl

#endif
