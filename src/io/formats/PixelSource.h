// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef src_io_formats_PixelSource_h
#define src_io_formats_PixelSource_h

#include <algorithm>
#include <cstddef>
#include <functional>

namespace itk::ocl::io
{
/** Gives a writer so many bytes of an image's pixels, from an offset. They stay valid until the next call. */
using PixelSource = std::function<const std::byte *(std::size_t offset, std::size_t size)>;

/** How many pixels of that size a writer should ask for at once. */
inline std::size_t
PixelsPerBlock(std::size_t pixelSize)
{
  return std::max<std::size_t>((1 << 20) / pixelSize, 1);
}
} // namespace itk::ocl::io

#endif
