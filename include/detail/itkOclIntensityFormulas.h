// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclIntensityFormulas_h
#define itkOclIntensityFormulas_h

#include "itkOclFormula.h"

#include <limits>

/** \file
 * The formulas that several filters share. Those that ITK computes in double do so too, where the device can. */

namespace itk::ocl
{
/** (a + shift) * scale, which it names `value`, between the `lowest` and the `greatest` of the type. */
template <typename TOutput>
Formula
ShiftAndScale(double shift, double scale)
{
  Formula formula("value < lowest ? lowest : value > greatest ? greatest : CAST(value)", Formula::Precision::Highest);
  formula.After("const Real value = ((Real)a + shift) * scale;").WithReal("shift", shift).WithReal("scale", scale);
  return formula.With("lowest", std::numeric_limits<TOutput>::lowest())
    .With("greatest", std::numeric_limits<TOutput>::max());
}

/** An expression of `mapped`, which is a * scale + shift, and of the `lowest` and the `greatest` output of the filter.
 */
template <typename TFilter>
Formula
MapLinearly(const TFilter & filter, const char * expression)
{
  Formula formula(expression, Formula::Precision::Highest);
  formula.After("const Output mapped = CAST((Real)a * scale + shift);");
  formula.WithReal("scale", filter.GetScale()).WithReal("shift", filter.GetShift());
  return formula.With("lowest", filter.GetOutputMinimum()).With("greatest", filter.GetOutputMaximum());
}

/** The filter's inside value from one bound to the other, and its outside value elsewhere. */
template <typename TFilter, typename TPixel>
Formula
Binarize(const TFilter & filter, TPixel lower, TPixel upper)
{
  Formula formula("lower <= a && a <= upper ? inside : outside");
  formula.With("lower", lower).With("upper", upper);
  return formula.With("inside", filter.GetInsideValue()).With("outside", filter.GetOutsideValue());
}

/** The `rank` of a: how many of the edges, which must not decrease, are at or below it. */
OclImaging_EXPORT Formula
RankAmong(const std::vector<double> & edges);

/** Joins pairs of landmarks by straight lines, as HistogramMatchingImageFilter does. The first line goes on downwards,
 * and all from the last landmark up is mapped to its partner. */
OclImaging_EXPORT Formula
MapPiecewise(const std::vector<double> & from, const std::vector<double> & to);
} // namespace itk::ocl

#endif
