// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "io/formats/GridImageIO.h"

#include "detail/itkOclScalarTypes.h"

#include <algorithm>

namespace itk::ocl::io
{
AnyGrid
GridImageIO::GetGrid() const
{
  AnyGrid grid;
  for (unsigned int i = 0; i < GetNumberOfDimensions(); ++i)
  {
    grid.push_back({ GetDimensions(i), GetSpacing(i), GetOrigin(i), GetDirection(i) });
  }
  return grid;
}

PixelFormat
GridImageIO::GetPixelFormat() const
{
  for (const ScalarType type : GetNumericTypes())
  {
    if (InfoOf(type).ioComponent == GetComponentType())
    {
      return { type, GetNumberOfComponents(), GetPixelType() };
    }
  }
  throw std::logic_error("the component type is not one of the table of scalar types");
}

Box
GridImageIO::GetBox() const
{
  Box box(Box::SizeType::Filled(1));
  for (unsigned int i = 0; i < std::min(GetIORegion().GetImageDimension(), Box::ImageDimension); ++i)
  {
    box.SetIndex(i, GetIORegion().GetIndex(i));
    box.SetSize(i, GetIORegion().GetSize(i));
  }
  return box;
}

void
DescribeImage(ImageIOBase & io, const AnyGrid & grid, const PixelFormat & format)
{
  io.SetNumberOfDimensions(grid.size());
  for (unsigned int i = 0; i < grid.size(); ++i)
  {
    io.SetDimensions(i, grid[i].Size);
    io.SetSpacing(i, grid[i].Spacing);
    io.SetOrigin(i, grid[i].Origin);
    io.SetDirection(i, grid[i].Direction);
  }
  io.SetComponentType(InfoOf(format.Type).ioComponent);
  io.SetNumberOfComponents(format.Components);
  io.SetPixelType(format.Kind);
}

AnyGrid
MakePlainGrid(const std::vector<std::size_t> & sizes)
{
  AnyGrid grid;
  for (std::size_t i = 0; i < sizes.size(); ++i)
  {
    grid.push_back({ sizes[i], 1, 0, std::vector<double>(sizes.size()) });
    grid.back().Direction[i] = 1;
  }
  return grid;
}
} // namespace itk::ocl::io
