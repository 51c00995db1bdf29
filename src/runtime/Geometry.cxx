// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "detail/itkOclGeometry.h"

#include <numeric>

namespace itk::ocl
{
Affine
Affine::Identity()
{
  Affine identity;
  for (unsigned int axis = 0; axis < MaximumDimension; ++axis)
  {
    identity.matrix[axis][axis] = 1;
  }
  return identity;
}

Coordinates
Affine::operator()(const Coordinates & point) const
{
  Coordinates result{};
  for (unsigned int row = 0; row < MaximumDimension; ++row)
  {
    result[row] = std::inner_product(point.begin(), point.end(), matrix[row].begin(), offset[row]);
  }
  return result;
}

Affine
Affine::After(const Affine & other) const
{
  Affine product{ {}, (*this)(other.offset) };
  for (unsigned int row = 0; row < MaximumDimension; ++row)
  {
    for (unsigned int column = 0; column < MaximumDimension; ++column)
    {
      for (unsigned int k = 0; k < MaximumDimension; ++k)
      {
        product.matrix[row][column] += matrix[row][k] * other.matrix[k][column];
      }
    }
  }
  return product;
}
} // namespace itk::ocl
