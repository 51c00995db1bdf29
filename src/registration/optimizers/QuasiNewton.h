// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_optimizers_QuasiNewton_h
#define OclImaging_registration_optimizers_QuasiNewton_h

#include "OclImagingExport.h"
#include "registration/Optimizer.h"
#include "registration/optimizers/LineSearch.h"

namespace itk::ocl::reg
{
struct QuasiNewtonOptions
{
  static constexpr int LongestMemory = 1000;

  int iterations{ 100 };
  /** How many steps approximate the Hessian. */
  int memory{ 5 };
  /** It stops below this length of the gradient, relative to that of the parameters if that is above 1. */
  double leastGradient{ 1e-6 };
  /** Whether it stops when a line search ends without meeting the Wolfe conditions. */
  bool       needsWolfe{ true };
  bool       usesNewSamples{};
  LineSearch search{};
};

/** Limited-memory BFGS (Nocedal, 1980). */
OclImaging_EXPORT Optimizer
QuasiNewton(const QuasiNewtonOptions & options);
} // namespace itk::ocl::reg

#endif
