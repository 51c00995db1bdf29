// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "Sweeps.h"

#include "support/Scalars.h"

namespace test
{
Shape
MediumShape(Random & random, unsigned int dimension, int shortestSide)
{
  const bool needsBlocks = itk::OclRuntime::GetMemoryLimit() == ocl::SmallestBudget;
  if (const std::uint64_t limit = itk::OclRuntime::GetMemoryLimit();
      limit > ocl::SmallestBudget && limit <= 8 * ocl::SmallestBudget)
  {
    itk::OclRuntime::SetMemoryLimit(ocl::SmallestBudget);
    return MediumShape(random, dimension, shortestSide);
  }
  for (;;)
  {
    const Shape shape = RandomShape(random, dimension, shortestSide);
    if (const std::int64_t pixels = shape.region.PixelCount();
        needsBlocks ? pixels > 10000 && pixels < 24000 : pixels < 8000)
    {
      return shape;
    }
  }
}

void
FillWithLabels(Random & random, const ocl::Layout & layout, void * pixels, int greatest)
{
  // Most pixels take after a neighbour.
  const int speckle = random.Pick({ 1, 3, 20, 200 });
  VisitScalars(layout.type, pixels, [&](auto * labels) {
    for (std::int64_t pixel = 0; pixel < layout.ScalarCount(); ++pixel)
    {
      const std::int64_t neighbor = pixel - layout.Stride(random.Integer(0, static_cast<int>(layout.dimension) - 1));
      labels[pixel] = neighbor >= 0 && !random.OneIn(speckle) ? labels[neighbor]
                      : random.OneIn(2)                       ? 0
                                                              : random.Integer(1, greatest);
    }
  });
}

Tolerance
ToleranceOf(const Trial & trial, const Snapshot & expected)
{
  if (ocl::IsFloating(expected.layout.type))
  {
    return { trial.tolerance * expected.Range() };
  }
  return { 0, trial.tolerance > 0 && !itk::OclRuntime::GetDevice().HasDouble ? 1U : 0U };
}
} // namespace test
