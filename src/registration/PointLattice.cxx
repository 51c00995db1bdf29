// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/PointLattice.h"

#include "registration/Inputs.h"

#include <algorithm>
#include <cmath>

namespace itk::ocl::reg
{
Coordinates
PointLattice::At(std::int64_t number) const
{
  Coordinates index = IndexOfPixel(counts, number);
  for (unsigned int axis = 0; axis < MaximumDimension; ++axis)
  {
    index[axis] = first[axis] + index[axis] * step[axis];
  }
  return index;
}

PointLattice
LatticeOfSteps(const Region & region, const Extent & steps)
{
  PointLattice lattice;
  for (unsigned int axis = 0; axis < MaximumDimension; ++axis)
  {
    const std::int64_t margin = (region.size[axis] - 1) % steps[axis] / 2;
    lattice.counts[axis] = 1 + (region.size[axis] - 1) / steps[axis];
    lattice.first[axis] = static_cast<double>(region.index[axis] + margin);
    lattice.step[axis] = static_cast<double>(steps[axis]);
  }
  return lattice;
}

PointLattice
LatticeOfAbout(const Region & region, std::int64_t count)
{
  const double root = std::cbrt(static_cast<double>(region.PixelCount()) / static_cast<double>(count));
  for (std::int64_t step = std::max<std::int64_t>(std::llround(root), 1);; ++step)
  {
    // A flat or thin region needs longer steps.
    const PointLattice lattice = LatticeOfSteps(region, { step, step, step, step });
    if (lattice.Count() <= 2 * count)
    {
      return lattice;
    }
  }
}
} // namespace itk::ocl::reg
