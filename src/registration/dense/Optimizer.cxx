// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/dense/Optimizer.h"

#include "KernelSources.h"
#include "mapping/Bounds.h"

namespace itk::ocl::dense
{
Optimizer::Optimizer(const ImagePair & images, const Region & largest, double forceSigma)
  : m_Images(images)
  , m_ForceSigma(forceSigma)
  , m_Moments(images.bench.Allocate(largest, 4, ScalarType::UInt16))
  , m_Smoothing(images.bench, Smoothing::Shape::Gaussian, forceSigma, { kernels::Step })
  , m_TakeStep(m_Smoothing.MakeKernel("TakeStep"))
  , m_FindMisses(m_Smoothing.MakeKernel("FindLandmarkMisses"))
{}

void
Optimizer::StartLevel(const Level & level, const Affine & affine)
{
  m_Smoothing.StartLevel(level, m_ForceSigma);
  const Affine & toIndex = level.grid.pointToIndex;
  const Affine   movingToIndex = toIndex.After(InverseOf(affine, m_Images.bench.GetDimension()));
  // A landmark pulls within 8 units, so a tile needs few of them.
  const Region           near = level.grid.region.Padded({ 8, 8, 8, 0 });
  std::vector<cl_float4> landmarks;
  for (std::size_t number = 0; number < m_Images.fixedLandmarks.size(); ++number)
  {
    const Coordinates index = toIndex(m_Images.fixedLandmarks[number]);
    if (near.Contains(Bounds{ index, index }.PixelsOf(near.Padded({ 1, 1, 1, 0 }), 0)))
    {
      landmarks.push_back(ToFloat4(index));
      landmarks.push_back(ToFloat4(movingToIndex(m_Images.movingLandmarks[number])));
    }
  }
  m_LandmarkCount = static_cast<cl_int>(landmarks.size() / 2);
  m_Landmarks = m_Images.bench.Send(landmarks);
  m_Misses = m_Images.bench.Send(landmarks);
}

void
Optimizer::Step(const MetricInputs & buffers, unsigned int iteration, double leastForce)
{
  if (m_LandmarkCount > 0)
  {
    Launch(m_FindMisses,
           { m_LandmarkCount, 1, 1, 1 },
           m_Landmarks,
           m_LandmarkCount,
           buffers.field,
           ToInt4(buffers.fixed->GetSize()),
           m_Misses);
  }
  // Shares that start at 1 leave the means without a bias towards 0.
  const auto shareOfNewest = [=](double decay) {
    return static_cast<float>((1 - decay) / (1 - std::pow(decay, iteration + 1)));
  };
  m_Smoothing.SmoothPlanes(buffers.forces, buffers.scratch);
  m_Smoothing.LaunchAlongZ(m_TakeStep,
                           buffers.scratch,
                           m_Moments,
                           cl_float2{ { shareOfNewest(0.5), shareOfNewest(0.99) } },
                           static_cast<float>(leastForce),
                           ToFloat4(UnitsPerVoxel(*buffers.fixed)),
                           IfAny{ m_Landmarks },
                           IfAny{ m_Misses },
                           m_LandmarkCount,
                           buffers.field,
                           buffers.otherScratch);
}
} // namespace itk::ocl::dense
