// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "blocks/Launching.h"

#include "KernelSources.h"

#include <algorithm>

namespace itk::ocl
{
namespace
{
/** The bits that hold an integer's magnitude, or all of a floating type's. */
std::int64_t
ValueBits(ScalarType type)
{
  return static_cast<std::int64_t>(8 * SizeOf(type)) - (IsSignedInteger(type) ? 1 : 0);
}
} // namespace

ScalarType
ChooseReal(const Job & job, ScalarType input, ScalarType output, bool preferDouble)
{
  // Float cannot keep a wide integer within one grey level.
  const bool needsDouble =
    input == ScalarType::Float64 || !FitsFloat(output) || (!IsFloating(output) && !FitsFloat(input));
  return needsDouble || (preferDouble && job.GetDeviceInfo().HasDouble) ? ScalarType::Float64 : ScalarType::Float32;
}

void
RequireScalarType(const Job & job, const Layout & image)
{
  if (image.type == ScalarType::Float64 && !job.GetDeviceInfo().HasDouble)
  {
    job.Refuse("reading " + image.Describe() +
               " needs double precision, which the device lacks. Use float pixels, or choose another device with "
               "ITK_OCL_DEVICE.");
  }
}

Defines
PixelDefines(const Job & job, const Layout & input, const Layout & output, ScalarType real, std::int64_t otherScalars)
{
  const OclDeviceInfo & device = job.GetDeviceInfo();
  if (!device.HasDouble &&
      (input.type == ScalarType::Float64 || output.type == ScalarType::Float64 || real == ScalarType::Float64))
  {
    job.Refuse("making " + output.Describe() + " from " + input.Describe() +
               " needs double precision, which the device lacks. Use float pixels, or choose another device with "
               "ITK_OCL_DEVICE.");
  }
  if (input.components != output.components)
  {
    job.Refuse("the input is " + input.Describe() + " but the output is " + output.Describe() +
               ". Give them the same number of components.");
  }
  // The margin covers items that round a range up to whole groups.
  const bool isLarge = std::max({ input.ScalarCount(), output.ScalarCount(), otherScalars }) >= std::int64_t{ 1 } << 30;

  Defines defines;
  defines.Set("INPUT", input.type).Set("INPUT_IS_FLOATING", IsFloating(input.type));
  defines.Set("OUTPUT", output.type).Set("OUTPUT_IS_FLOATING", IsFloating(output.type));
  defines.Set("OUTPUT_IS_BOOL", output.type == ScalarType::Bool).Set("OUTPUT_VALUE_BITS", ValueBits(output.type));
  defines.Set("REAL", real).Set("REAL_IS_DOUBLE", real == ScalarType::Float64);
  defines.Set("INDEX", isLarge ? ScalarType::Int64 : ScalarType::Int32).Set("IS_GPU", device.IsGpu);
  return defines;
}

std::string
ProgramSource(std::initializer_list<const char *> sources)
{
  constexpr std::size_t usualLength = 1 << 15;
  std::string           program;
  program.reserve(usualLength);
  program += kernels::Pixel;
  for (const char * source : sources)
  {
    program += source;
  }
  return program;
}

Volume
SendReals(Job & job, const std::vector<double> & values, ScalarType real)
{
  if (real == ScalarType::Float64)
  {
    return job.SendConstants(values.data(), real, values.size());
  }
  const std::vector<float> rounded(values.begin(), values.end());
  return job.SendConstants(rounded.data(), real, rounded.size());
}

void
ClearWords(Job & job, const Volume & words)
{
  const cl_long count = words.ScalarCount();
  Kernel        kernel(job, kernels::Clear, "Clear", {}, FixedGroup{ 256 });
  kernel.SetArguments(words, count);
  kernel.LaunchGroups(std::min(DivideUp(count, static_cast<std::int64_t>(kernel.GetFixedGroup())), LongestBlockSide));
}

void
LaunchItems(Kernel & kernel, std::int64_t itemCount, std::size_t groupSize, std::int64_t costPerItem)
{
  const auto         width = static_cast<std::int64_t>(groupSize);
  const std::int64_t groups = DivideUp(itemCount, width);
  const std::int64_t groupsPerLaunch = DivideUp(MostCostPerLaunch, width * costPerItem);
  for (std::int64_t first = 0; first < groups; first += groupsPerLaunch)
  {
    kernel.SetArguments(cl_long{ first * width });
    kernel.Launch(cl::NDRange(std::min(groupsPerLaunch, groups - first) * width), cl::NDRange(groupSize));
  }
}

std::vector<Region>
SplitIntoBlocks(const Region & region, std::int64_t costPerPixel, std::int64_t mostPixels)
{
  Extent       sides{};
  std::int64_t pixelsLeft = std::min(DivideUp(MostCostPerLaunch, costPerPixel), mostPixels);
  for (unsigned int axis = 0; axis < MaximumDimension; ++axis)
  {
    // z and t share one axis of the launch.
    const std::int64_t longest = axis == 3 ? LongestBlockSide / sides[2] : LongestBlockSide;
    sides[axis] = std::max<std::int64_t>(std::min({ region.size[axis], longest, pixelsLeft }), 1);
    pixelsLeft /= sides[axis];
  }

  std::vector<Region> blocks{ region };
  for (unsigned int axis = MaximumDimension; axis-- > 0;)
  {
    for (Region block : std::exchange(blocks, {}))
    {
      for (; block.index[axis] < region.End(axis); block.index[axis] += sides[axis])
      {
        block.size[axis] = std::min(sides[axis], region.End(axis) - block.index[axis]);
        blocks.push_back(block);
      }
    }
  }
  return blocks;
}

void
LaunchBox(Kernel &       kernel,
          const Extent & items,
          std::int64_t   groupWidth,
          unsigned int   groupAxis,
          std::int64_t   mostItems)
{
  const auto groupSize = static_cast<std::int64_t>(kernel.FitGroup(mostItems));
  Extent     group{ items[groupAxis] == 1 ? groupSize : std::min(groupSize, groupWidth), 1, 1, 1 };
  group[groupAxis] = static_cast<std::int64_t>(kernel.FitGroup(groupSize / group[0], groupAxis));
  const auto roundUp = [&](unsigned int axis) { return DivideUp(items[axis], group[axis]) * group[axis]; };
  kernel.Launch(cl::NDRange(roundUp(0), roundUp(1), roundUp(2) * items[3]), cl::NDRange(group[0], group[1], group[2]));
}

cl_long4
StridesOf(const Layout & layout, const Extent & steps)
{
  cl_long4 strides{};
  for (unsigned int axis = 0; axis < MaximumDimension; ++axis)
  {
    strides.s[axis] = layout.Stride(axis) * steps[axis];
  }
  return strides;
}

cl_int4
ToInt4(const Extent & values)
{
  cl_int4 narrow{};
  std::copy(values.begin(), values.end(), narrow.s);
  return narrow;
}
} // namespace itk::ocl
