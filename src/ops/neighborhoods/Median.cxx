// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "detail/itkOclNeighborhoodOps.h"

#include "KernelSources.h"
#include "ops/neighborhoods/Stencil.h"

namespace itk::ocl
{
Pass
Median(const Layout & output, const Extent & radius)
{
  const Window window{ radius };
  Stencil      stencil{ kernels::Median, RunsOf(window) };
  stencil.costPerTap = IsSmall(window) ? 24 : 128;
  stencil.addArguments = [rank = CountPixels(window) / 2](Job &, Kernel & kernel, const Layout &, ScalarType) {
    kernel.AddArgument(static_cast<cl_int>(rank));
  };
  return StencilPass(output, stencil);
}
} // namespace itk::ocl
