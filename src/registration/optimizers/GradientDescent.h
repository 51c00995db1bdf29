// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_optimizers_GradientDescent_h
#define OclImaging_registration_optimizers_GradientDescent_h

#include "OclImagingExport.h"
#include "registration/optimizers/StepEstimation.h"

namespace itk::ocl::reg
{
struct DescentOptions
{
  int   iterations{ 500 };
  bool  usesNewSamples{ true }; ///< For each iteration.
  Gains gains{};
};

/** The time is the number of the iteration. */
OclImaging_EXPORT Optimizer
StandardDescent(const DescentOptions & options);

struct AdaptiveDescentOptions : DescentOptions
{
  enum class Time : std::uint8_t
  {
    Adaptive,
    Steady, ///< It grows by the sigmoid's middle.
    Constant
  };

  Time   time{ Time::Adaptive };
  double initialTime{};
  /** With new random samples, the result is the mean of this last share of the iterates, which has less of their noise
   * (Polyak, 1990). */
  double averagedShare{};
  /** With it, only the offset of the given gains counts. */
  std::optional<StepEstimationOptions> estimation{ std::in_place };
};

/** Adaptive stochastic gradient descent (Klein et al., 2009). */
OclImaging_EXPORT Optimizer
AdaptiveDescent(const AdaptiveDescentOptions & options);
} // namespace itk::ocl::reg

#endif
