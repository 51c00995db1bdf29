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

Pass
Reduce(const Layout & smoothed, const Layout & level, const Reduction & reduction)
{
  return reduction.shrinkOffset ? GatherPass(level, { reduction.factors, *reduction.shrinkOffset })
                                : Resample(smoothed, level, reduction.mapping, {});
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

Passes
MakeDiscreteLevel(const Layout &      source,
                  const Layout &      level,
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

  Passes passes = CastUnlessLossless(source, level.type);
  Append(passes, Convolve(source, decimation ? level : source.With(level.type), kernels));
  if (!decimation)
  {
    passes.push_back(Reduce(passes.back().output, level, reduction));
  }
  return passes;
}

Passes
MakeRecursiveLevel(const Layout &    source,
                   const Layout &    level,
                   const Sigmas &    sigmas,
                   std::size_t       maximumLocalBytes,
                   const Reduction & reduction)
{
  if (sigmas == Sigmas{} && reduction.factors == Lattice().step)
  {
    Pass cast = GatherPass(level);
    cast.onlyCopies =
      source.type == level.type && source.components == level.components && source.region == level.region;
    return { cast };
  }
  if (sigmas == Sigmas{})
  {
    return { Reduce(source, level, reduction) };
  }
  if (const std::optional<Decimation> decimation = AsDecimation(source, level, reduction))
  {
    return SmoothRecursively(source, level, sigmas, maximumLocalBytes, *decimation);
  }
  Passes passes = SmoothRecursively(source, source.With(level.type), sigmas, maximumLocalBytes);
  passes.push_back(Reduce(passes.back().output, level, reduction));
  return passes;
}
} // namespace itk::ocl
