// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "detail/itkOclNeighborhoodOps.h"

#include "KernelSources.h"
#include "blocks/Scalars.h"
#include "detail/itkOclGatherOps.h"
#include "ops/neighborhoods/Stencil.h"

namespace itk::ocl
{
namespace
{
std::vector<double>
InversesOf(const Coordinates & spacing, unsigned int dimension)
{
  std::vector<double> inverses(MaximumDimension);
  for (unsigned int axis = 0; axis < dimension; ++axis)
  {
    inverses[axis] = 1 / spacing[axis];
  }
  return inverses;
}
} // namespace

Pass
GradientMagnitude(const Layout & output, const Coordinates & spacing, bool isSquared)
{
  Stencil stencil{ kernels::GradientMagnitude, RunsOf(NearestNeighborsIn(output)) };
  stencil.defines.Set("IS_SQUARED", isSquared);
  stencil.prefersDouble = !IsFloating(output.type);
  stencil.costPerTap = 2;
  stencil.addArguments = [spacing](Job &, Kernel & kernel, const Layout & input, ScalarType real) {
    kernel.AddReals(real, InversesOf(spacing, input.dimension));
  };
  return StencilPass(output, stencil);
}

Pass
Diffuse(const Layout & output, const Coordinates & spacing, double squaredEdgeScale, double timeStep)
{
  if (squaredEdgeScale == 0)
  {
    return GatherPass(output);
  }
  Stencil stencil{ kernels::Diffuse, RunsOf(NearestNeighborsIn(output)) };
  stencil.prefersDouble = false;
  stencil.costPerTap = 16;
  stencil.addArguments = [=](Job &, Kernel & kernel, const Layout & input, ScalarType real) {
    kernel.AddReals(real, InversesOf(spacing, input.dimension));
    kernel.AddReals(real, { std::max(-1 / squaredEdgeScale, ValueAs<double>(LowestOf(real))) });
    kernel.AddReals(real, { timeStep });
  };
  return StencilPass(output, stencil);
}
} // namespace itk::ocl
