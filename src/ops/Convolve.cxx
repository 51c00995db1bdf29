// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "itkOclConvolveOps.h"

#include "itkOclGatherOps.h"
#include "ops/KernelSources.h"
#include "ops/Launching.h"

#include "itkGaussianOperator.h"

namespace itk::ocl
{
namespace
{
void
ConvolveAxis(Job & job, const Volume & input, const Volume & output, const AxisKernel & filter)
{
  const unsigned int axis = filter.axis;
  const cl_long      inner = input.Stride(axis);
  const cl_long      outputLength = output.region.size[axis];
  const auto         weightCount = static_cast<cl_int>(filter.weights.size());

  // A sliding window saves reads, but only where neighbouring items lie on neighbouring lines.
  const std::int64_t run = filter.step == 1 && inner >= 16 ? 8 : 1;
  const cl_long      itemCount = output.ScalarCount() / outputLength * DivideUp(outputLength, run);

  // In double, integer results are ITK's to the bit; in float, a flat region may truncate one level lower.
  const ScalarType real = ChooseReal(job, input.type, output.type, !IsFloating(output.type));
  Kernel           kernel(job,
                ProgramSource({ kernels::Convolve }),
                "Convolve",
                PixelDefines(job, input, output, real).Set("RUN", run).Set("MIRRORS", filter.mirrors));
  const cl_long    firstSample = output.region.index[axis] * filter.step + filter.offset - input.region.index[axis];
  kernel.SetArguments(input,
                      output,
                      SendReals(job, filter.weights, real),
                      weightCount,
                      inner,
                      cl_long{ input.region.size[axis] },
                      outputLength,
                      firstSample,
                      cl_long{ filter.step },
                      itemCount);
  LaunchItems(kernel, itemCount, GroupSize(kernel, 256), run * (32 + 4 * weightCount));
}

/** The part of the input that the output depends on. */
Region
SupportOf(const Region & input, Region output, const std::vector<AxisKernel> & axisKernels)
{
  for (const auto & [axis, weights, offset, step, mirrors] : axisKernels)
  {
    const auto         reach = static_cast<std::int64_t>(weights.size()) - 1;
    const std::int64_t start = output.index[axis] * step + offset;
    const std::int64_t first = start - (mirrors ? reach : 0);
    const std::int64_t last = start + (output.size[axis] - 1) * step + (mirrors ? 2 * reach : reach);
    output.index[axis] = std::clamp(first, input.index[axis], input.End(axis) - 1);
    output.size[axis] = std::clamp(last, input.index[axis], input.End(axis) - 1) - output.index[axis] + 1;
  }
  return output;
}

/** A pass reads any range along its own axis, so the input is cropped only when that is needed or saves much. */
Volume
CropToSupport(Job & job, const Volume & input, const Region & output, const std::vector<AxisKernel> & axisKernels)
{
  const Region support = SupportOf(input.region, output, axisKernels);
  Region       usable = output;
  for (const AxisKernel & filter : axisKernels)
  {
    usable.index[filter.axis] = input.region.index[filter.axis];
    usable.size[filter.axis] = input.region.size[filter.axis];
  }
  const bool isWasteful = axisKernels.size() > 1 && usable.PixelCount() > 2 * support.PixelCount();
  return usable == input.region && !isWasteful ? input : Crop(job, input, support);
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

void
Convolve(Job & job, const Volume & input, const Volume & output, const std::vector<AxisKernel> & axisKernels)
{
  if (axisKernels.empty())
  {
    Gather(job, input, output);
    return;
  }

  Job::Steps  steps(job, axisKernels.size());
  Volume      current = CropToSupport(job, input, output.region, axisKernels);
  std::size_t passesLeft = axisKernels.size();
  for (const AxisKernel & filter : axisKernels)
  {
    Region region = current.region;
    region.index[filter.axis] = output.region.index[filter.axis];
    region.size[filter.axis] = output.region.size[filter.axis];

    // The output doubles as scratch for every second pass.
    const bool   writesOutput = --passesLeft % 2 == 0 && region == output.region;
    const Volume next = writesOutput ? output : job.Allocate(output.With(region));
    ConvolveAxis(job, current, next, filter);
    current = next;
    steps.Next();
  }
}
} // namespace itk::ocl
