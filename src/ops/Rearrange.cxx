// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "detail/itkOclRearrangeOps.h"

#include "KernelSources.h"
#include "blocks/Launching.h"
#include "blocks/Scalars.h"

#include <algorithm>

namespace itk::ocl
{
namespace
{
Region
SourceRegionOf(const Region & block, const Rearrangement & how)
{
  Region source;
  for (unsigned int axis = 0; axis < MaximumDimension; ++axis)
  {
    source.index[how.sourceAxis[axis]] =
      how.offset[axis] + (how.isFlipped[axis] ? 1 - block.End(axis) : block.index[axis]);
    source.size[how.sourceAxis[axis]] = block.size[axis];
  }
  return source;
}

void
RearrangeBlock(Job & job, const Volume & input, const Volume & output, const Rearrangement & how)
{
  constexpr std::int64_t run = 8;

  // The kernel's y is the axis that its items run along. If that is the input's x, each reads a whole line of the
  // cache.
  std::array<unsigned int, MaximumDimension> axes{ 0, 1, 2, 3 };
  const auto alongX = std::find(how.sourceAxis.begin(), how.sourceAxis.end(), 0U) - how.sourceAxis.begin();
  std::swap(axes[1], axes[std::max<std::ptrdiff_t>(alongX, 1)]);
  Region whole;
  for (unsigned int axis = 0; axis < MaximumDimension; ++axis)
  {
    whole.index[axis] = output.region.index[axes[axis]];
    whole.size[axis] = output.region.size[axes[axis]];
  }

  const Layout from = input.buffer ? Layout(input) : output.With(Region{ {}, {} });
  // Offsets of the padding lie outside the input, by up to its length along each axis.
  Defines defines = PixelDefines(job, from, output, ScalarType::Float32, from.ScalarCount() + output.ScalarCount());
  defines.Set("RUN", run).Set("DIMENSION", MaximumDimension).Set("COMPONENTS", output.components);
  Kernel kernel(job, ProgramSource({ kernels::Block, kernels::Rearrange }), "Rearrange", defines);

  std::vector<ScalarValue> components = how.padding;
  components.resize(output.components);
  const Volume padding = SendScalars(job, output.type, components.data(), components.size());

  for (const Region & block : SplitIntoBlocks(whole, 32 * output.components))
  {
    Extent   inputFirst{}, outputFirst{}, insideFirst{}, insideEnd{};
    cl_long4 inputStride{}, outputStride{};
    for (unsigned int axis = 0; axis < MaximumDimension; ++axis)
    {
      const unsigned int own = axes[axis];
      const unsigned int source = how.sourceAxis[own];
      const std::int64_t sign = how.isFlipped[own] ? -1 : 1;
      outputFirst[own] = block.index[axis];
      outputStride.s[axis] = output.Stride(own);
      inputFirst[source] = how.offset[own] + sign * block.index[axis];
      inputStride.s[axis] = sign * from.Stride(source);

      const std::int64_t entry =
        sign * ((sign > 0 ? from.region.index[source] : from.region.End(source) - 1) - inputFirst[source]);
      insideFirst[axis] = std::clamp<std::int64_t>(entry, 0, block.size[axis]);
      insideEnd[axis] = std::clamp<std::int64_t>(entry + from.region.size[source], 0, block.size[axis]);
    }
    kernel.SetArguments(
      IfAny{ input }, cl_long{ from.OffsetOf(inputFirst) }, inputStride, ToInt4(insideFirst), ToInt4(insideEnd));
    kernel.AddArguments(padding, output, cl_long{ output.OffsetOf(outputFirst) }, outputStride, ToInt4(block.size));
    LaunchBox(kernel,
              { block.size[0] * output.components, DivideUp(block.size[1], run), block.size[2], block.size[3] });
  }
}
} // namespace

Pass
Rearrange(const Layout & output, const Rearrangement & rearrangement)
{
  Pass pass{ output,
             [=](Job & job, const Volume & from, const Volume & to) { RearrangeBlock(job, from, to, rearrangement); } };
  pass.inputFor = [rearrangement](const Region & block) { return SourceRegionOf(block, rearrangement); };
  pass.acceptsMore = EveryAxis;
  return pass;
}
} // namespace itk::ocl
