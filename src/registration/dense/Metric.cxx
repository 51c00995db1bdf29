// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/dense/Metric.h"

#include "KernelSources.h"
#include "registration/dense/Metrics.h"

namespace itk::ocl::dense
{
std::unique_ptr<Metric>
Metric::Create(OclDenseMetric kind, const ImagePair & images, const Region & largest)
{
  constexpr std::array makers{ MakeLocalCorrelation, MakeMeanSquares, MakeMutualInformation, MakeMind };
  return makers.at(static_cast<std::size_t>(kind))(images, largest);
}

Metric::Metric(const ImagePair & images, const Region & largest)
  : m_Images(images)
  , m_Warped(images.bench.Allocate(largest))
  , m_Weights(images.bench.Allocate(largest, 1, ScalarType::UInt8))
  , m_Warp(images.bench.MakeKernel({ kernels::Forces }, "Warp"))
{}

void
Metric::StartLevel(const MetricInputs & inputs)
{
  m_Inputs = inputs;
}

void
Metric::ComputeForces()
{
  for (const ChannelPair & channels : m_Images.channels)
  {
    this->Warp(channels, m_Inputs.field);
    this->AddForces(channels, &channels != &m_Images.channels.front());
  }
}

void
Metric::Warp(const ChannelPair & channels, const Volume & field)
{
  const Level & fixed = *m_Inputs.fixed;
  const Level & moving = *m_Inputs.moving;
  Launch(m_Warp,
         fixed.GetSize(),
         IfAny{ field },
         IfAny{ fixed.mask },
         ToInt4(fixed.GetSize()),
         moving.channels[channels.moving],
         IfAny{ moving.mask },
         ToInt4(moving.GetSize()),
         ToFloat16(m_Inputs.toMoving),
         m_Warped,
         m_Weights);
}
} // namespace itk::ocl::dense
