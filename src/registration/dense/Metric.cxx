// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/dense/Metric.h"

#include "KernelSources.h"
#include "mapping/Bounds.h"
#include "registration/dense/Metrics.h"

namespace itk::ocl::dense
{
std::unique_ptr<Metric>
Metric::Create(OclDenseMetric kind, const ImagePair & images, const Region & largest)
{
  constexpr std::array makers{ MakeLocalCorrelation, MakeMeanSquares, MakeMutualInformation, MakeMind };
  return makers.at(static_cast<std::size_t>(kind))(images, largest);
}

bool
Metric::ReadsReach(OclDenseMetric kind)
{
  return kind == OclDenseMetric::Mind;
}

std::int64_t
Metric::CountBytesPerVoxel(OclDenseMetric kind, std::size_t pairs)
{
  // The warped image and its weights, and then the descriptors or the fixed image's squares.
  return 5 + (kind == OclDenseMetric::Mind               ? 16 * static_cast<std::int64_t>(pairs)
              : kind == OclDenseMetric::LocalCorrelation ? 4
                                                         : 0);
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
    this->Warp(channels);
    this->AddForces(channels, &channels != &m_Images.channels.front());
  }
}

void
Metric::Warp(const ChannelPair & channels)
{
  this->Warp(channels, m_Inputs.field, m_Inputs.fixed->mask, m_Inputs.fixed->grid.region);
}

void
Metric::WarpReach(const ChannelPair & channels)
{
  this->Warp(channels, {}, {}, m_Inputs.reach);
}

void
Metric::Warp(const ChannelPair & channels, const Volume & field, const Volume & fixedMask, const Region & region)
{
  const Level & moving = *m_Inputs.moving;
  Affine        toMoving = m_Inputs.toMoving;
  toMoving.offset = toMoving(Bounds::Of(region).low);
  Launch(m_Warp,
         region.size,
         IfAny{ field },
         IfAny{ fixedMask },
         ToInt4(region.size),
         moving.channels[channels.moving],
         IfAny{ moving.mask },
         ToInt4(moving.GetSize()),
         ToFloat16(toMoving),
         m_Warped,
         m_Weights);
}
} // namespace itk::ocl::dense
