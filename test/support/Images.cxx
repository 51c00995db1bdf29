// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "support/Images.h"

#include "support/Scalars.h"

#include <cmath>

namespace test
{
Shape
ShapeOfSize(std::initializer_list<std::int64_t> size)
{
  Shape shape;
  std::copy(size.begin(), size.end(), shape.region.size.begin());
  return shape;
}

Direction
RandomRotation(Random & random, unsigned int dimension, double largestAngle)
{
  ocl::Affine rotation = ocl::Affine::Identity();
  for (unsigned int first = 0; first < dimension; ++first)
  {
    for (unsigned int second = 0; second < first; ++second)
    {
      const double angle = random.Real(-largestAngle, largestAngle);
      ocl::Affine  turn = ocl::Affine::Identity();
      turn.matrix[first][first] = turn.matrix[second][second] = std::cos(angle);
      turn.matrix[first][second] = std::sin(angle);
      turn.matrix[second][first] = -std::sin(angle);
      rotation = turn.After(rotation);
    }
  }
  return rotation.matrix;
}

Shape
RandomShape(Random & random, unsigned int dimension, int shortestSide)
{
  const int    longestSide = std::array{ 3000, 150, 40, 13 }.at(dimension - 1);
  const bool   isShifted = random.OneIn(2);
  const double distance = random.Pick({ 0.0, 100.0, 1e5 });
  Shape        shape;
  for (unsigned int axis = 0; axis < dimension; ++axis)
  {
    const int side =
      random.OneIn(2) ? random.Pick({ 1, 1, 2, 4, 5, 7, 13, 31, 32, 127, 257 }) : random.Integer(1, longestSide);
    shape.region.size[axis] = std::clamp(side, shortestSide, longestSide);
    shape.region.index[axis] = isShifted ? random.Integer(-20, 20) : 0;
    shape.spacing[axis] = random.OneIn(2) ? random.Pick({ 0.5, 1.0, 2.0 }) : random.Real(0.3, 3);
    shape.origin[axis] = random.Real(-distance, distance);
    shape.direction[axis][axis] = random.Pick({ 1, 1, -1 });
  }
  if (random.OneIn(2))
  {
    shape.direction = RandomRotation(random, dimension, 3);
  }
  return shape;
}

ocl::Region
RandomPartOf(Random & random, const ocl::Region & whole)
{
  ocl::Region part = whole;
  for (unsigned int axis = 0; axis < ocl::MaximumDimension; ++axis)
  {
    const auto length = static_cast<int>(whole.size[axis]);
    part.size[axis] = random.OneIn(3) ? length : random.Integer(1, length);
    part.index[axis] += random.Integer(0, length - static_cast<int>(part.size[axis]));
  }
  return part;
}

void
FillRandomly(Random & random, const ocl::Layout & layout, void * pixels)
{
  VisitScalars(layout.type, pixels, [&](auto * scalars) {
    using Scalar = std::remove_pointer_t<decltype(scalars)>;
    const double low = std::max<double>(std::numeric_limits<Scalar>::lowest(), -40000);
    const double high = std::min<double>(std::numeric_limits<Scalar>::max(), 70000);
    for (std::int64_t index = 0; index < layout.ScalarCount();)
    {
      const std::int64_t run =
        std::min<std::int64_t>(index > 0 && random.OneIn(20) ? 20 : 1, layout.ScalarCount() - index);
      const double value = std::is_same_v<Scalar, bool> ? random.Integer(0, 1) : random.Real(low, high);
      std::fill_n(scalars + index, run, static_cast<Scalar>(value));
      index += run;
    }
  });
}
} // namespace test
