// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "detail/itkOclConvolveOps.h"

#include "detail/itkOclGatherOps.h"
#include "KernelSources.h"
#include "blocks/Launching.h"

#include "itkGaussianOperator.h"

namespace itk::ocl
{
namespace
{
/** Whether the result is the second of a pair. */
std::int64_t
PlaceInPair(const AxisKernel & filter, std::int64_t result)
{
  return filter.keepsPairs ? result & 1 : 0;
}

std::int64_t
FirstSampleOf(const AxisKernel & filter, std::int64_t result)
{
  const std::int64_t place = PlaceInPair(filter, result);
  return (filter.keepsPairs ? (result - place) / 2 : result) * filter.step + filter.offset + place;
}

// In double, integer results are ITK's to the bit; in float, a flat region may truncate one level lower.
ScalarType
ChooseRealOfSums(const Job & job, const Layout & input, const Layout & output)
{
  return ChooseReal(job, input.type, output.type, !IsFloating(output.type));
}

constexpr std::size_t LongestStagedWindow = 32;

/** Whether a GPU would spend its time on reading each sample many times. In double, the sums take longer. A CPU that is
 * forced to separate memory imitates a GPU, so that tests reach that code too. */
bool
IsBoundByReads(const Job & job, const Layout & input, const Layout & output, const AxisKernel & filter)
{
  const std::size_t window = filter.weights.size();
  return !job.UsesHostMemory() && filter.step == 1 && !filter.keepsPairs && window > LongestStagedWindow / 2 &&
         window <= LongestStagedWindow && ChooseRealOfSums(job, input, output) == ScalarType::Float32;
}

void
ConvolveLines(Job & job, const Volume & input, const Volume & output, const AxisKernel & filter)
{
  constexpr std::int64_t run = 8;
  constexpr ScalarType   real = ScalarType::Float32;
  Defines                defines = PixelDefines(job, input, output, real);
  defines.Set("RUN", run).Set("MIRRORS", filter.mirrors).Set("MOST_WEIGHTS", LongestStagedWindow);
  Kernel kernel(job, ProgramSource({ kernels::ConvolveLines }), "ConvolveLines", defines, FixedGroup{ 128 });

  const unsigned int axis = filter.axis;
  const cl_long      outputLength = output.region.size[axis];
  const cl_long      lineCount = output.ScalarCount() / outputLength;
  const auto         weightCount = static_cast<cl_int>(filter.weights.size());
  kernel.SetArguments(FirstItem, input, output, SendReals(job, filter.weights, real), weightCount);
  kernel.AddArguments(cl_long{ input.region.size[axis] },
                      outputLength,
                      cl_long{ FirstSampleOf(filter, output.region.index[axis]) - input.region.index[axis] },
                      lineCount);
  const auto lanes = std::min<std::int64_t>(kernel.GetFixedGroup(), 32);
  LaunchItems(kernel,
              lineCount * DivideUp(outputLength, lanes * run) * lanes,
              kernel.GetFixedGroup(),
              run * (32 + 4 * weightCount));
}

void
ConvolveAxis(Job & job, const Volume & input, const Volume & output, const AxisKernel & filter)
{
  const unsigned int axis = filter.axis;
  const cl_long      inner = input.Stride(axis);
  const cl_long      outputLength = output.region.size[axis];
  const auto         weightCount = static_cast<cl_int>(filter.weights.size());
  const ScalarType   real = ChooseRealOfSums(job, input, output);

  // A spline's prefilter has few lengths, so on a large image it is worth a program for each.
  const bool isUnrolled = filter.mirrors && IsBoundByReads(job, input, output, filter) && inner >= 16 &&
                          output.ScalarCount() >= std::int64_t{ job.GetDeviceInfo().ComputeUnits } << 17;

  // A sliding window saves reads. A GPU reads well only if neighbouring items read near each other.
  const std::int64_t window = isUnrolled ? 32 : inner >= 16 || !job.GetDeviceInfo().IsGpu ? 8 : inner == 1 ? 4 : 1;
  const std::int64_t run = filter.keepsPairs ? 2 : filter.step == 1 ? window : inner >= 16 ? 4 : 1;
  const bool         slides = filter.keepsPairs || filter.step == 1 || run == 1;
  const auto         skipped = static_cast<cl_int>(PlaceInPair(filter, output.region.index[axis]));
  const cl_long      itemCount = output.ScalarCount() / outputLength * DivideUp(outputLength + skipped, run);

  Defines defines = PixelDefines(job, input, output, real);
  defines.Set("RUN", run).Set("SLIDES", slides).Set("MIRRORS", filter.mirrors).Set("IS_DENSE", inner == 1);
  defines.Set("WEIGHT_COUNT", isUnrolled ? weightCount : 0);
  Kernel        kernel(job, ProgramSource({ kernels::Convolve }), "Convolve", defines);
  const cl_long firstSample = FirstSampleOf(filter, output.region.index[axis] - skipped) - input.region.index[axis];
  kernel.SetArguments(FirstItem,
                      input,
                      output,
                      SendReals(job, filter.weights, real),
                      weightCount,
                      inner,
                      cl_long{ input.region.size[axis] },
                      outputLength,
                      firstSample,
                      cl_long{ filter.keepsPairs ? filter.step : run * filter.step },
                      skipped,
                      itemCount);
  LaunchItems(kernel, itemCount, kernel.FitGroup(256), run * (32 + 4 * weightCount));
}

Region
SupportOf(Region block, const AxisKernel & filter)
{
  const std::int64_t last = FirstSampleOf(filter, block.End(filter.axis) - 1);
  block.index[filter.axis] = FirstSampleOf(filter, block.index[filter.axis]);
  block.size[filter.axis] = last - block.index[filter.axis] + static_cast<std::int64_t>(filter.weights.size());
  return block;
}
} // namespace

AxisKernel
GaussianKernel(unsigned int axis, double variance, double maximumError, unsigned int maximumWidth)
{
  GaussianOperator<double, 1> gaussian;
  gaussian.SetVariance(variance);
  gaussian.SetMaximumError(maximumError);
  gaussian.SetMaximumKernelWidth(maximumWidth);
  gaussian.CreateDirectional();
  return { axis, { gaussian.Begin(), gaussian.End() }, -static_cast<std::int64_t>(gaussian.GetRadius(0)) };
}

Passes
Convolve(const Layout & input, const Layout & output, const std::vector<AxisKernel> & axisKernels)
{
  if (axisKernels.empty())
  {
    return { GatherPass(output) };
  }

  Passes passes;
  Region region = input.region;
  for (const AxisKernel & filter : axisKernels)
  {
    region.index[filter.axis] = output.region.index[filter.axis];
    region.size[filter.axis] = output.region.size[filter.axis];
    Pass & pass = passes.emplace_back();
    pass.output = output.With(region);
    pass.run = [filter](Job & job, const Volume & from, const Volume & to) {
      // A shorter line would leave most items of ConvolveLines idle.
      constexpr std::int64_t shortestLine = 128;
      const bool isAlongLines = from.Stride(filter.axis) == 1 && to.region.size[filter.axis] >= shortestLine &&
                                IsBoundByReads(job, from, to, filter);
      (isAlongLines ? ConvolveLines : ConvolveAxis)(job, from, to, filter);
    };
    pass.inputFor = [filter](const Region & block) { return SupportOf(block, filter); };
    pass.scratchBytes = [bytes = filter.weights.size() * sizeof(double)](const Job &, const Region &) { return bytes; };
    pass.acceptsMore[filter.axis] = true;
  }
  return passes;
}
} // namespace itk::ocl
