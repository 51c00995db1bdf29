// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "itkOclResampleOps.h"

#include "ops/KernelSources.h"
#include "ops/Launching.h"
#include "ops/PositionTables.h"

#include <algorithm>
#include <cmath>

namespace itk::ocl
{
namespace
{
std::int64_t
Tune(const char * name, std::int64_t value)
{
  const char * t = std::getenv(name);
  return t ? std::atoi(t) : value;
} // TUNE

/** Positions inside the input are 32-bit integers in the kernels. */
constexpr std::int64_t LongestInputSide = std::int64_t{ 1 } << 29;
} // namespace

Region
RequiredInputRegion(const Mapping & mapping, const Interpolation &, const Region & output)
{
  const Region & whole = mapping.input.region;
  if (whole.PixelCount() == 0)
  {
    return whole;
  }

  const Affine map = mapping.input.pointToIndex.After(mapping.transform.After(mapping.output.indexToPoint));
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
    if (!std::isfinite(high - low))
    {
      return whole;
    }
    const auto toIndex = [&](double position) {
      return static_cast<std::int64_t>(
        std::clamp(position, static_cast<double>(whole.index[axis]), static_cast<double>(whole.End(axis) - 1)));
    };
    // The extra pixel absorbs round-off.
    required.index[axis] = toIndex(std::floor(low) - 1);
    required.size[axis] = toIndex(std::ceil(high) + 1) - required.index[axis] + 1;
  }
  return required;
}

void
Resample(Job &                 job,
         const Volume &        input,
         const Volume &        output,
         const Mapping &       mapping,
         const Interpolation & interpolation)
{
  if (*std::max_element(input.region.size.begin(), input.region.size.end()) > LongestInputSide)
  {
    job.Refuse("the input, " + input.Describe() + ", has a side of over " + std::to_string(LongestInputSide) +
               " pixels. Request a smaller region.");
  }

  const PositionTables tables(mapping, input);
  const bool           isNearest = interpolation.kind == InterpolatorKind::Nearest;
  const ScalarType     real = !tables.FitsFixedPoint(output.region) ? ScalarType::Float64
                              : isNearest                           ? ScalarType::Float32
                                                                    : ChooseReal(job, input.type, output.type);

  const unsigned int runAxis = std::min(output.dimension - 1, 2U);
  const std::int64_t run = runAxis == 0 ? 1 : Tune("T_RUN", 8);
  Defines            defines = PixelDefines(job, input, output, real);
  defines.Set("DIMENSION", output.dimension)
    .Set("INPUT_DIMENSION", input.dimension)
    .Set("COMPONENTS", input.components);
  defines.Set("RUN_AXIS", runAxis).Set("RUN", run).Set("EXTRAPOLATES", interpolation.extrapolates);
  defines.Set("INTERPOLATE", isNearest ? "InterpolateNearest" : "InterpolateLinear");
  Kernel kernel(job,
                ProgramSource({ kernels::Block, kernels::Position, kernels::Interpolate, kernels::Resample }),
                "Resample",
                defines);

  std::vector<char> defaultBytes = interpolation.defaultPixel;
  defaultBytes.resize(output.components * SizeOf(output.type));
  const Volume defaultPixel = job.SendParameters(defaultBytes.data(), output.type, output.components);

  const std::vector<Region> blocks = SplitIntoBlocks(output.region, 128 * std::int64_t{ input.components });
  Job::Steps                steps(job, blocks.size());
  for (const Region & block : blocks)
  {
    kernel.SetArguments(input,
                        ToInt4(input.region.size),
                        StridesOf(input),
                        output,
                        OffsetOf(output, block.index),
                        StridesOf(output),
                        ToInt4(block.size),
                        tables.Send(job, block, real),
                        defaultPixel);
    Extent items = block.size;
    items[runAxis] = DivideUp(items[runAxis], run);
    LaunchBox(kernel, items);
    steps.Next();
  }
}
} // namespace itk::ocl
