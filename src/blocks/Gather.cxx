// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "detail/itkOclGatherOps.h"

#include "KernelSources.h"
#include "blocks/Launching.h"

namespace itk::ocl
{
void
Gather(Job & job, const Volume & input, const Volume & output, const Lattice & lattice, std::int64_t outputOffset)
{
  const Region span = lattice.SpanOf(output.region);
  if (!input.region.Contains(span))
  {
    job.Fail("the output, " + output.Describe() + ", samples outside the input, " + input.Describe() +
             ". Use smaller shrink factors, or a start index of 0.");
  }

  constexpr std::int64_t scalarsPerItem = 4;
  constexpr std::int64_t costPerScalar = 32;
  const bool             isDense = outputOffset == 0 && span == input.region && span.size == output.region.size;
  Defines                defines = PixelDefines(job, input, output, ScalarType::Float32);
  defines.Set("RUN", scalarsPerItem).Set("DIMENSION", MaximumDimension).Set("COMPONENTS", input.components);
  Kernel kernel(job, ProgramSource({ kernels::Block, kernels::Gather }), isDense ? "CastAll" : "CastLattice", defines);

  if (isDense)
  {
    kernel.SetArguments(FirstItem, input, output, cl_long{ output.ScalarCount() });
    LaunchItems(
      kernel, DivideUp(output.ScalarCount(), scalarsPerItem), kernel.FitGroup(256), scalarsPerItem * costPerScalar);
    return;
  }
  for (const Region & block : SplitIntoBlocks(output.region, costPerScalar * input.components))
  {
    kernel.SetArguments(input,
                        cl_long{ input.OffsetOf(lattice.SpanOf(block).index) },
                        StridesOf(input, lattice.step),
                        output,
                        cl_long{ outputOffset + output.OffsetOf(block.index) },
                        StridesOf(output),
                        ToInt4(block.size));
    LaunchBox(kernel, block.size);
  }
}

Volume
Crop(Job & job, const Volume & input, const Region & region)
{
  if (input.region == region)
  {
    return input;
  }
  Volume part = job.Allocate(input.With(region));
  Gather(job, input, part);
  return part;
}

Pass
GatherPass(const Layout & output, const Lattice & lattice)
{
  Pass pass{ output, [lattice](Job & job, const Volume & from, const Volume & to) { Gather(job, from, to, lattice); } };
  pass.inputFor = [lattice](const Region & block) { return lattice.SpanOf(block); };
  pass.acceptsMore = EveryAxis;
  return pass;
}

Passes
CastUnlessLossless(const Layout & input, ScalarType type)
{
  const bool isLossless = input.type == type || (IsFloating(type) && FitsFloat(input.type));
  return isLossless ? Passes() : Passes{ GatherPass(input.With(type)) };
}
} // namespace itk::ocl
