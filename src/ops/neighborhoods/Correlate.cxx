// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "detail/itkOclNeighborhoodOps.h"

#include "KernelSources.h"
#include "blocks/Launching.h"
#include "detail/itkOclConvolveOps.h"
#include "ops/neighborhoods/Stencil.h"

#include <algorithm>

namespace itk::ocl
{
Passes
Correlate(const Layout &                     input,
          const Layout &                     output,
          const Extent &                     radius,
          const std::vector<double> &        weights,
          const std::optional<ScalarValue> & boundary)
{
  const auto axis = static_cast<unsigned int>(std::max_element(radius.begin(), radius.end()) - radius.begin());
  if (!boundary && CountPixels({ radius }) == 2 * radius[axis] + 1)
  {
    return Convolve(input, output, { { axis, weights, -radius[axis] } });
  }

  Stencil stencil{ kernels::Correlate, RunsOf(Window{ radius }) };
  stencil.boundary = boundary;
  stencil.prefersDouble = !IsFloating(output.type);
  stencil.tableBytes = weights.size() * sizeof(double);
  stencil.addArguments = [weights](Job & job, Kernel & kernel, const Layout &, ScalarType real) {
    kernel.AddArgument(SendReals(job, weights, real));
  };
  return { StencilPass(output, stencil) };
}
} // namespace itk::ocl
