// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "SampleJacobian.h"

#include "Reach.h"
#include "Voxels.h"

#include "vnl/vnl_det.h"

#include <algorithm>

namespace itk::ocl::apps
{
io::AnyImage
SampleJacobian(const OclAnyTransform & transform, const io::AnyGrid & grid, io::TransformQuantity quantity)
{
  io::AnyImage      result = io::AnyTransformix(transform, grid).Sample(quantity);
  const Reach       reach(transform);
  const Voxels      voxels(grid);
  const std::size_t dimension = grid.size();
  ForEachInParallel(voxels.Count(), [&](std::size_t voxel) {
    const auto slopes = reach.FindSlopesAtRim(voxels.PointOf(voxel));
    if (!slopes)
    {
      return;
    }
    const auto & rows = slopes->matrix;
    if (quantity == io::TransformQuantity::JacobianDeterminant)
    {
      ValuesOf(result)[voxel] =
        static_cast<float>(dimension == 2 ? vnl_det(rows[0].data(), rows[1].data())
                                          : vnl_det(rows[0].data(), rows[1].data(), rows[2].data()));
      return;
    }
    for (std::size_t row = 0; row < dimension; ++row)
    {
      std::copy_n(rows[row].begin(), dimension, ValuesOf(result) + (voxel * dimension + row) * dimension);
    }
  });
  return result;
}

float
FindOrientation(const io::AnyImage & determinants)
{
  const std::size_t   count = determinants.GetNumberOfPixels();
  const float * const values = ValuesOf(determinants);
  const std::size_t   negative = std::count_if(values, values + count, [](float value) { return value < 0; });
  return 2 * negative > count ? -1 : 1;
}
} // namespace itk::ocl::apps
