// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_StepEstimation_h
#define OclImaging_registration_StepEstimation_h

#include "registration/Optimizer.h"

namespace itk::ocl::reg
{
/** The constants of GradientDescent.cl, with elastix's defaults. */
struct Gains
{
  double a{ 400 };
  double offset{ 20 }; ///< A.
  double alpha{ 0.602 };
  double sigmoidMin{ -0.8 };
  double sigmoidMax{ 1 };
  double sigmoidScale{ 1e-8 };
};

/** Finds gains with which the first steps move no point much further than a given length.
 *
 * The methods are those of Klein et al., "Adaptive stochastic gradient descent optimisation for image registration",
 * 2009, and Qiao et al., "Fast automatic step size estimation for gradient descent optimization of image
 * registration", 2016. */
class StepEstimation
{
public:
  static constexpr int Vectors = 4;

  StepEstimation(const Options & options, const Inputs & inputs, const TransformModel::Shape & shape);

  std::uint64_t
  CountBytes() const;

  /** Keeps the offset. With drawsAnew, the noise of the samples counts. */
  Gains
  Estimate(Cost & cost, const Monitor & monitor, double offset, bool drawsAnew) const;

private:
  /** Mean squared lengths near the parameters: of the exact gradient, and of the sampled one's error. */
  struct Spread
  {
    double signal{};
    double noise{};

    double
    GetSignalShare() const
    {
      return signal > 0 ? signal / (signal + noise) : 0;
    }
  };

  Spread
  MeasureSpread(Cost & cost, const Monitor & monitor, double sigma, int count, bool drawsAnew) const;
  double
  BoundOf(std::vector<float> lengths) const;

  std::string m_Method;
  bool        m_UsesPercentile;
  bool        m_CompensatesNoise;
  double      m_StepLength;
  int         m_GradientCount;
  int         m_JacobianCount;
  int         m_ExactSampleCount;
  double      m_SigmoidFactor;
};
} // namespace itk::ocl::reg

#endif
