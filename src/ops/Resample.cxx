// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "itkOclResampleOps.h"

#include "itkOclSplineOps.h"
#include "ops/KernelSources.h"
#include "ops/Mapper.h"

#include <algorithm>
#include <cmath>

namespace itk::ocl
{
namespace
{
/** Positions inside the input are 32-bit integers in the kernels. */
constexpr std::int64_t LongestInputSide = std::int64_t{ 1 } << 29;

/** Each work item holds this many weights for each axis. */
constexpr std::int64_t MostTaps = 128;

/** As in Resample.cl. */
enum class Outside : std::uint8_t
{
  Default,
  Nearest,
  Untouched
};

/** How many pixels along each axis make one value. */
std::int64_t
TapsOf(const Interpolation & interpolation)
{
  switch (interpolation.kind)
  {
    case InterpolatorKind::Nearest:
      return 1;
    case InterpolatorKind::Linear:
      return 2;
    case InterpolatorKind::BSpline:
      return interpolation.splineOrder + 1;
    case InterpolatorKind::WindowedSinc:
      return 2 * std::int64_t{ interpolation.sincRadius };
    default:
      const double widest = *std::max_element(interpolation.cutOffs.begin(), interpolation.cutOffs.end());
      return std::llround(std::ceil(2 * std::fmin(widest, LongestInputSide))) + 1;
  }
}

bool
IsGaussian(const Interpolation & interpolation)
{
  return interpolation.kind == InterpolatorKind::Gaussian || interpolation.kind == InterpolatorKind::LabelGaussian;
}

void
RequireDeviceForm(const Job & job, const Layout & input, const Mapping & mapping, const Interpolation & interpolation)
{
  if (*std::max_element(input.region.size.begin(), input.region.size.end()) > LongestInputSide)
  {
    job.Refuse("the input, " + input.Describe() + ", has a side of over " + std::to_string(LongestInputSide) +
               " pixels. Request a smaller region.");
  }
  if (!IsGaussian(interpolation))
  {
    return;
  }
  const auto isPositive = [](double value) { return value > 0; };
  if (!std::all_of(interpolation.sigmas.begin(), interpolation.sigmas.begin() + input.dimension, isPositive) ||
      !std::all_of(interpolation.cutOffs.begin(), interpolation.cutOffs.begin() + input.dimension, isPositive) ||
      TapsOf(interpolation) > MostTaps)
  {
    job.Refuse("the Gaussian interpolator's window is empty or over " + std::to_string(MostTaps) +
               " pixels wide. Use a small, positive sigma and alpha.");
  }
  if (mapping.input.region.index != Extent{})
  {
    job.Refuse("ITK's Gaussian interpolators shift their weights by the input's start index, and the device does not. "
               "Give the input a start index of 0.");
  }
}

void
ChooseInterpolator(const Job & job, ScalarType output, const Interpolation & interpolation, MappedKernel & kernel)
{
  const std::int64_t taps = TapsOf(interpolation);
  const bool         keepsValues = taps == 1 || interpolation.kind == InterpolatorKind::LabelGaussian;
  kernel.real = keepsValues ? ScalarType::Float32 : ChooseReal(job, kernel.input.type, output);
  kernel.costPerPixel = (64 + 8 * std::lround(std::pow(taps, kernel.input.dimension))) * kernel.input.components;
  kernel.source = kernels::Interpolate;
  if (taps == 1 || interpolation.kind == InterpolatorKind::Linear)
  {
    kernel.defines.Set("INTERPOLATE", taps == 1 ? "InterpolateNearest" : "InterpolateLinear");
    return;
  }

  const bool       isSpline = interpolation.kind == InterpolatorKind::BSpline;
  const std::array windows{ "Blackman", "Cosine", "Hamming", "Lanczos", "Welch" };
  kernel.source += kernels::Separable;
  kernel.defines.Set("INTERPOLATE", keepsValues ? "InterpolateLabels" : "InterpolateSeparable").Set("TAPS", taps);
  kernel.defines.Set("WEIGH",
                     isSpline                    ? "WeighSpline"
                     : IsGaussian(interpolation) ? "WeighGaussian"
                                                 : "WeighSinc")
    .Set("MIRRORS", isSpline);
  kernel.defines.Set("WINDOW", windows.at(static_cast<std::size_t>(interpolation.window)))
    .Set("PADS_WITH_ZERO", interpolation.padsWithZero);
}

void
RunResample(Job &                 job,
            const Volume &        input,
            const Volume &        output,
            const Mapping &       mapping,
            const Interpolation & interpolation,
            Outside               outside,
            const TieRule &       ties)
{
  const Chain  chain(mapping);
  MappedKernel kernel;
  kernel.name = "Resample";
  kernel.input = input;
  ChooseInterpolator(job, output.type, interpolation, kernel);
  kernel.source += kernels::Resample;
  kernel.defines.Set("OUTSIDE", static_cast<std::int64_t>(outside));

  kernel.stockLine = mapping.stockLine;
  kernel.target = { chain.exit.Then(mapping.input.pointToIndex), input.dimension, {}, ties };
  std::copy(input.region.index.begin(), input.region.index.end(), kernel.target.corner.begin());
  kernel.target.route.stock = [&mapping](const Extent & pixel) {
    Coordinates position{};
    mapping.stockLine(pixel, 1, &position);
    return position;
  };

  std::vector<char> defaultBytes = interpolation.defaultPixel;
  defaultBytes.resize(output.components * SizeOf(output.type));
  const Volume defaultPixel = job.SendParameters(defaultBytes.data(), output.type, output.components);
  kernel.addArguments = [&](Kernel & launch, ScalarType real) {
    launch.AddArguments(input, ToInt4(input.region.size), StridesOf(input), defaultPixel);
    launch.AddReals(real, { interpolation.sigmas.begin(), interpolation.sigmas.end() });
    launch.AddReals(real, { interpolation.cutOffs.begin(), interpolation.cutOffs.end() });
  };
  RunMapped(job, output, mapping.output, chain, kernel);
}
} // namespace

Region
RequiredInputRegion(const Mapping & mapping, const Interpolation & interpolation, const Region & output)
{
  // ITK's B-spline interpolator mirrors at the buffer's edge, and a fall-back must find the image's there.
  const Region & whole = mapping.input.region;
  if (whole.PixelCount() == 0 || mapping.transform.kind != TransformTree::Kind::Linear ||
      interpolation.kind == InterpolatorKind::BSpline)
  {
    return whole;
  }

  // One pixel of this absorbs round-off.
  const double halo = std::ceil(static_cast<double>(TapsOf(interpolation)) / 2);
  const Affine map = mapping.input.pointToIndex.After(mapping.transform.affine.After(mapping.output.indexToPoint));
  Region       required;
  for (unsigned int axis = 0; axis < MaximumDimension; ++axis)
  {
    double low = map.offset[axis];
    double high = low;
    for (unsigned int outputAxis = 0; outputAxis < MaximumDimension; ++outputAxis)
    {
      const double atFirst = map.matrix[axis][outputAxis] * static_cast<double>(output.index[outputAxis]);
      const double atLast = map.matrix[axis][outputAxis] * static_cast<double>(output.End(outputAxis) - 1);
      low += std::min(atFirst, atLast);
      high += std::max(atFirst, atLast);
    }
    if (!std::isfinite(high - low) || halo < 1)
    {
      return whole;
    }
    const auto toIndex = [&](double position) {
      return static_cast<std::int64_t>(
        std::clamp(position, static_cast<double>(whole.index[axis]), static_cast<double>(whole.End(axis) - 1)));
    };
    required.index[axis] = toIndex(std::floor(low) - halo);
    required.size[axis] = toIndex(std::ceil(high) + halo) - required.index[axis] + 1;
  }
  return required;
}

Volume
MakeCoefficients(Job & job, const Volume & input, unsigned int splineOrder, ScalarType output)
{
  Volume coefficients = job.Allocate(input.With(ChooseReal(job, input.type, output)), Lifetime::Lasting);
  DecomposeSpline(job, input, coefficients, splineOrder);
  return coefficients;
}

void
Resample(Job &                 job,
         const Volume &        input,
         const Volume &        output,
         const Mapping &       mapping,
         const Interpolation & interpolation,
         const Volume &        coefficients)
{
  const Volume & source = interpolation.NeedsCoefficients() ? coefficients : input;
  RequireDeviceForm(job, source, mapping, interpolation);
  const TieRule ties = TiesOfImage(source.region, interpolation);
  if (!interpolation.extrapolates || !interpolation.NeedsCoefficients())
  {
    RunResample(job,
                source,
                output,
                mapping,
                interpolation,
                interpolation.extrapolates ? Outside::Nearest : Outside::Default,
                ties);
    return;
  }

  // The extrapolator reads pixels and the interpolator coefficients, so each gets a pass.
  Job::Steps    steps(job, 2);
  Interpolation nearest;
  nearest.kind = InterpolatorKind::Nearest;
  RunResample(job, input, output, mapping, nearest, Outside::Nearest, ties);
  steps.Next();
  RunResample(job, source, output, mapping, interpolation, Outside::Untouched, ties);
}
} // namespace itk::ocl
