// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "detail/itkOclControlPointOps.h"

#include "ops/SplineBasis.h"

namespace itk::ocl
{
Passes
EvaluateControlPoints(const Job & job, const Layout & lattice, const Region & domain, const SplineAxes & axes)
{
  if (!IsFloating(lattice.type))
  {
    job.Refuse("the control points, " + lattice.Describe() + ", are integers. Use float or double.");
  }
  Passes passes;
  Layout output = lattice;
  // The last axis comes last, so that neighbouring items of the largest launch share their weights.
  for (unsigned int axis = 0; axis < lattice.dimension; ++axis)
  {
    const SplineBasis basis(job, axes[axis], lattice.region.size[axis], domain.size[axis]);
    output.region.index[axis] = domain.index[axis];
    output.region.size[axis] = domain.size[axis];

    Pass pass{ output, {} };
    pass.run = [basis, axis, start = domain.index[axis]](Job & running, const Volume & from, const Volume & to) {
      const BandMatrix matrix = basis.Sample(to.region.index[axis] - start, to.region.size[axis]);
      AxisProduct(running, matrix, axis, from, to).Run();
    };
    pass.inputFor = [axis, points = lattice.region](Region block) {
      block.index[axis] = points.index[axis];
      block.size[axis] = points.size[axis];
      return block;
    };
    // A row is its start, its first column and its weights. One that wraps round has a weight for each column.
    const std::int64_t wordsPerRow = 2 + (axes[axis].isClosed ? lattice.region.size[axis] : axes[axis].order + 1);
    pass.scratchBytes = [axis, wordsPerRow](const Job &, const Region & block) {
      return static_cast<std::uint64_t>(block.size[axis] * wordsPerRow) * sizeof(float);
    };
    passes.push_back(pass);
  }
  return passes;
}
} // namespace itk::ocl
