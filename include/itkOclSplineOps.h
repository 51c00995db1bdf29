// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclSplineOps_h
#define itkOclSplineOps_h

#include "itkOclJob.h"

/** \file
 * B-spline coefficients. */

namespace itk::ocl
{
/** The coefficients of the mirrored B-spline, of order 0 to 5, that passes through the input's pixels. */
OclImaging_EXPORT void
DecomposeSpline(Job & job, const Volume & input, const Volume & output, unsigned int order);
} // namespace itk::ocl

#endif
