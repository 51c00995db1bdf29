// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "elastix/components/AffineForms.h"

#include "vnl/vnl_matrix.h"
#include "vnl/vnl_matrix_exp.h"

#include <cmath>

namespace itk::ocl::elx
{
namespace
{
using SquareMatrix = vnl_matrix<double>;

void
RequireParameters(const Numbers & parameters, std::size_t count, unsigned int dimension)
{
  if (parameters.size() != count)
  {
    throw std::invalid_argument("this " + std::to_string(dimension) + "D transform needs " + std::to_string(count) +
                                " parameters, but there are " + std::to_string(parameters.size()));
  }
}

Numbers
WithShiftOf(const SquareMatrix & matrix, const Numbers & parameters)
{
  Numbers affine(matrix.begin(), matrix.end());
  affine.insert(affine.end(), parameters.end() - matrix.rows(), parameters.end());
  return affine;
}
} // namespace

Numbers
AffineFromDti(const Numbers & parameters, unsigned int dimension)
{
  const unsigned int angles = dimension == 2 ? 1 : 3;
  RequireParameters(parameters, angles + 3 * dimension, dimension);

  const SquareMatrix identity(dimension, dimension, vnl_matrix_identity);
  SquareMatrix       matrix = identity;
  auto               next = parameters.begin();
  for (unsigned int pole = 3 - angles; pole < 3; ++pole, ++next)
  {
    const unsigned int from = (pole + 1) % 3;
    const unsigned int to = (pole + 2) % 3;
    SquareMatrix       rotation = identity;
    rotation(from, from) = rotation(to, to) = std::cos(*next);
    rotation(from, to) = std::sin(*next);
    rotation(to, from) = -std::sin(*next);
    matrix *= rotation;
  }
  for (unsigned int axis = 0; axis < dimension; ++axis)
  {
    SquareMatrix shear = identity;
    shear(axis, (axis + dimension - 1) % dimension) = *next++;
    matrix *= shear;
  }
  for (unsigned int axis = 0; axis < dimension; ++axis)
  {
    matrix.scale_column(axis, *next++);
  }
  return WithShiftOf(matrix, parameters);
}

Numbers
AffineFromLogarithm(const Numbers & parameters, unsigned int dimension)
{
  RequireParameters(parameters, dimension * (dimension + 1), dimension);
  const SquareMatrix logarithm(parameters.data(), dimension, dimension);
  // VNL sums a series, which cancels or does not end for a large matrix.
  if (!(logarithm.absolute_value_max() <= 7))
  {
    throw std::invalid_argument("an entry of the matrix's logarithm is not between -7 and 7");
  }
  return WithShiftOf(vnl_matrix_exp(logarithm), parameters);
}
} // namespace itk::ocl::elx
