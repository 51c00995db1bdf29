// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "detail/itkOclPyramidOps.h"

#include "detail/itkOclNeighborhoodOps.h"
#include "ops/Decimate.h"

#include <algorithm>
#include <optional>

namespace itk::ocl
{
namespace
{
/** The stock pyramids leave DiscreteGaussianImageFilter's width at its default. */
constexpr unsigned int MaximumKernelWidth = 32;

/** The reduction as a choice of pixels along each axis, unless the resampler's rules for the border apply. */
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
  return source.region.Contains(span) ? std::optional(decimation) : std::nullopt;
}

/** An integer level averages pixels that were truncated first, so the averaging cannot join the smoothing. */
bool
TruncatesBeforeAveraging(const Layout & level, const Decimation & decimation)
{
  return !IsFloating(level.type) && decimation.isMidway != Decimation().isMidway;
}

Pass
Reduce(const Layout & smoothed, const Layout & level, const Reduction & reduction)
{
  return reduction.shrinkOffset ? GatherPass(level, { reduction.factors, *reduction.shrinkOffset })
                                : Resample(smoothed, level, reduction.mapping, {});
}

/** Three taps along each axis of a volume take one pass in place of three. An integer is truncated after each axis. */
std::optional<Passes>
SmoothInOnePass(const Layout & source, const Layout & level, const std::vector<AxisKernel> & kernels)
{
  const auto isNarrow = [](const AxisKernel & kernel) {
    return kernel.weights.size() == 3 && kernel.offset == -1 && kernel.step == 1;
  };
  if (source.dimension != 3 || source.components != 1 || level.type != ScalarType::Float32 ||
      !std::all_of(kernels.begin(), kernels.end(), isNarrow))
  {
    return std::nullopt;
  }
  std::vector<double> weights(27, 1);
  for (std::size_t tap = 0; tap < weights.size(); ++tap)
  {
    const std::array place{ tap % 3, tap / 3 % 3, tap / 9 };
    for (const AxisKernel & kernel : kernels)
    {
      weights[tap] *= kernel.weights[place.at(kernel.axis)];
    }
  }
  return Correlate(source, level, { 1, 1, 1, 0 }, weights, std::nullopt);
}

/** Makes passes that smooth the source into the given layout, and decimate as they go. */
using DecimatingSmoother = std::function<Passes(const Layout &, const Decimation &)>;

/** Smooths only the pixels that the level takes or averages, where that is possible and saves work. */
std::optional<Passes>
SmoothKeptPixels(const Layout &             source,
                 const Layout &             level,
                 const Reduction &          reduction,
                 const DecimatingSmoother & smooth)
{
  std::optional<Decimation> decimation = AsDecimation(source, level, reduction);
  if (decimation && !TruncatesBeforeAveraging(level, *decimation))
  {
    return smooth(level, *decimation);
  }
  if (!decimation || !FitsFloat(level.type) ||
      *std::max_element(reduction.factors.begin(), reduction.factors.end()) <= 2)
  {
    return std::nullopt;
  }

  Layout                  pairs = level;
  std::vector<AxisKernel> means;
  for (unsigned int axis = source.dimension; axis-- > 0;)
  {
    if (decimation->isMidway[axis])
    {
      pairs.region.index[axis] *= 2;
      pairs.region.size[axis] *= 2;
      means.push_back({ axis, { 0.5, 0.5 }, 0, 2 });
    }
  }
  decimation->keepsPairs = true;
  Passes passes = smooth(pairs, *decimation);
  // These means are exact in float.
  Append(passes, Convolve(pairs, level.With(ScalarType::Float32), means));
  passes.back().output.type = level.type;
  return passes;
}
} // namespace

Coordinates
PyramidVariances(const Extent & factors, bool smoothsUnshrunken)
{
  Coordinates variances{};
  std::transform(factors.begin(), factors.end(), variances.begin(), [=](std::int64_t factor) {
    const double sigma = PyramidSigma(factor, smoothsUnshrunken);
    return sigma * sigma;
  });
  return variances;
}

Passes
MakeDiscreteLevel(const Layout &      source,
                  const Layout &      level,
                  const Coordinates & variances,
                  double              maximumError,
                  const Reduction &   reduction)
{
  std::vector<AxisKernel> kernels;
  for (unsigned int axis = source.dimension; axis-- > 0;)
  {
    kernels.push_back(GaussianKernel(axis, variances[axis], maximumError, MaximumKernelWidth));
  }

  const auto smooth = [&](const Layout & kept, const Decimation & decimation) {
    std::vector<AxisKernel> decimating = kernels;
    for (AxisKernel & kernel : decimating)
    {
      kernel = Decimate(kernel, decimation);
    }
    return SmoothInOnePass(source, kept, decimating).value_or(Convolve(source, kept, decimating));
  };
  Passes passes = CastUnlessLossless(source, level.type);
  if (const std::optional<Passes> shortcut = SmoothKeptPixels(source, level, reduction, smooth))
  {
    Append(passes, *shortcut);
  }
  else
  {
    Append(passes, Convolve(source, source.With(level.type), kernels));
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
  const auto smooth = [&](const Layout & kept, const Decimation & decimation) {
    return SmoothRecursively(source, kept, sigmas, maximumLocalBytes, decimation);
  };
  if (const std::optional<Passes> shortcut = SmoothKeptPixels(source, level, reduction, smooth))
  {
    return *shortcut;
  }
  Passes passes = SmoothRecursively(source, source.With(level.type), sigmas, maximumLocalBytes);
  passes.push_back(Reduce(passes.back().output, level, reduction));
  return passes;
}
} // namespace itk::ocl
