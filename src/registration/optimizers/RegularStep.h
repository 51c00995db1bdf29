// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_optimizers_RegularStep_h
#define OclImaging_registration_optimizers_RegularStep_h

#include "OclImagingExport.h"
#include "registration/Optimizer.h"

namespace itk::ocl::reg
{
struct RegularStepOptions
{
  int    iterations{ 500 };
  double firstStep{ 1 };
  double relaxation{ 0.5 }; ///< The step's factor whenever the gradient reverses.
  /** Below either of these, it stops. */
  double leastStep{ 0.01 };
  double leastGradient{ 1e-8 };
};

/** Steps of a set length against the gradient. The samples stay the same throughout the level. */
OclImaging_EXPORT Optimizer
RegularStepDescent(const RegularStepOptions & options);
} // namespace itk::ocl::reg

#endif
