// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "mapping/ItemLayout.h"

#include <cmath>

namespace itk::ocl
{
ItemLayout
ItemLayout::ByPixel(unsigned int dimension)
{
  return { std::min(dimension - 1, 2U) };
}

ItemLayout
ItemLayout::AcrossPlanes(unsigned int dimension)
{
  ItemLayout items{ dimension - 1, 16 };
  items.mostItems = UsualBoxGroup / 2;
  return items;
}

ItemLayout
ItemLayout::Following(const Job & job, const Layout & output, const Affine & toInput, bool canTranspose)
{
  const unsigned int dimension = output.dimension;
  // A CPU that is forced to separate memory imitates a GPU, so that tests reach that code too.
  if (job.GetDeviceInfo().IsCpu && job.UsesHostMemory())
  {
    return { 0, 64, 4 };
  }
  ItemLayout items = ByPixel(dimension);
  items.runLength = dimension > 1 ? 16 : 1;

  // A GPU's load takes a cycle for each line of the input that its neighbouring items touch.
  const auto & slopes = toInput.matrix;
  const auto   linesAlong = [&slopes](unsigned int axis) {
    return std::abs(slopes[1][axis]) + std::abs(slopes[2][axis]);
  };
  const double linesPerPixel = linesAlong(0);

  // Near a quarter turn, items side by side along another axis follow the input's lines.
  constexpr std::uint64_t leastLocalBytes = 8192;
  canTranspose &= output.components == 1 && job.GetDeviceInfo().LocalMemoryBytes >= leastLocalBytes;
  for (unsigned int axis = 1; canTranspose && linesPerPixel >= 0.85 && axis < (dimension == 4 ? 2 : dimension); ++axis)
  {
    if (linesAlong(axis) < 0.4 * std::abs(slopes[0][axis]))
    {
      return { 0, SizeOf(output.type) >= 4 ? 8 : 16, 1, axis, 64 };
    }
  }

  items.groupWidth = linesPerPixel < 0.4 ? 32 : linesPerPixel < 0.85 ? 16 : 8;
  if (dimension == 3 && items.groupWidth < 32 && std::abs(slopes[0][2]) > std::abs(slopes[0][1]))
  {
    std::swap(items.runAxis, items.groupAxis);
  }
  return items;
}

void
ItemLayout::Launch(Kernel & kernel, const Extent & size) const
{
  Extent items = size;
  items[runAxis] = DivideUp(items[runAxis], runLength);
  LaunchBox(kernel, items, groupWidth, groupAxis, transposedItems > 0 ? transposedItems : mostItems);
}
} // namespace itk::ocl
