// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef src_io_FiniteValues_h
#define src_io_FiniteValues_h

#include "io/AnyImage.h"

// A recursive filter carries one NaN along a whole line, and from there over the image. A linear filter can leave such
// values out instead: it filters the finite values and their weights apart, and divides one result by the other.
namespace itk::ocl::io
{
/** For a scalar image of float or double: 1 where it is finite, and 0 elsewhere. */
AnyImage
WeightsOfFiniteValues(const AnyImage & values);

/** A copy with 0 for each value that is not finite. */
AnyImage
ZeroNonFiniteValues(const AnyImage & values);

/** Divides filtered values by filtered weights. The result is NaN where the weight is below `leastWeight`. */
void
DivideByWeights(AnyImage & values, const AnyImage & weights, double leastWeight);
} // namespace itk::ocl::io

#endif
