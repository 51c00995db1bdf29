// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "ops/Walk.h"

#include "ops/Launching.h"

#include <cmath>

namespace itk::ocl
{
Walk
Walk::ByPixel(unsigned int dimension)
{
  return { std::min(dimension - 1, 2U) };
}

Walk
Walk::AcrossPlanes(unsigned int dimension)
{
  return { dimension - 1, 16 };
}

Walk
Walk::Following(const Job & job, unsigned int dimension, const Affine & toInput)
{
  // A CPU that is forced to separate memory imitates a GPU, so that tests reach that code too.
  if (job.GetDeviceInfo().IsCpu && job.UsesHostMemory())
  {
    return { 0, 64, 4 };
  }
  Walk walk = ByPixel(dimension);
  walk.runLength = dimension > 1 ? 16 : 1;

  // A GPU's load takes a turn for each line of the input that its neighbouring items touch.
  const auto & slopes = toInput.matrix;
  const double linesPerPixel = std::abs(slopes[1][0]) + std::abs(slopes[2][0]);
  walk.groupWidth = linesPerPixel < 0.4 ? 32 : linesPerPixel < 0.85 ? 16 : 8;
  if (dimension == 3 && walk.groupWidth < 32 && std::abs(slopes[0][2]) > std::abs(slopes[0][1]))
  {
    std::swap(walk.runAxis, walk.groupAxis);
  }
  return walk;
}

void
Walk::Launch(Kernel & kernel, const Extent & size) const
{
  Extent items = size;
  items[runAxis] = DivideUp(items[runAxis], runLength);
  LaunchBox(kernel, items, groupWidth, groupAxis);
}
} // namespace itk::ocl
