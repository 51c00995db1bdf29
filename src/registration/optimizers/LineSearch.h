// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_optimizers_LineSearch_h
#define OclImaging_registration_optimizers_LineSearch_h

#include <functional>

namespace itk::ocl::reg
{
/** The cost at a step along a line, and its slope there. Where the cost does not exist, the value is NaN. */
struct LinePoint
{
  double step{};
  double value{};
  double slope{};
};

/** Looks for a step that meets the strong Wolfe conditions, by bracketing and cubic interpolation (Nocedal and Wright,
 * "Numerical Optimization", chapter 3). */
struct LineSearch
{
  double firstStep{ 1 };
  double valueTolerance{ 1e-4 };
  double slopeTolerance{ 0.9 };
  int    mostTrials{ 20 };

  struct Result
  {
    LinePoint best;
    bool      meetsConditions{};
  };

  /** The start's slope must be negative. The best point is the start if no other is low enough. */
  Result
  Run(const LinePoint & start, const std::function<LinePoint(double step)> & evaluate) const;
};
} // namespace itk::ocl::reg

#endif
