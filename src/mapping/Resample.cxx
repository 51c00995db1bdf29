// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "detail/itkOclResampleOps.h"

#include "detail/itkOclSplineOps.h"
#include "KernelSources.h"
#include "mapping/Mapper.h"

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
  NearestPixel,
  NearestKnot,
  NearestKnotRounded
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

std::int64_t
CostOfInterpolating(const Layout & input, const Interpolation & interpolation)
{
  const std::int64_t window = std::llround(std::pow(TapsOf(interpolation), input.dimension));
  // The window is read once for each label in it. Few windows hold many, so the worst may take four times as long.
  const std::int64_t labels = SizeOf(input.type) == 1 ? std::min<std::int64_t>(window, 256) : window;
  const std::int64_t readings = interpolation.kind == InterpolatorKind::LabelGaussian ? 1 + DivideUp(labels, 4) : 1;
  return (64 + 8 * window * readings) * input.components;
}

void
ChooseInterpolator(const Job & job, ScalarType output, const Interpolation & interpolation, MappedKernel & kernel)
{
  const std::int64_t taps = TapsOf(interpolation);
  const bool         keepsValues = taps == 1 || interpolation.kind == InterpolatorKind::LabelGaussian;
  kernel.real = keepsValues ? ScalarType::Float32 : ChooseReal(job, kernel.input.type, output);
  kernel.costPerPixel = CostOfInterpolating(kernel.input, interpolation);
  kernel.source = kernels::Interpolate;
  kernel.defines.Set("IS_LINEAR", interpolation.kind == InterpolatorKind::Linear);
  if (taps == 1 || interpolation.kind == InterpolatorKind::Linear)
  {
    kernel.defines.Set("INTERPOLATE", taps == 1 ? "InterpolateNearest" : "InterpolateLinear");
    return;
  }

  const bool       isSpline = interpolation.kind == InterpolatorKind::BSpline;
  const std::array windows{ "Blackman", "Cosine", "Hamming", "Lanczos", "Welch" };
  kernel.source += std::string(kernels::SeparableSum) + kernels::Separable;
  kernel.defines.Set("INTERPOLATE", keepsValues ? "InterpolateLabels" : "InterpolateSeparable").Set("TAPS", taps);
  kernel.defines.Set("WEIGH",
                     isSpline                    ? "WeighSpline"
                     : IsGaussian(interpolation) ? "WeighGaussian"
                                                 : "WeighSinc")
    .Set("MIRRORS", isSpline)
    .Set("HAS_ALL_TAPS", !IsGaussian(interpolation));
  kernel.defines.Set("WINDOW", windows.at(static_cast<std::size_t>(interpolation.window)))
    .Set("PADS_WITH_ZERO", interpolation.padsWithZero);
}

/** One pixel of this absorbs round-off. */
std::int64_t
HaloOf(const Interpolation & interpolation)
{
  return std::max<std::int64_t>(DivideUp(TapsOf(interpolation), 2), 1);
}

Outside
OutsideOf(ScalarType pixels, const Interpolation & interpolation)
{
  if (!interpolation.extrapolates || !interpolation.NeedsCoefficients())
  {
    return interpolation.extrapolates ? Outside::NearestPixel : Outside::Default;
  }
  // The spline passes through the pixels, so it gives them back to within round-off.
  return IsFloating(pixels) ? Outside::NearestKnot : Outside::NearestKnotRounded;
}

void
RunResample(Job &                 job,
            const Volume &        input,
            const Volume &        output,
            Footprint &           footprint,
            const Interpolation & interpolation,
            Outside               outside,
            FieldEdge             edge)
{
  const Mapping & mapping = footprint.GetMapping();
  RequireDeviceForm(job, input, mapping, interpolation);
  MappedKernel kernel;
  kernel.name = "Resample";
  kernel.input = input;
  kernel.fieldEdge = edge;
  kernel.canTranspose = true;
  ChooseInterpolator(job, output.type, interpolation, kernel);
  kernel.source += kernels::Resample;
  kernel.defines.Set("OUTSIDE", static_cast<std::int64_t>(outside));

  kernel.stockLine = mapping.stockLine;
  kernel.target = { footprint.GetChain().exit.Then(mapping.input.pointToIndex),
                    input.dimension,
                    {},
                    TiesOfImage(mapping.input.region, interpolation) };
  std::copy(input.region.index.begin(), input.region.index.end(), kernel.target.corner.begin());
  kernel.target.route.stock = [&mapping](const Extent & pixel) {
    Coordinates position{};
    mapping.stockLine(pixel, 1, &position);
    return position;
  };

  std::vector<char> defaultBytes = interpolation.defaultPixel;
  defaultBytes.resize(output.components * SizeOf(output.type));
  const Volume defaultPixel = job.SendConstants(defaultBytes.data(), output.type, output.components);
  kernel.addArguments = [&](Kernel & launch, ScalarType real) {
    launch.AddArguments(input, ToInt4(input.region.size), StridesOf(input), defaultPixel);
    launch.AddReals(real, { interpolation.sigmas.begin(), interpolation.sigmas.end() });
    launch.AddReals(real, { interpolation.cutOffs.begin(), interpolation.cutOffs.end() });
  };
  RunMapped(job, output, footprint, kernel);
}
} // namespace

Region
RequiredInputRegion(const Mapping & mapping, const Interpolation & interpolation, const Region & output)
{
  const Region & whole = mapping.input.region;
  if (whole.PixelCount() == 0 || output.PixelCount() == 0)
  {
    return whole;
  }
  // Only mapping every pixel would bound an opaque transform.
  Footprint          footprint(mapping, Layout().With(output));
  const std::int64_t reach = interpolation.NeedsCoefficients() ? ReachOfSplineFilter(interpolation.splineOrder) : 0;
  return footprint.GetChain().IsBoundedByNodes() ? footprint.FindInput(output, HaloOf(interpolation) + reach) : whole;
}

ScalarType
TypeOfCoefficients(const Job & job, ScalarType input, ScalarType output)
{
  return ChooseReal(job, input, output);
}

Pass
Resample(const Layout & input, const Layout & output, const Mapping & mapping, const Interpolation & interpolation)
{
  return Resample(input, output, mapping, interpolation, FieldEdge::Zero);
}

Pass
Resample(const Layout &        input,
         const Layout &        output,
         const Mapping &       mapping,
         const Interpolation & interpolation,
         FieldEdge             edge)
{
  const auto footprint = std::make_shared<Footprint>(mapping, output);
  Pass       pass{ output,
             [footprint, interpolation, edge, outside = OutsideOf(input.type, interpolation)](
               Job & job, const Volume & from, const Volume & to) {
               RunResample(job, from, to, *footprint, interpolation, outside, edge);
             } };
  pass.inputFor = [footprint, halo = HaloOf(interpolation)](const Region & block) {
    return footprint->FindInput(block, halo);
  };
  pass.scratchBytes = [footprint, output](const Job & job, const Region & block) {
    return ScratchOfMapping(job, output.With(block), *footprint);
  };
  pass.acceptsMore = EveryAxis;
  return pass;
}
} // namespace itk::ocl
