// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "common/AnyImage.h"

#include "common/HostMemory.h"
#include "common/Messages.h"

#include <limits>
#include <stdexcept>

namespace itk::ocl::apps
{
std::string
FormatSize(const Grid & grid)
{
  std::vector<std::string> sizes;
  for (const Axis & axis : grid)
  {
    sizes.push_back(std::to_string(axis.Size));
  }
  return Join(sizes, "x");
}

std::size_t
SizeOf(const PixelFormat & format)
{
  return SizeOf(format.Type) * format.Components;
}

double
CountBytes(const Grid & grid, const PixelFormat & format)
{
  auto bytes = static_cast<double>(SizeOf(format));
  for (const Axis & axis : grid)
  {
    bytes *= static_cast<double>(axis.Size);
  }
  return bytes;
}

AnyImage::AnyImage(Grid grid, const PixelFormat & format)
  : m_Grid(std::move(grid))
  , m_Format(format)
{
  if (CountBytes(m_Grid, format) < static_cast<double>(std::numeric_limits<std::ptrdiff_t>::max()))
  {
    m_Buffer.reset(new (std::nothrow) std::byte[GetSizeInBytes()]);
  }
  if (!m_Buffer)
  {
    throw std::runtime_error("there is not enough host memory for " + FormatSize(m_Grid) + " pixels of " +
                             NameOf(format.Type));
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
  return GetNumberOfPixels() * SizeOf(m_Format);
}

std::size_t
AnyImage::OffsetOf(unsigned int component) const
{
  if (component >= m_Format.Components)
  {
    throw std::out_of_range("the image has no component " + std::to_string(component));
  }
  return component * SizeOf(m_Format.Type);
}
} // namespace itk::ocl::apps
