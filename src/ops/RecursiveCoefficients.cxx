// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "ops/RecursiveCoefficients.h"

namespace itk::ocl
{
namespace
{
using Complex = std::complex<double>;

// ITK's fit of the Gaussian and its two derivatives by damped waves: h(n) = Re sum(amplitude exp(n rate / sigma))
// for n >= 0. ITK multiplies them out into one polynomial, whose roots lose precision where they coincide.
constexpr ComplexPair                Rates{ Complex(-1.3932, 0.6681), Complex(-1.3732, 2.0787) };
constexpr std::array<ComplexPair, 3> Amplitudes{ ComplexPair{ Complex(1.3530, -1.8151), Complex(-0.3531, -0.0902) },
                                                 ComplexPair{ Complex(-0.6724, 3.4327), Complex(0.6724, -0.6100) },
                                                 ComplexPair{ Complex(-1.3563, -5.2318), Complex(0.3446, 2.2355) } };

/** The response, mirrored or negated for n < 0, to 1, n or n^2 / 2 at n = 0. */
double
ResponseToPower(unsigned int power, const ComplexPair & amplitudes, const ComplexPair & poles)
{
  double response = 0;
  for (std::size_t k = 0; k < poles.size(); ++k)
  {
    const Complex                p = poles[k];
    const Complex                gap = 1.0 - p;
    const std::array<Complex, 3> series{ (1.0 + p) / gap, -2.0 * p / (gap * gap), p * (1.0 + p) / (gap * gap * gap) };
    response += (amplitudes[k] * series.at(power)).real();
  }
  return response;
}
} // namespace

RecursiveCoefficients::RecursiveCoefficients(const RecursiveGaussian & gaussian)
  : logPoles{ Rates[0] / gaussian.sigma, Rates[1] / gaussian.sigma }
  , directGain(gaussian.order == 0 ? gaussian.scale : 0)
{
  const ComplexPair poles = this->PolesToThe(1);
  ComplexPair       amplitudes = Amplitudes.at(gaussian.order);
  if (gaussian.order == 2)
  {
    // A share of the Gaussian itself cancels the response to a constant.
    const double share = ResponseToPower(0, amplitudes, poles) / ResponseToPower(0, Amplitudes[0], poles);
    amplitudes = { amplitudes[0] - share * Amplitudes[0][0], amplitudes[1] - share * Amplitudes[0][1] };
  }

  const double normalization = gaussian.scale / ResponseToPower(gaussian.order, amplitudes, poles);
  for (std::size_t k = 0; k < poles.size(); ++k)
  {
    forwardGains[k] = normalization * amplitudes[k] * poles[k] / (1.0 - poles[k]);
    backwardGains[k] = gaussian.order == 1 ? -forwardGains[k] : forwardGains[k];
  }
}

ComplexPair
RecursiveCoefficients::PolesToThe(double exponent) const
{
  return { std::exp(exponent * logPoles[0]), std::exp(exponent * logPoles[1]) };
}
} // namespace itk::ocl
