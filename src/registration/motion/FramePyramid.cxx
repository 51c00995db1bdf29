// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/motion/FramePyramid.h"

#include "detail/itkOclConvolveOps.h"
#include "runtime/Device.h"
#include "runtime/Errors.h"

#include <algorithm>
#include <cmath>

namespace itk::ocl::motion
{
namespace
{
constexpr unsigned int TimeAxis = 3;

/** In pixels. It takes enough noise and detail that linear interpolation favours no position. */
constexpr double FinestSigma = 0.8;
constexpr double HalvingSigma = 1;

/** 2 for the axes to halve next: the finest of those that are long enough. */
Coordinates
ChooseSteps(const Grid & grid, unsigned int dimension)
{
  const std::int64_t leastToHalve = dimension == 2 ? 48 : 20;
  const Coordinates  spacing = reg::LengthsOfColumns(grid.indexToPoint);
  double             finest = HUGE_VAL;
  for (unsigned int axis = 0; axis < dimension; ++axis)
  {
    finest = grid.region.size[axis] >= leastToHalve ? std::min(finest, spacing[axis]) : finest;
  }
  Coordinates steps{ 1, 1, 1, 1 };
  for (unsigned int axis = 0; axis < dimension; ++axis)
  {
    steps[axis] = grid.region.size[axis] >= leastToHalve && spacing[axis] <= 1.5 * finest ? 2 : 1;
  }
  return steps;
}

AxisKernel
GaussianAlong(unsigned int axis, double sigma, std::int64_t step)
{
  AxisKernel kernel = GaussianKernel(axis, sigma * sigma, 0.01, 9);
  kernel.step = step;
  return kernel;
}

Volume
Filter(Job & job, RegistrationImage frames, const Extent & frameSize, const std::vector<AxisKernel> & kernels)
{
  Region region{ {}, frameSize };
  region.size[TimeAxis] = frames.grid.region.size[TimeAxis];
  return reg::ImageCache(job).Make(frames, Convolve(frames.GetLayout(), frames.GetLayout().With(region), kernels));
}
} // namespace

std::vector<FrameLevel>
MakeFramePyramid(Job & job, const Series & series, std::int64_t first, std::int64_t count, std::size_t mostLevels)
{
  RegistrationImage frames{
    ScalarType::Float32, TimeAxis + 1, series.grid, series.pixels + first * series.grid.region.PixelCount()
  };
  frames.grid.region.size[TimeAxis] = count;
  std::vector<AxisKernel> kernels;
  for (unsigned int axis = 0; axis < series.dimension; ++axis)
  {
    kernels.push_back(GaussianAlong(axis, FinestSigma, 1));
  }
  std::vector<FrameLevel> levels{ { series.grid, Filter(job, frames, series.grid.region.size, kernels) } };

  while (levels.size() < mostLevels)
  {
    const FrameLevel  finer = levels.back();
    const Coordinates steps = ChooseSteps(finer.grid, series.dimension);
    Extent            size = finer.grid.region.size;
    kernels.clear();
    for (unsigned int axis = 0; axis < series.dimension; ++axis)
    {
      if (steps[axis] > 1)
      {
        size[axis] = (size[axis] + 1) / 2;
        kernels.push_back(GaussianAlong(axis, HalvingSigma, 2));
      }
    }
    if (kernels.empty())
    {
      break;
    }
    const Source source = reg::SourceOf(job, finer.frames);
    frames = { ScalarType::Float32, TimeAxis + 1,     { finer.frames.region, {}, {} }, nullptr,
               source.findOnDevice, source.findOnHost };
    levels.push_back({ reg::SubGrid(finer.grid, size, steps, {}), Filter(job, frames, size, kernels) });
  }
  return levels;
}

std::int64_t
CountFramesThatFit(const Job & job, const Series & series)
{
  // A frame, its smoothed copy, one between and its coarser levels; and then the samples, the sums and the shifts.
  const std::uint64_t frameBytes = sizeof(float) * series.grid.region.PixelCount();
  const std::uint64_t eachBytes = 4 * frameBytes + (16 << 10);
  const std::uint64_t sharedBytes = 2 * frameBytes + std::min<std::uint64_t>(12 * frameBytes, 4 << 20);
  const std::uint64_t budget = job.GetDevice().pool.GetBudget();
  const std::uint64_t largest = job.GetDeviceInfo().LargestAllocationBytes;
  if (budget < sharedBytes + eachBytes || largest < 2 * frameBytes)
  {
    job.RefuseForMemory("one frame needs " + FormatBytes(sharedBytes + eachBytes) +
                        " of device memory, but the budget is " + FormatBytes(budget) + " and the largest buffer " +
                        FormatBytes(largest) + ". Raise ITK_OCL_MEMORY_LIMIT, or shrink the frames.");
  }
  // No launch then reads more than a display's watchdog allows.
  constexpr std::uint64_t mostBytes = 1 << 30;
  return std::max<std::uint64_t>(
    std::min((budget - sharedBytes) / eachBytes, std::min(largest, mostBytes) / frameBytes), 1);
}
} // namespace itk::ocl::motion
