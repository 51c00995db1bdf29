// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "detail/itkOclGaussianGradientOps.h"

#include "detail/itkOclIntermediate.h"
#include "itkOclFormula.h"

namespace itk::ocl
{
void
ComputeGaussianGradient(Job &                                             job,
                        const Source &                                    input,
                        const std::vector<DerivativeFilters> &            derivatives,
                        const std::array<Coordinates, MaximumDimension> & matrix,
                        const Sink &                                      output)
{
  // The stock filter keeps float between axes.
  const ScalarType between = input.buffered.type == ScalarType::Float64 ? ScalarType::Float64 : ScalarType::Float32;
  Job::Steps       steps(job, derivatives.size() + 1);

  std::vector<Source> results;
  Formula             product("0");
  for (std::size_t axis = 0; axis < derivatives.size(); ++axis, steps.Next())
  {
    Passes passes;
    for (const RecursiveGaussian & gaussian : derivatives[axis])
    {
      const Layout from = passes.empty() ? WantedOf(input) : passes.back().output;
      Append(passes, FilterRecursively(from, between, gaussian, DefaultMaximumLocalBufferSize));
    }
    results.push_back(MakeIntermediate(job, input, passes));

    Formula::Constant column{ "column" + std::to_string(axis), std::nullopt, {} };
    for (std::size_t row = 0; row < derivatives.size(); ++row)
    {
      column.values.emplace_back(matrix[row][axis]);
    }
    product.expression += " + " + column.name + " * " + static_cast<char>('a' + axis);
    product.With(column);
  }
  RunPasses(job,
            results.front(),
            { { { Pixelwise(output.layout, product, { results.begin() + 1, results.end() }) }, output } });
}
} // namespace itk::ocl
