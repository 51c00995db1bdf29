// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_optimizers_ItkOptimizers_h
#define OclImaging_registration_optimizers_ItkOptimizers_h

#include "OclImagingExport.h"
#include "registration/optimizers/GradientDescent.h"

#include <vector>

/** \file
 * ITK's own optimizers over the device's cost. But for the finite differences, each keeps its samples for a level. */

namespace itk::ocl::reg
{
/** For optimizers that try each parameter in turn, or keep a square matrix of them. */
constexpr std::int64_t MostParametersWithoutGradient = 5000;

/** Of searches along lines by Brent's method. */
struct DirectionSearchOptions
{
  int    iterations{ 100 };
  double firstStep{ 1 };
  /** A line's search ends when its step is this certain. */
  double stepTolerance{ 1e-4 };
  /** The level ends when an iteration gains less than this share of the value. */
  double valueTolerance{ 1e-5 };
  int    mostTrials{ 100 };
};

/** Powell's conjugate directions, which need no gradient. */
OclImaging_EXPORT Optimizer
PowellSearch(const DirectionSearchOptions & options);

/** With the directions of Polak and Ribiere, or of Fletcher and Reeves. */
OclImaging_EXPORT Optimizer
ConjugateGradient(const DirectionSearchOptions & options, bool isFletcherReeves = false);

struct SimplexOptions
{
  int    evaluations{ 500 };
  double valueTolerance{ 1e-8 };
  /** The first simplex's sides, in scaled parameters. Those left out are 1. Without any list, ITK chooses them. */
  std::optional<std::vector<double>> sides{};
};

/** Nelder and Mead's. */
OclImaging_EXPORT Optimizer
SimplexSearch(const SimplexOptions & options);

struct EvolutionOptions
{
  int generations{ 500 };

  /** The trials that count as one. With 0, it is 4 + 3 ln(n) for n parameters. */
  int populationSize{};

  /** The first standard deviation of the trials, in scaled parameters. */
  double radius{ 1 };

  /** The level ends when the root of the sum of the variances falls below this. */
  double leastRadius{ 1e-8 };
};

/** The (1+1) evolution strategy of Styner et al. (2000), which adapts the covariance of its trials. */
OclImaging_EXPORT Optimizer
EvolutionSearch(const EvolutionOptions & options);

/** Evenly spaced values of one parameter. */
struct SearchRange
{
  int    parameter{};
  double least{};
  double most{};
  double step{ 1 };
};

/** Tries every combination of the ranges, which must be of different parameters, and ends at the best. */
OclImaging_EXPORT Optimizer
FullSearch(const std::vector<SearchRange> & ranges);

/** A standard descent along central differences, whose steps at iteration k are c / (k + 1)^gamma. */
OclImaging_EXPORT Optimizer
FiniteDifferenceDescent(const DescentOptions & options, double c, double gamma);
} // namespace itk::ocl::reg

#endif
