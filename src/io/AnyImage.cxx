// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "io/AnyImage.h"

#include "detail/itkOclScalarTypes.h"
#include "io/HostMemory.h"
#include "io/Messages.h"

#include <limits>
#include <stdexcept>

namespace itk::ocl::io
{
std::string
FormatSize(const AnyGrid & grid)
{
  std::vector<std::string> sizes;
  for (const Axis & axis : grid)
  {
    sizes.push_back(std::to_string(axis.Size));
  }
  return Join(sizes, "x");
}

std::string
DescribePixels(const AnyGrid & grid, const PixelFormat & format)
{
  const std::string components = format.Components > 1 ? std::to_string(format.Components) + " x " : "";
  return FormatSize(grid) + " pixels of " + components + InfoOf(format.Type).name;
}

std::size_t
BytesPerPixel(const PixelFormat & format)
{
  return SizeOf(format.Type) * format.Components;
}

double
CountBytes(const AnyGrid & grid, const PixelFormat & format)
{
  auto bytes = static_cast<double>(BytesPerPixel(format));
  for (const Axis & axis : grid)
  {
    bytes *= static_cast<double>(axis.Size);
  }
  return bytes;
}

AnyGrid
DropFlatAxes(AnyGrid grid, std::size_t dimension)
{
  while (grid.size() > dimension && grid.back().Size == 1)
  {
    grid.pop_back();
  }
  for (Axis & axis : grid)
  {
    axis.Direction.resize(grid.size());
  }
  return grid;
}

AnyGrid
FitToTransform(const AnyGrid & grid, std::size_t dimension, const std::string & imageName)
{
  AnyGrid fitted = DropFlatAxes(grid, dimension);
  if (fitted.size() != dimension)
  {
    throw std::runtime_error(imageName + " has " + FormatSize(grid) + " pixels, but the transform is " +
                             std::to_string(dimension) + "D");
  }
  return fitted;
}

AnyImage::AnyImage(AnyGrid grid, const PixelFormat & format)
  : m_Grid(std::move(grid))
  , m_Format(format)
{
  if (CountBytes(m_Grid, format) < static_cast<double>(std::numeric_limits<std::ptrdiff_t>::max()))
  {
    m_Buffer.reset(new (std::nothrow) std::byte[GetSizeInBytes()]);
  }
  if (!m_Buffer)
  {
    throw MakeHostMemoryError(CountBytes(m_Grid, format), DescribePixels(m_Grid, format));
  }
  AskForHugePages(m_Buffer.get(), GetSizeInBytes());
}

std::size_t
AnyImage::GetNumberOfPixels() const
{
  std::size_t pixels = 1;
  for (const Axis & axis : m_Grid)
  {
    pixels *= axis.Size;
  }
  return pixels;
}

std::size_t
AnyImage::GetSizeInBytes() const
{
  return GetNumberOfPixels() * BytesPerPixel(m_Format);
}
} // namespace itk::ocl::io
