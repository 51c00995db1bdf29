// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "support/Fields.h"

namespace test
{
namespace
{
double
CentreAlong(const Shape & shape, unsigned int row)
{
  double centre = shape.origin[row];
  for (unsigned int axis = 0; axis < ocl::MaximumDimension; ++axis)
  {
    centre += shape.direction[row][axis] * shape.spacing[axis] *
              (static_cast<double>(shape.region.index[axis] + shape.region.End(axis) - 1) / 2);
  }
  return centre;
}
} // namespace

Shape
TurnedShape(Random & random, const Shape & shape, unsigned int dimension)
{
  Shape turned = shape;
  turned.direction = ocl::Affine{ RandomRotation(random, dimension, 0.3), {} }.After({ shape.direction, {} }).matrix;
  for (unsigned int axis = 0; axis < dimension; ++axis)
  {
    turned.spacing[axis] *= random.Real(0.7, 1.3);
    turned.region.index[axis] = random.Integer(-9, 9);
    turned.region.size[axis] += random.Integer(0, 3);
  }
  for (unsigned int row = 0; row < dimension; ++row)
  {
    turned.origin[row] += CentreAlong(shape, row) - CentreAlong(turned, row);
  }
  return turned;
}
} // namespace test
