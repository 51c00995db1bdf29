// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/v4/SampleMap.h"

namespace itk::ocl::v4
{
SampleMap::SampleMap(Job & job, const Samples & samples, const TransformTree & transform)
  : chain({ samples.GetDomain().grid,
            transform,
            [&samples](const Extent & sample) { return samples.GetPoint(sample[0]); } },
          samples.GetDomain().dimension)
{
  if (chain.GetChain().isOpaque)
  {
    job.Refuse("a transform has no device form, or has parameters that are not finite. Use linear transforms, "
               "B-splines and displacement fields.");
  }
  deformations = chain.SendDeformations(reg::Launcher(job, samples.GetDomain().dimension, chain.CountScalars()));
}

Affine
SampleMap::GetGradientMap() const
{
  const Route &  exit = chain.GetChain().exit;
  const Affine & outer = exit.gains.empty() ? exit.affine : exit.gains.front();
  Affine         transposed;
  for (unsigned int row = 0; row < MaximumDimension; ++row)
  {
    for (unsigned int column = 0; column < MaximumDimension; ++column)
    {
      transposed.matrix[row][column] = outer.matrix[column][row];
    }
  }
  return transposed;
}
} // namespace itk::ocl::v4
