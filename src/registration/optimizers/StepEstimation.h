// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_optimizers_StepEstimation_h
#define OclImaging_registration_optimizers_StepEstimation_h

#include "registration/Optimizer.h"

namespace itk::ocl::reg
{
/** How to find gains with which the first steps move no point much further than a given length. */
struct StepEstimationOptions
{
  enum class Method : std::uint8_t
  {
    /** Klein et al., "Adaptive stochastic gradient descent optimisation for image registration", 2009. */
    GainAndSigmoid,
    GainAlone,
    /** Qiao et al., "Fast automatic step size estimation for gradient descent optimization of image registration",
     * 2016. */
    Displacements
  };

  static constexpr int MostGradients = 128;
  static constexpr int MostPoints = 1 << 28;

  Method method{ Method::GainAndSigmoid };

  /** Physical. By default it is the ratio times the mean of both images' spacings within a slice. */
  std::optional<double> stepLength{};
  double                stepLengthRatio{ 1 };

  /** How many gradients are measured near the parameters. With 0, the method decides. */
  int gradientCount{};
  /** At how many points the Jacobian is found. By default, as many as there are parameters, and at least 1000. */
  std::optional<int> jacobianCount{};
  /** How many samples make a gradient that counts as exact. */
  int    exactSampleCount{ 100'000 };
  double sigmoidScaleFactor{ 0.1 };

  /** For the method of displacements. Their bound is the 95th percentile, or else the mean plus two deviations. */
  bool usesPercentile{};
  bool compensatesNoise{ true };
};

void
RequireUsable(const StepEstimationOptions & options);

/** The estimation takes so many vectors of parameters, and these bytes. */
constexpr int StepEstimationVectors = 4;
std::uint64_t
CountBytes(const StepEstimationOptions & options, std::int64_t parameterCount, std::int64_t pixelCount);

/** Keeps the offset. With new samples for each iteration, their noise counts. */
Gains
EstimateGains(const StepEstimationOptions & options,
              Cost &                        cost,
              const Monitor &               monitor,
              double                        offset,
              bool                          usesNewSamples);
} // namespace itk::ocl::reg

#endif
