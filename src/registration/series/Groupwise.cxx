// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/series/Groupwise.h"

#include "KernelSources.h"
#include "registration/LevelImage.h"

#include <numeric>

namespace itk::ocl::reg
{
namespace
{
#include "kernels/registration/series/GroupwiseConstants.cl"

void
AddConstants(const MetricContext & context, Kernel & kernel)
{
  const ValueRange & range = context.moving.range;
  MetricConstants    constants{};
  constants.middle = (range.least + range.most) / 2;
  constants.scale = 1 / range.GetWidth();
  constants.gainFactor = context.unitGradient / range.GetWidth();
  kernel.AddArgument(constants);
}
} // namespace

FrameMatrices::FrameMatrices(const Launcher & levelLauncher, int frames, std::int64_t mostSamples)
  : launcher(levelLauncher)
  , frameCount(frames)
  , groupCount(launcher.GroupsFor(mostSamples))
  , values(launcher.Allocate(ScalarType::Float32, (frames + 1) * mostSamples))
  , slopes(launcher.Allocate(ScalarType::Float32, frames * mostSamples))
  , totals(launcher.Allocate(ScalarType::UInt8, sizeof(FrameTotals) * groupCount))
{}

std::uint64_t
FrameMatrices::CountBytes(int frames, std::int64_t mostSamples)
{
  // A metric may keep two square matrices too.
  const std::uint64_t rows = frames + 1;
  return 2 * rows * (sizeof(cl_float) * mostSamples + sizeof(cl_long) * rows);
}

Kernel
FrameMatrices::MakeKernel(const char * name) const
{
  return launcher.MakeKernel(kernels::CompareFrames, name);
}

Metric
MakeGroupwiseMetric(const Metric::FrameComparer & compareFrames)
{
  Metric metric{ kernels::GroupwiseConstants, kernels::Groupwise, Metric::Reads::Images, AddConstants };
  metric.compareFrames = compareFrames;
  return metric;
}

double
MeasureVarianceOverTime(const Launcher & launcher, const Volume & pixels, double unit)
{
  const std::int64_t frames = pixels.region.size.back();
  const std::int64_t count = pixels.region.PixelCount() / frames;
  const int          groups = launcher.GroupsFor(count);
  const Volume       parts = launcher.Allocate(ScalarType::Float32, groups);
  Kernel             kernel = launcher.MakeKernel(kernels::CompareFrames, "SumVariances");
  kernel.SetArguments(pixels, cl_long{ count }, static_cast<cl_int>(frames), static_cast<cl_float>(1 / unit), parts);
  launcher.Launch(kernel, groups);
  const std::vector<float> sums = launcher.Receive<cl_float>(parts, groups);
  return std::accumulate(sums.begin(), sums.end(), 0.0) / static_cast<double>(count);
}
} // namespace itk::ocl::reg
