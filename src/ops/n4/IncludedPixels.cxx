// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "ops/n4/IncludedPixels.h"

#include "KernelSources.h"
#include "blocks/Launching.h"

#include <algorithm>
#include <utility>

namespace itk::ocl::n4
{
namespace
{
constexpr std::int64_t PixelsPerItem = 32;
constexpr std::int64_t MostPixels = (std::int64_t{ 1 } << 30) - 1;

Volume
AllocateLine(const Job & job, ScalarType type, std::int64_t length)
{
  return job.Allocate({ type, 1, 1, { {}, { std::max<std::int64_t>(length, 1), 1, 1, 1 } } });
}
} // namespace

IncludedPixels::IncludedPixels(Job & job, const BiasFieldInputs & inputs)
{
  const Volume & image = inputs.image;
  if (image.ScalarCount() > MostPixels)
  {
    job.Refuse("the input, " + image.Describe() + ", has 2^30 pixels or more. Shrink it first.");
  }
  const bool hasMask = inputs.mask.buffer != nullptr;
  RequireScalarType(job, inputs.mask);

  // The last bit of the greatest logarithm decides whether ITK's histogram counts the saturated pixels.
  const ScalarType real = ChooseReal(job, ScalarType::Float32, ScalarType::Float32, true);
  Defines          defines = PixelDefines(job, image, image.With(ScalarType::Float32), real);
  defines.Set("MASK", inputs.mask.type).Set("RUN", PixelsPerItem);

  const std::int64_t items = DivideUp(image.ScalarCount(), PixelsPerItem);
  const Volume       maskValue = hasMask ? job.SendConstants(inputs.maskValue.data(), inputs.mask.type, 1) : Volume();
  const auto         run = [&](const char * name, const auto &... arguments) {
    Kernel kernel(job, ProgramSource({ kernels::BiasFieldPixels }), name, defines);
    kernel.SetArguments(FirstItem, static_cast<cl_int>(image.ScalarCount()), IfAny{ inputs.mask }, IfAny{ maskValue });
    kernel.AddArguments(cl_int{ inputs.maskValueIncludes }, IfAny{ inputs.confidence }, arguments...);
    LaunchItems(kernel, items, kernel.FitGroup(64), 128 * PixelsPerItem);
  };

  const Volume counts = AllocateLine(job, ScalarType::Int32, items);
  run("CountIncluded", counts);
  std::vector<cl_int> starts(items);
  job.ReceiveParameters(counts, starts.data());
  for (cl_int & start : starts)
  {
    count += std::exchange(start, count);
  }

  offsets = this->AllocateList(job, ScalarType::Int32);
  logarithms = this->AllocateList(job, ScalarType::Float32);
  weights = this->AllocateList(job, ScalarType::Float32);
  run("ListIncluded",
      job.SendParameters(starts.data(), ScalarType::Int32, starts.size()),
      image,
      offsets,
      logarithms,
      weights);
}

Volume
IncludedPixels::AllocateList(const Job & job, ScalarType type) const
{
  return AllocateLine(job, type, count);
}
} // namespace itk::ocl::n4
