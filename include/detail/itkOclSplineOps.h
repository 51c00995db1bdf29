// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclSplineOps_h
#define itkOclSplineOps_h

#include "itkOclPass.h"

/** \file
 * B-spline coefficients. */

namespace itk::ocl
{
/** The coefficients of the mirrored B-spline, of order 0 to 5, that passes through the input's pixels.
 * It is a spline along the first so many axes. */
OclImaging_EXPORT Passes
DecomposeSpline(const Layout & input, ScalarType output, unsigned int order, unsigned int axes = MaximumDimension);

/** How far from a pixel its coefficient feels the others, in double precision. */
OclImaging_EXPORT std::int64_t
                  ReachOfSplineFilter(unsigned int order);
} // namespace itk::ocl

#endif
