// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "itkOclPyramidOps.h"

#include "itkOclConvolveOps.h"

#include <algorithm>
#include <numeric>

namespace itk::ocl
{
namespace
{
/** The stock pyramids leave DiscreteGaussianImageFilter's width at its default. */
constexpr unsigned int MaximumKernelWidth = 32;

/** The reduction as a choice of pixels along each axis, where that gives the stock result. */
std::optional<Decimation>
AsDecimation(const Layout & source, const Layout & level, const Reduction & reduction)
{
  Decimation decimation{ { reduction.factors, reduction.shrinkOffset.value_or(Extent{}) }, {} };
  Extent     beyond{};
  for (unsigned int axis = 0; axis < source.dimension && !reduction.shrinkOffset; ++axis)
  {
    decimation.lattice.offset[axis] = (reduction.factors[axis] - 1) / 2;
    decimation.isMidway[axis] = reduction.factors[axis] % 2 == 0;
    beyond[axis] = decimation.isMidway[axis] ? 1 : 0;
  }

  Region span = decimation.lattice.SpanOf(level.region);
  std::transform(span.size.begin(), span.size.end(), beyond.begin(), span.size.begin(), std::plus<>());
  // An integer level averages pixels that were truncated first. At the border, the resampler's rules apply.
  const bool truncatesFirst = !IsFloating(level.type) && beyond != Extent{};
  return truncatesFirst || !source.region.Contains(span) ? std::nullopt : std::optional(decimation);
}

void
Reduce(Job & job, const Volume & smoothed, const Volume & level, const Reduction & reduction)
{
  if (reduction.shrinkOffset)
  {
    Gather(job, smoothed, level, { reduction.factors, *reduction.shrinkOffset });
  }
  else
  {
    Resample(job, smoothed, level, reduction.mapping, {});
  }
}

/** The general route: smooths the whole source into the level's type, then reduces it. */
template <typename TSmooth>
void
SmoothThenReduce(Job &             job,
                 const Volume &    source,
                 const Volume &    level,
                 const Reduction & reduction,
                 const TSmooth &   smooth)
{
  Job::Steps   steps(job, 2);
  const Volume smoothed = job.Allocate(source.With(level.type));
  smooth(smoothed);
  steps.Next();
  Reduce(job, smoothed, level, reduction);
}

void
Decimate(AxisKernel & kernel, const Decimation & decimation)
{
  kernel.step = decimation.lattice.step[kernel.axis];
  kernel.offset += decimation.lattice.offset[kernel.axis];
  if (decimation.isMidway[kernel.axis])
  {
    kernel.weights.push_back(0);
    std::adjacent_difference(kernel.weights.begin(),
                             kernel.weights.end(),
                             kernel.weights.begin(),
                             [](double a, double b) { return (a + b) / 2; });
    kernel.weights.front() /= 2;
  }
}
} // namespace

Coordinates
PyramidVariances(const Extent & factors)
{
  Coordinates variances{};
  std::transform(factors.begin(), factors.end(), variances.begin(), [](double factor) { return factor * factor / 4; });
  return variances;
}

void
MakeDiscreteLevel(Job &               job,
                  const Volume &      source,
                  const Volume &      level,
                  const Coordinates & variances,
                  double              maximumError,
                  const Reduction &   reduction)
{
  const std::optional<Decimation> decimation = AsDecimation(source, level, reduction);
  std::vector<AxisKernel>         kernels;
  for (unsigned int axis = source.dimension; axis-- > 0;)
  {
    kernels.push_back(GaussianKernel(axis, variances[axis], maximumError, MaximumKernelWidth));
    if (decimation)
    {
      Decimate(kernels.back(), *decimation);
    }
  }

  if (decimation)
  {
    Convolve(job, source, level, kernels);
  }
  else
  {
    SmoothThenReduce(
      job, source, level, reduction, [&](const Volume & smoothed) { Convolve(job, source, smoothed, kernels); });
  }
}

void
MakeRecursiveLevel(Job &             job,
                   const Volume &    source,
                   const Volume &    level,
                   const Sigmas &    sigmas,
                   std::size_t       maximumLocalBytes,
                   const Reduction & reduction)
{
  if (sigmas == Sigmas{})
  {
    reduction.factors == Lattice().step ? Gather(job, source, level) : Reduce(job, source, level, reduction);
  }
  else if (const std::optional<Decimation> decimation = AsDecimation(source, level, reduction))
  {
    SmoothRecursively(job, source, level, sigmas, maximumLocalBytes, *decimation);
  }
  else
  {
    SmoothThenReduce(job, source, level, reduction, [&](const Volume & smoothed) {
      SmoothRecursively(job, source, smoothed, sigmas, maximumLocalBytes);
    });
  }
}
} // namespace itk::ocl
