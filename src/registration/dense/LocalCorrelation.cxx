// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "KernelSources.h"
#include "registration/dense/Metrics.h"
#include "registration/dense/Smoothing.h"

namespace itk::ocl::dense
{
namespace
{
constexpr double WindowRadius = 3;
/** Windows whose two variances have a much smaller product are taken for flat. */
constexpr float LeastVarianceProduct = 1e-6F;

class LocalCorrelation : public Metric
{
public:
  LocalCorrelation(const ImagePair & images, const Region & largest)
    : Metric(images, largest)
    , m_FixedSquares(images.bench.Allocate(largest))
    , m_Window(images.bench, Smoothing::Shape::Box, WindowRadius, { kernels::Forces, kernels::CorrelationForce })
    , m_AveragePlanes(m_Window.MakeKernel("AveragePlanes"))
    , m_FitWindows(m_Window.MakeKernel("FitWindows"))
    , m_AddForce(m_Window.MakeKernel("AddCorrelationForce"))
  {}

  void
  StartLevel(const MetricInputs & inputs) override
  {
    Metric::StartLevel(inputs);
    m_Window.StartLevel(*inputs.fixed, WindowRadius);
  }

private:
  void
  AddForces(const ChannelPair & channels, cl_int adds) override
  {
    const Volume & fixed = m_Inputs.fixed->channels[channels.fixed];
    const Volume & means = m_Inputs.scratch;
    const Volume & coefficients = m_Inputs.otherScratch;
    m_Window.LaunchOverPlanes(m_AveragePlanes, fixed, m_Warped, means, m_FixedSquares);
    m_Window.LaunchAlongZ(m_FitWindows, means, m_FixedSquares, m_Weights, coefficients, LeastVarianceProduct);
    m_Window.SmoothPlanes(coefficients, means);
    m_Window.LaunchAlongZ(m_AddForce, means, fixed, m_Warped, m_Weights, channels.weight, adds, m_Inputs.forces);
  }

  Volume    m_FixedSquares;
  Smoothing m_Window;
  Kernel    m_AveragePlanes;
  Kernel    m_FitWindows;
  Kernel    m_AddForce;
};
} // namespace

std::unique_ptr<Metric>
MakeLocalCorrelation(const ImagePair & images, const Region & largest)
{
  return std::make_unique<LocalCorrelation>(images, largest);
}
} // namespace itk::ocl::dense
