// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/series/FrameParameters.h"

#include "KernelSources.h"

namespace itk::ocl::reg
{
Volume
SendFrameWeights(const Launcher & launcher, const TransformModel::Shape & shape, int frameCount)
{
  std::vector<FrameWeights> frames(frameCount);
  for (int frame = 0; frame < frameCount; ++frame)
  {
    int tap = 0;
    for (const auto & [node, weight] : shape.time.value_or(TimeNodes()).Weigh(frame))
    {
      frames[frame].nodes[tap] = node;
      frames[frame].weights[tap++] = weight;
    }
  }
  return launcher.Send(frames);
}

FrameParameters::FrameParameters(const Launcher &              launcher,
                                 const TransformModel::Shape & shape,
                                 int                           frameCount,
                                 const Volume &                parameters)
  : m_Launcher(launcher)
  , m_Layout{ frameCount, shape.CountTimeNodes(), static_cast<int>(shape.CountFrameValues() / 4) }
  , m_Weights(SendFrameWeights(launcher, shape, frameCount))
  , m_Values(parameters)
  , m_Sums(launcher.Zeros(ScalarType::Int64, frameCount * shape.CountFrameValues()))
  , m_Gather(launcher.MakeKernel(kernels::FrameParameters, "GatherFrames"))
{
  if (shape.time && shape.time->order > 0)
  {
    m_Values = launcher.Allocate(ScalarType::Float32, frameCount * shape.CountFrameValues());
    m_Interpolate.emplace(launcher.MakeKernel(kernels::FrameParameters, "InterpolateFrames"));
    m_Interpolate->SetArguments(m_Layout, m_Weights, parameters, m_Values);
  }
}

std::uint64_t
FrameParameters::CountBytes(const TransformModel::Shape & shape, int frameCount)
{
  return frameCount * (2 * sizeof(FrameWeights) + (sizeof(cl_float) + sizeof(cl_long)) * shape.CountFrameValues());
}

void
FrameParameters::Interpolate()
{
  if (m_Interpolate)
  {
    m_Launcher.Launch(*m_Interpolate, m_Launcher.GroupsFor(std::int64_t{ m_Layout.frameCount } * m_Layout.quadCount));
  }
}

void
FrameParameters::Gather(const Volume & sums, int term, bool subtractsMean)
{
  m_Gather.SetArguments(m_Layout, m_Weights, m_Sums, term, cl_int{ subtractsMean }, sums);
  m_Launcher.Launch(m_Gather, m_Launcher.GroupsFor(m_Layout.quadCount));
}
} // namespace itk::ocl::reg
