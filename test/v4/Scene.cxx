// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "v4/Scene.h"

#include <cmath>

namespace test
{
Shape
ShapeAround(Random & random, unsigned int dimension, const ocl::Coordinates & centre, int shortestSide)
{
  Shape shape;
  if (!random.OneIn(4))
  {
    shape.direction = RandomRotation(random, dimension, 3);
  }
  const bool isShifted = random.OneIn(4);
  for (unsigned int axis = 0; axis < dimension; ++axis)
  {
    shape.region.size[axis] = shortestSide + random.Integer(0, 3);
    shape.region.index[axis] = isShifted ? random.Integer(-2, 2) : 0;
    shape.spacing[axis] = random.Real(0.8, 1.6);
    shape.origin[axis] = centre[axis];
  }
  for (unsigned int axis = 0; axis < dimension; ++axis)
  {
    const double middle = static_cast<double>(shape.region.index[axis] + shape.region.End(axis) - 1) / 2;
    const double distance = (middle + random.Real(-0.5, 0.5)) * shape.spacing[axis];
    for (unsigned int row = 0; row < dimension; ++row)
    {
      shape.origin[row] -= shape.direction[row][axis] * distance;
    }
  }
  return shape;
}

double
TextureAt(const ocl::Coordinates & point, double phase)
{
  const auto [x, y, z, unused] = point;
  return 30 * std::sin(0.5 * x + 0.2 * z + phase) * std::cos(0.4 * y - phase) +
         20 * std::sin(0.3 * y + 0.6 * z - 0.25 * x + phase / 2);
}

testing::AssertionResult
AreClose(const std::vector<double> & found, const std::vector<double> & expected, double tolerance)
{
  double largest = 0;
  for (const double value : expected)
  {
    largest = std::max(largest, std::abs(value));
  }
  if (found.size() != expected.size() || !(largest > 0))
  {
    return testing::AssertionFailure() << found.size() << " numbers against " << expected.size() << " of up to "
                                       << largest;
  }
  for (std::size_t number = 0; number < found.size(); ++number)
  {
    if (!(std::abs(found[number] - expected[number]) <= tolerance * largest))
    {
      return testing::AssertionFailure() << "number " << number << " is " << found[number] << " and not "
                                         << expected[number] << ", where the largest is " << largest;
    }
  }
  return testing::AssertionSuccess();
}

void
SweepWhole(int seeds, const std::function<void(Random &)> & check)
{
  Sweep(seeds, [&check, limit = itk::OclRuntime::GetMemoryLimit()](Random & random) {
    itk::OclRuntime::SetMemoryLimit(limit);
    check(random);
  });
}
} // namespace test
