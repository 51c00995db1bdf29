// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef src_io_AnyImage_h
#define src_io_AnyImage_h

#include "detail/itkOclImageLayout.h"
#include "io/ConvertValues.h"

#include <memory>
#include <vector>

namespace itk::ocl::io
{
/** One axis of a grid of pixels whose first index is 0. */
struct Axis
{
  std::size_t         Size{};
  double              Spacing{ 1 };
  double              Origin{};  ///< This axis's coordinate of the first pixel.
  std::vector<double> Direction; ///< A column of ITK's direction matrix.
};

using AnyGrid = std::vector<Axis>;

struct PixelFormat
{
  ScalarType   Type{ ScalarType::UInt8 };
  unsigned int Components{ 1 };
  IOPixelEnum  Kind{ IOPixelEnum::SCALAR }; ///< What the components mean: a colour, a vector, a tensor.
};

/** The bytes of one pixel. */
std::size_t
BytesPerPixel(const PixelFormat & format);

/** In floating point, because a damaged header can name a size that overflows. */
double
CountBytes(const AnyGrid & grid, const PixelFormat & format);

/** "181x217x181". */
std::string
FormatSize(const AnyGrid & grid);

/** "181x217 pixels of 3 x uint8". */
std::string
DescribePixels(const AnyGrid & grid, const PixelFormat & format);

/** Drops trailing axes of one pixel, as those of a single DICOM slice, but keeps at least `dimension` axes. */
AnyGrid
DropFlatAxes(AnyGrid grid, std::size_t dimension);

/** Throws unless the image, less its flat axes, has the dimension of the transform. */
AnyGrid
FitToTransform(const AnyGrid & grid, std::size_t dimension, const std::string & imageName);

/** An image whose dimension and pixel type are values, not template arguments. Components are interleaved.
 * Copies share the pixels. */
class AnyImage
{
public:
  AnyImage() = default;

  /** Leaves the pixels uninitialised. */
  AnyImage(AnyGrid grid, const PixelFormat & format);

  AnyImage(AnyGrid grid, const PixelFormat & format, std::shared_ptr<std::byte[]> pixels)
    : m_Grid(std::move(grid))
    , m_Format(format)
    , m_Buffer(std::move(pixels))
  {}

  const AnyGrid &
  GetGrid() const
  {
    return m_Grid;
  }

  const PixelFormat &
  GetPixelFormat() const
  {
    return m_Format;
  }

  std::byte *
  GetBuffer()
  {
    return m_Buffer.get();
  }

  const std::byte *
  GetBuffer() const
  {
    return m_Buffer.get();
  }

  std::size_t
  GetNumberOfPixels() const;

  std::size_t
  GetSizeInBytes() const;

  /** Copies one component of every pixel to `values`, converting as ConvertValues does. */
  template <typename T>
  void
  GetComponent(unsigned int component, T * values) const
  {
    ConvertValues(
      GetBuffer() + component * SizeOf(m_Format.Type), GetLayout(), values, { ScalarTypeOf<T>() }, GetNumberOfPixels());
  }

  /** The reverse of GetComponent. */
  template <typename T>
  void
  SetComponent(unsigned int component, const T * values)
  {
    ConvertValues(
      values, { ScalarTypeOf<T>() }, GetBuffer() + component * SizeOf(m_Format.Type), GetLayout(), GetNumberOfPixels());
  }

private:
  ValueLayout
  GetLayout() const
  {
    return { m_Format.Type, m_Format.Components };
  }

  AnyGrid                      m_Grid;
  PixelFormat                  m_Format;
  std::shared_ptr<std::byte[]> m_Buffer;
};
} // namespace itk::ocl::io

#endif
