// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef Pyramids_h
#define Pyramids_h

#include "support/Compare.h"

#include "itkArray2D.h"

namespace test
{
/** Factors that never grow from one level to the next, and mostly divide each other. */
inline itk::Array2D<unsigned int>
RandomSchedule(Random & random, unsigned int dimension)
{
  itk::Array2D<unsigned int> schedule(random.Integer(1, 4), dimension);
  const bool                 isDivisible = !random.OneIn(4);
  for (unsigned int axis = 0; axis < dimension; ++axis)
  {
    unsigned int factor = random.Pick({ 1, 1, 1, 2, 3 });
    for (unsigned int level = schedule.rows(); level-- > 0;)
    {
      schedule(level, axis) = factor;
      factor = isDivisible ? factor * random.Pick({ 1, 2, 2 }) : factor + random.Integer(0, 2);
    }
  }
  return schedule;
}

/** With a start index, shrinking by more than the length picks a pixel outside the image. */
inline Shape
RandomShapeFor(Random & random, const itk::Array2D<unsigned int> & schedule)
{
  Shape shape = RandomShape(random, schedule.cols());
  for (unsigned int axis = 0; axis < schedule.cols(); ++axis)
  {
    shape.region.index[axis] = shape.region.size[axis] < schedule(0, axis) ? 0 : shape.region.index[axis];
  }
  return shape;
}

/** A level as a registration method sees it: through Image, with no further update. */
template <typename TPixel, unsigned int VDimension>
Snapshot
SnapshotOfLevel(const itk::Image<TPixel, VDimension> & level)
{
  EXPECT_EQ(level.GetBufferedRegion(), level.GetLargestPossibleRegion());
  const TPixel * const pixels =
    level.GetPixelContainer()->Size() ? &level.GetPixel(level.GetBufferedRegion().GetIndex()) : nullptr;
  return { ocl::GridOf(level), ocl::LayoutOf(level), pixels };
}
} // namespace test

#endif
