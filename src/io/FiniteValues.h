// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef src_io_FiniteValues_h
#define src_io_FiniteValues_h

#include "io/AnyImage.h"

// A recursive filter carries one NaN along a whole line, and from there over the image. A linear filter can leave such
// values out instead: it filters the finite values and their weights apart, and divides one result by the other.
// These functions take scalar images of float or double.
namespace itk::ocl::io
{
/** Sets each finite value to 1, and the others to 0. */
void
ReplaceByWeights(AnyImage & values);

void
ZeroNonFiniteValues(AnyImage & values);

/** Divides filtered values by filtered weights. The result is NaN where the weight is below `leastWeight`. */
void
DivideByWeights(AnyImage & values, const AnyImage & weights, double leastWeight);
} // namespace itk::ocl::io

#endif
