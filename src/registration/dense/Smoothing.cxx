// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/dense/Smoothing.h"

#include "KernelSources.h"
#include "registration/Inputs.h"

#include <algorithm>
#include <numeric>

namespace itk::ocl::dense
{
namespace
{
/** There are few, because each is a program to compile. */
int
ChooseRadius(double sigma)
{
  return sigma <= 0.9 ? 2 : sigma <= 2.1 ? 5 : 7;
}
} // namespace

Coordinates
UnitsPerVoxel(const Level & level)
{
  Coordinates units = reg::LengthsOfColumns(level.grid.indexToPoint);
  for (double & length : units)
  {
    length = length > 0 ? length / level.unit : 1;
  }
  return units;
}

Smoothing::Smoothing(const Workbench & bench, Shape shape, double widest, std::initializer_list<const char *> sources)
  : m_Bench(bench)
  , m_Shape(shape)
  , m_Radius(shape == Shape::Box ? static_cast<int>(widest) : ChooseRadius(widest))
  , m_Source(std::accumulate(sources.begin(), sources.end(), std::string(kernels::Smooth)))
  , m_SmoothPlanes(this->MakeKernel("SmoothPlanes"))
{}

Kernel
Smoothing::MakeKernel(const std::string & name) const
{
  return m_Bench.MakeKernel({ m_Source.c_str() }, name, Defines().Set("RADIUS", m_Radius));
}

void
Smoothing::StartLevel(const Level & level, double width)
{
  m_Size = level.GetSize();
  // Long runs read less twice, but a GPU needs many items.
  const OclDeviceInfo & device = m_Bench.GetJob().GetDeviceInfo();
  const std::int64_t    items = std::int64_t{ device.ComputeUnits } * (device.IsGpu ? 1024 : 256);
  m_Run = std::clamp<std::int64_t>(level.grid.region.PixelCount() / items, 1, 32);

  const Coordinates units = UnitsPerVoxel(level);
  for (unsigned int axis = 0; axis < 3; ++axis)
  {
    Weights & weights = m_Weights[axis] = { 1 };
    double    total = 1;
    // A narrow Gaussian's samples have too little variance, so three taps then take its place.
    const double sigma = width / units[axis];
    const double beside = sigma * sigma / 2;
    for (int tap = 1; tap <= m_Radius; ++tap)
    {
      const double weight = m_Shape == Shape::Box
                              ? std::clamp(std::max((width + 0.5) / units[axis], 1.5) + 0.5 - tap, 0.0, 1.0)
                            : beside < 0.17 ? (tap == 1 ? beside / (1 - 2 * beside) : 0)
                                            : std::exp(-0.5 * tap * tap / (sigma * sigma));
      weights[tap] = static_cast<float>(weight);
      total += 2 * weight;
    }
    std::transform(weights.begin(), weights.end(), weights.begin(), [=](float weight) { return weight / total; });
  }
}

void
Smoothing::SmoothPlanes(const Volume & input, const Volume & output)
{
  this->LaunchOverPlanes(m_SmoothPlanes, input, output);
}
} // namespace itk::ocl::dense
