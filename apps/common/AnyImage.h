// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef apps_common_AnyImage_h
#define apps_common_AnyImage_h

#include "common/ComponentType.h"

#include <memory>

namespace itk::ocl::apps
{
constexpr unsigned int MaximumDimension = 4;

/** One axis of a grid of pixels whose first index is 0. */
struct Axis
{
  std::size_t         Size{};
  double              Spacing{ 1 };
  double              Origin{};  ///< This axis's coordinate of the first pixel.
  std::vector<double> Direction; ///< A column of ITK's direction matrix.
};

using Grid = std::vector<Axis>;

struct PixelFormat
{
  ComponentType Type{};
  unsigned int  Components{ 1 };
  IOPixelEnum   Kind{ IOPixelEnum::SCALAR }; ///< What the components mean: a colour, a vector, a tensor.
};

/** The bytes of one pixel. */
std::size_t
SizeOf(const PixelFormat & format);

/** In floating point, because a damaged header can name a size that overflows. */
double
CountBytes(const Grid & grid, const PixelFormat & format);

/** "181x217x181". */
std::string
FormatSize(const Grid & grid);

/** An image whose dimension and pixel type are values, not template arguments. Components are interleaved. */
class AnyImage
{
public:
  /** Leaves the pixels uninitialised. */
  AnyImage(Grid grid, const PixelFormat & format);

  const Grid &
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
      GetBuffer() + OffsetOf(component), GetLayout(), values, { ComponentTypeOf<T>() }, GetNumberOfPixels());
  }

  /** The reverse of GetComponent. */
  template <typename T>
  void
  SetComponent(unsigned int component, const T * values)
  {
    ConvertValues(
      values, { ComponentTypeOf<T>() }, GetBuffer() + OffsetOf(component), GetLayout(), GetNumberOfPixels());
  }

private:
  std::size_t
  OffsetOf(unsigned int component) const;

  ValueLayout
  GetLayout() const
  {
    return { m_Format.Type, m_Format.Components };
  }

  Grid                         m_Grid;
  PixelFormat                  m_Format;
  std::unique_ptr<std::byte[]> m_Buffer;
};
} // namespace itk::ocl::apps

#endif
