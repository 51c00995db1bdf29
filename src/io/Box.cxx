// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "io/Box.h"

#include <algorithm>

namespace itk::ocl::io
{
Box
BoxOf(const AnyGrid & grid)
{
  Box box;
  for (unsigned int axis = 0; axis < MaximumDimension; ++axis)
  {
    box.SetSize(axis, axis < grid.size() ? grid[axis].Size : 1);
  }
  return box;
}

AnyGrid
CropGrid(AnyGrid grid, const Box & box)
{
  for (unsigned int axis = 0; axis < grid.size(); ++axis)
  {
    grid[axis].Size = box.GetSize(axis);
    for (unsigned int row = 0; row < grid.size() && box.GetIndex(axis) != 0; ++row)
    {
      grid[row].Origin += grid[axis].Direction[row] * grid[axis].Spacing * static_cast<double>(box.GetIndex(axis));
    }
  }
  return grid;
}

ImageIORegion
ToIORegion(const Box & box, unsigned int dimension)
{
  ImageIORegion region(dimension);
  for (unsigned int axis = 0; axis < dimension; ++axis)
  {
    region.SetIndex(axis, axis < MaximumDimension ? box.GetIndex(axis) : 0);
    region.SetSize(axis, axis < MaximumDimension ? box.GetSize(axis) : 1);
  }
  return region;
}

std::array<Box, 2>
Halve(const Box & box, unsigned int axis)
{
  const SizeValueType lower = box.GetSize(axis) / 2;
  std::array          halves{ box, box };
  halves[0].SetSize(axis, lower);
  halves[1].SetSize(axis, box.GetSize(axis) - lower);
  halves[1].SetIndex(axis, box.GetIndex(axis) + static_cast<IndexValueType>(lower));
  return halves;
}

void
ForEachRun(const Box & whole, const Box & box, std::size_t pixelSize, const RunVisitor & visit)
{
  // Rows join where the box spans the axes below.
  std::size_t length = box.GetSize(0);
  for (unsigned int axis = 1; axis < MaximumDimension && box.GetSize(axis - 1) == whole.GetSize(axis - 1); ++axis)
  {
    length *= box.GetSize(axis);
  }
  for (std::size_t first = 0; first < box.GetNumberOfPixels(); first += length)
  {
    std::size_t offset = 0;
    std::size_t stride = 1;
    std::size_t rest = first;
    for (unsigned int axis = 0; axis < MaximumDimension; ++axis)
    {
      offset += (box.GetIndex(axis) + rest % box.GetSize(axis)) * stride;
      rest /= box.GetSize(axis);
      stride *= whole.GetSize(axis);
    }
    visit(offset * pixelSize, first * pixelSize, length * pixelSize);
  }
}

AnyImage
CopyPart(const AnyImage & whole, const Box & box)
{
  AnyImage part(CropGrid(whole.GetGrid(), box), whole.GetPixelFormat());
  ForEachRun(BoxOf(whole.GetGrid()),
             box,
             BytesPerPixel(whole.GetPixelFormat()),
             [&](std::size_t inWhole, std::size_t inPart, std::size_t bytes) {
               std::copy_n(whole.GetBuffer() + inWhole, bytes, part.GetBuffer() + inPart);
             });
  return part;
}

void
PastePart(const AnyImage & part, const Box & box, AnyImage & whole)
{
  ForEachRun(BoxOf(whole.GetGrid()),
             box,
             BytesPerPixel(whole.GetPixelFormat()),
             [&](std::size_t inWhole, std::size_t inPart, std::size_t bytes) {
               std::copy_n(part.GetBuffer() + inPart, bytes, whole.GetBuffer() + inWhole);
             });
}
} // namespace itk::ocl::io
