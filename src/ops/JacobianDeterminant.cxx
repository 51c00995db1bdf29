// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "detail/itkOclJacobianOps.h"

#include "KernelSources.h"
#include "blocks/Launching.h"

#include <functional>

namespace itk::ocl
{
namespace
{
void
RunJacobianDeterminant(Job &               job,
                       const Volume &      field,
                       const Volume &      output,
                       const Coordinates & weights,
                       const Affine &      direction)
{
  if (output.components != 1 || field.components != field.dimension)
  {
    job.Refuse("making " + output.Describe() + " from " + field.Describe() +
               " has no device form. Use a scalar output, and a field with one component for each axis.");
  }
  constexpr std::int64_t costPerPixel = 256;
  const ScalarType       real = ChooseReal(job, field.type, output.type);
  Kernel                 kernel(job,
                ProgramSource({ kernels::Block, kernels::Determinant, kernels::JacobianDeterminant }),
                "JacobianDeterminant",
                PixelDefines(job, field, field.With(output.type), real).Set("DIMENSION", field.dimension));
  for (const Region & block : SplitIntoBlocks(output.region, costPerPixel))
  {
    Extent first{};
    std::transform(block.index.begin(), block.index.end(), field.region.index.begin(), first.begin(), std::minus<>());
    kernel.SetArguments(field, ToInt4(field.region.size), StridesOf(field), ToInt4(first));
    kernel.AddArguments(output, cl_long{ output.OffsetOf(block.index) }, StridesOf(output), ToInt4(block.size));
    for (unsigned int axis = 0; axis < MaximumDimension; ++axis)
    {
      std::vector<double> weightsOfAxis;
      for (const Coordinates & row : direction.matrix)
      {
        weightsOfAxis.push_back(row[axis] * weights[axis] / 2);
      }
      kernel.AddReals(real, weightsOfAxis);
    }
    LaunchBox(kernel, block.size);
  }
}
} // namespace

Pass
JacobianDeterminant(const Layout & output, const Coordinates & weights, const Affine & direction)
{
  Pass pass{ output, [weights, direction](Job & job, const Volume & from, const Volume & to) {
              RunJacobianDeterminant(job, from, to, weights, direction);
            } };
  pass.inputFor = [](const Region & block) { return block.Padded({ 1, 1, 1, 1 }); };
  pass.acceptsMore = EveryAxis;
  return pass;
}
} // namespace itk::ocl
