// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_ops_RecursiveCoefficients_h
#define OclImaging_ops_RecursiveCoefficients_h

#include "detail/itkOclRecursiveOps.h"

#include <complex>

namespace itk::ocl
{
using ComplexPair = std::array<std::complex<double>, 2>;

/** A recursive Gaussian in the form that Recursive.cl runs. For each pole p, a forward state follows
 * f[n] = p f[n-1] + x[n-1] - x[n], and a backward state b likewise. The result is
 * directGain x[n] + Re sum(forwardGain f[n] + backwardGain b[n]). */
struct RecursiveCoefficients
{
  explicit RecursiveCoefficients(const RecursiveGaussian & gaussian);

  ComplexPair
  PolesToThe(double exponent) const;

  ComplexPair logPoles;
  ComplexPair forwardGains;
  ComplexPair backwardGains;
  double      directGain{};
};
} // namespace itk::ocl

#endif
