// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclTransformFieldOps_h
#define itkOclTransformFieldOps_h

#include "itkOclPass.h"
#include "detail/itkOclTransformTree.h"

/** \file
 * Images of a transform. */

namespace itk::ocl
{
/** Each pixel's displacement, in physical units. */
OclImaging_EXPORT Pass
SampleDisplacements(const Layout & output, const OutputMapping & mapping);

/** Each pixel's spatial Jacobian, row by row, or its determinant if the output has one component. */
OclImaging_EXPORT Pass
SampleJacobians(const Layout & output, const OutputMapping & mapping);
} // namespace itk::ocl

#endif
