// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "ops/neighborhoods/Stencil.h"

#include "KernelSources.h"
#include "blocks/Launching.h"
#include "blocks/Scalars.h"
#include "detail/itkOclGatherOps.h"

#include <algorithm>

namespace itk::ocl
{
namespace
{
constexpr std::int64_t MostCostPerTapInTiles = 8;

/** The least box of offsets that holds the centre and the runs. */
Region
BoundsOf(const TapRuns & runs)
{
  Region bounds;
  for (const TapRun & run : runs)
  {
    for (unsigned int axis = 0; axis < MaximumDimension; ++axis)
    {
      const std::int64_t end = std::max<std::int64_t>(bounds.End(axis), run.first[axis] + (axis == 0 ? run.length : 1));
      bounds.index[axis] = std::min<std::int64_t>(bounds.index[axis], run.first[axis]);
      bounds.size[axis] = end - bounds.index[axis];
    }
  }
  return bounds;
}

/** TAPS of Window.cl. */
std::int64_t
BitsOfTaps(const TapRuns & runs)
{
  if (!Region().Padded({ 1, 1, 1, 0 }).Contains(BoundsOf(runs)))
  {
    return 0;
  }
  std::int64_t bits = 0;
  for (const auto & [first, length] : runs)
  {
    bits |= ((1 << length) - 1) << (13 + first[0] + 3 * first[1] + 9 * first[2]);
  }
  return bits;
}

void
ApplyStencil(Job & job, const Volume & input, const Volume & output, const Stencil & stencil)
{
  std::int64_t tapCount = 0;
  for (const TapRun & run : stencil.runs)
  {
    tapCount += run.length;
  }
  const std::int64_t taps = BitsOfTaps(stencil.runs);
  const bool hasTiles = taps != 0 && stencil.costPerTap <= MostCostPerTapInTiles && stencil.step == Lattice().step;
  const std::int64_t tileY = hasTiles && output.dimension > 1 ? 4 : 1;
  const std::int64_t tileZ = hasTiles && output.dimension > 2 ? 2 : 1;

  const ScalarType real =
    stencil.prefersDouble ? ChooseReal(job, input.type, output.type, *stencil.prefersDouble) : ScalarType::Float32;
  Defines defines = PixelDefines(job, input, output, real).Append(stencil.defines);
  defines.Set("DIMENSION", output.dimension)
    .Set("COMPONENTS", output.components)
    .Set("TILE_Y", tileY)
    .Set("TILE_Z", tileZ);
  defines.Set("TAPS", taps)
    .Set("TAP_COUNT", taps != 0 ? tapCount : 0)
    .Set("HAS_BOUNDARY", stencil.boundary.has_value());
  Kernel kernel(
    job, ProgramSource({ kernels::Block, kernels::Window, stencil.source, kernels::Stencil }), "ApplyStencil", defines);

  const std::size_t words = stencil.runs.size() * (sizeof(TapRun) / sizeof(cl_int));
  const Volume      runs = words == 0 ? Volume() : job.SendConstants(stencil.runs.data(), ScalarType::Int32, words);
  bool              hasArguments = false;
  for (const Region & block : SplitIntoBlocks(output.region, (32 + stencil.costPerTap * tapCount) * output.components))
  {
    Extent firstCentre{};
    Extent last{};
    for (unsigned int axis = 0; axis < MaximumDimension; ++axis)
    {
      firstCentre[axis] = block.index[axis] * stencil.step[axis] - input.region.index[axis];
      last[axis] = input.region.size[axis] - 1;
    }
    kernel.SetArguments(input, ToInt4(firstCentre), ToInt4(stencil.step), ToInt4(last), StridesOf(input));
    kernel.AddArguments(output, cl_long{ output.OffsetOf(block.index) }, StridesOf(output), ToInt4(block.size));
    if (!std::exchange(hasArguments, true))
    {
      AddScalar(kernel, input.type, stencil.boundary.value_or(0.0));
      kernel.AddArguments(IfAny{ runs }, static_cast<cl_int>(stencil.runs.size()));
      if (stencil.addArguments)
      {
        stencil.addArguments(job, kernel, input, real);
      }
    }
    LaunchBox(kernel,
              { block.size[0] * output.components,
                DivideUp(block.size[1], tileY),
                DivideUp(block.size[2], tileZ),
                block.size[3] });
  }
}
} // namespace

TapRuns
RunsOf(const Region & box, const std::vector<bool> & isIn)
{
  TapRuns runs;
  for (std::int64_t row = 0; row * box.size[0] < box.PixelCount(); ++row)
  {
    const Extent first = box.IndexOf(row * box.size[0]);
    bool         isInRun = false;
    for (std::int64_t x = 0; x < box.size[0]; ++x)
    {
      const bool isTap = isIn.empty() || isIn[row * box.size[0] + x];
      if (isTap && !isInRun)
      {
        std::copy(first.begin(), first.end(), runs.emplace_back().first.begin());
        runs.back().first[0] += static_cast<cl_int>(x);
      }
      if (isTap)
      {
        ++runs.back().length;
      }
      isInRun = isTap;
    }
  }
  return runs;
}

TapRuns
RunsOf(const Window & window)
{
  return RunsOf(Region().Padded(window.radius), window.isIn);
}

bool
IsSmall(const Window & window)
{
  return Region().Padded({ 1, 1, 1, 0 }).Contains(Region().Padded(window.radius));
}

Window
NearestNeighborsIn(const Layout & image)
{
  Window window;
  std::fill_n(window.radius.begin(), image.dimension, 1);
  return window;
}

Pass
StencilPass(const Layout & output, const Stencil & stencil)
{
  Pass pass{ output,
             [stencil](Job & job, const Volume & from, const Volume & to) { ApplyStencil(job, from, to, stencil); } };
  pass.inputFor = [bounds = BoundsOf(stencil.runs), step = stencil.step](const Region & block) {
    Region span = Lattice{ step, bounds.index }.SpanOf(block);
    for (unsigned int axis = 0; axis < MaximumDimension; ++axis)
    {
      span.size[axis] += bounds.size[axis] - 1;
    }
    return span;
  };
  const std::uint64_t tableBytes = stencil.runs.size() * sizeof(TapRun) + stencil.tableBytes;
  pass.scratchBytes = [tableBytes](const Job &, const Region &) { return tableBytes; };
  pass.acceptsMore = EveryAxis;
  return pass;
}
} // namespace itk::ocl
