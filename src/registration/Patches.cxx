// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/Patches.h"

#include <algorithm>
#include <cmath>

namespace itk::ocl::reg
{
namespace
{
/** As in InterpolateWithGradient(), whose order 0 takes central differences. */
int
CountTaps(const LevelImagePlan & plan)
{
  return plan.splineOrder == 0 ? 3 : static_cast<int>(plan.splineOrder) + 1;
}

std::int64_t
LengthOfPatch(const LevelImagePlan & plan)
{
  const int taps = CountTaps(plan);
  return PatchHeaderLength + taps * taps * (plan.image->dimension == 3 ? taps : 1);
}

std::int64_t
Mirror(std::int64_t index, std::int64_t last)
{
  index = std::abs(index);
  index = index > 2 * last ? index % std::max<std::int64_t>(2 * last, 1) : index;
  return std::min(index, 2 * last - index);
}
} // namespace

Patches::Patches(const Launcher & launcher, const LevelImage & image, const LevelImagePlan & plan, int mostSamples)
  : m_Job(launcher.GetJob())
  , m_Image(image)
  , m_Dimension(plan.image->dimension)
  , m_Taps(CountTaps(plan))
  , m_Length(LengthOfPatch(plan))
  , m_Volume(launcher.Allocate(ScalarType::Float32, m_Length * mostSamples))
  , m_Values(m_Length * mostSamples)
{}

std::uint64_t
Patches::CountBytes(const LevelImagePlan & plan, int mostSamples)
{
  return sizeof(float) * LengthOfPatch(plan) * mostSamples;
}

void
Patches::Gather(const cl_float4 & index, float * patch) const
{
  const Extent &                                                  size = m_Image.grid.region.size;
  std::array<std::array<std::int64_t, HighestSplineOrder + 1>, 3> offsets{};
  std::int64_t                                                    stride = 1;
  for (unsigned int axis = 0; axis < m_Dimension; stride *= size[axis++])
  {
    // No kernel reads the patch of a sample that is so far outside, or NaN.
    if (!(index.s[axis] > -1 && index.s[axis] < static_cast<float>(size[axis])))
    {
      return;
    }
    patch[axis] = std::floor(index.s[axis] - 0.5F * static_cast<float>(m_Taps - 2));
    for (int tap = 0; tap < m_Taps; ++tap)
    {
      offsets[axis][tap] = Mirror(static_cast<std::int64_t>(patch[axis]) + tap, size[axis] - 1) * stride;
    }
  }

  float * value = patch + PatchHeaderLength;
  for (int z = 0; z < (m_Dimension == 3 ? m_Taps : 1); ++z)
  {
    for (int y = 0; y < m_Taps; ++y)
    {
      const float * const line = m_Image.hostPixels.get() + offsets[2][z] + offsets[1][y];
      value = std::transform(
        offsets[0].begin(), offsets[0].begin() + m_Taps, value, [line](std::int64_t x) { return line[x]; });
    }
  }
}

void
Patches::Send(const std::vector<PointPair> & places, cl_float4 PointPair::*side)
{
  for (std::size_t sample = 0; sample < places.size(); ++sample)
  {
    this->Gather(places[sample].*side, &m_Values[sample * m_Length]);
  }
  Volume used = m_Volume;
  used.region.size[0] = static_cast<std::int64_t>(places.size()) * m_Length;
  m_Job.UploadBlock(used, m_Values.data(), used);
}
} // namespace itk::ocl::reg
