// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "detail/itkOclNeighborhoodOps.h"

#include "KernelSources.h"
#include "blocks/Launching.h"
#include "detail/itkOclConvolveOps.h"
#include "itkOclFormula.h"
#include "ops/neighborhoods/Stencil.h"

namespace itk::ocl
{
namespace
{
/** Truncation exposes the last bit, so an integer result needs exact sums: of integers, or in double as ITK's are. */
Stencil
MeanStencil(const Region & box, ScalarType output, const char * sumType)
{
  Stencil stencil{ kernels::Mean, RunsOf(box) };
  stencil.defines.Set("SUM", sumType);
  stencil.prefersDouble = !IsFloating(output);
  stencil.addArguments = [count = box.PixelCount()](Job &, Kernel & kernel, const Layout &, ScalarType real) {
    kernel.AddArgument(static_cast<cl_int>(count));
    kernel.AddReals(real, { 1 / static_cast<double>(count) });
  };
  return stencil;
}

Passes
MeanAxisByAxis(const Job & job, const Layout & input, const Layout & output, const Extent & radius)
{
  std::vector<AxisKernel> kernels;
  for (unsigned int axis = 0; axis < input.dimension; ++axis)
  {
    if (const std::int64_t width = 2 * radius[axis] + 1; width > 1)
    {
      const double weight = IsFloating(output.type) ? 1 / static_cast<double>(width) : 1;
      kernels.push_back({ axis, std::vector(width, weight), -radius[axis] });
    }
  }
  if (IsFloating(output.type))
  {
    return Convolve(input, output, kernels);
  }

  const std::int64_t count = CountPixels({ radius });
  const bool         floatHoldsSums =
    !IsFloating(input.type) && SizeOf(input.type) <= 2 && count << 8 * SizeOf(input.type) <= 1 << 24;
  Passes passes = Convolve(input, output.With(ChooseReal(job, input.type, output.type, !floatHoldsSums)), kernels);
  passes.push_back(
    Pixelwise(output, Formula(IsFloating(input.type) ? "a / count" : "(long)a / count").With("count", count)));
  return passes;
}
} // namespace

Passes
Mean(const Job & job, const Layout & input, const Layout & output, const Extent & radius)
{
  if (!IsSmall({ radius }))
  {
    return MeanAxisByAxis(job, input, output, radius);
  }
  const bool addsIntegers = !IsFloating(input.type) && SizeOf(input.type) <= 2;
  Stencil    stencil = MeanStencil(Region().Padded(radius), output.type, addsIntegers ? "int" : "Real");
  stencil.defines.Set("IS_BIN", false).Set("ROUNDS", false);
  return { StencilPass(output, stencil) };
}

Pass
BinShrink(const Layout & output, const Extent & factors, bool rounds)
{
  Stencil stencil = MeanStencil({ {}, factors }, output.type, "Real");
  stencil.defines.Set("IS_BIN", true).Set("ROUNDS", rounds);
  stencil.step = factors;
  return StencilPass(output, stencil);
}
} // namespace itk::ocl
