// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "io/formats/tiff/TiffDecoder.h"

#include "io/formats/tiff/TiffSamples.h"

#include <algorithm>
#include <cstring>

namespace itk::ocl::io
{
namespace
{
/** The stored columns or rows that are wanted, and how far the target moves from one to the next. */
struct Span
{
  std::size_t    Begin{};
  std::size_t    End{};
  std::ptrdiff_t Stride{};
};

class PlaneDecoder
{
public:
  PlaneDecoder(TiffFile &                         file,
               const TiffPage &                   page,
               const std::optional<PixelFormat> & colours,
               const TiffTarget &                 target)
    : m_File(file)
    , m_Page(page)
    , m_Chunks(file)
    , m_Colours(colours)
    , m_First(target.Pixels)
  {
    const auto isAnyOf = [&page](std::initializer_list<int> codes) {
      return std::find(codes.begin(), codes.end(), page.Orientation) != codes.end();
    };
    m_Columns =
      FindSpan(target,
               page.IsTransposed() ? 1 : 0,
               page.Width,
               isAnyOf({ ORIENTATION_TOPRIGHT, ORIENTATION_BOTRIGHT, ORIENTATION_RIGHTBOT, ORIENTATION_LEFTBOT }));
    m_Rows =
      FindSpan(target,
               page.IsTransposed() ? 0 : 1,
               page.Height,
               isAnyOf({ ORIENTATION_BOTRIGHT, ORIENTATION_BOTLEFT, ORIENTATION_RIGHTTOP, ORIENTATION_RIGHTBOT }));
  }

  void
  DecodeChunks(std::uint64_t shift)
  {
    for (unsigned int plane = 0; plane < m_Chunks.Planes; ++plane)
    {
      for (std::size_t top = m_Rows.Begin - m_Rows.Begin % m_Chunks.Height; top < m_Rows.End; top += m_Chunks.Height)
      {
        const Span rows{ std::max(top, m_Rows.Begin), std::min(top + m_Chunks.Height, m_Rows.End) };
        for (std::size_t left = m_Columns.Begin - m_Columns.Begin % m_Chunks.Width; left < m_Columns.End;
             left += m_Chunks.Width)
        {
          if (m_Chunks.IsTiled || m_Chunks.IsCompressed)
          {
            DecodeChunk(left, top, plane);
            StoreRows(m_Decoded.data() + (rows.Begin - top) * m_Chunks.RowSize, left, rows, plane);
          }
          else
          {
            CopyFromStrip(top, rows, plane, shift);
          }
        }
      }
    }
  }

  void
  ConvertToRgb()
  {
    // Asked for the page's own orientation, libtiff turns nothing.
    std::vector<std::uint32_t> raster(std::size_t{ m_Page.Width } * m_Page.Height);
    m_File.RequireRead(
      TIFFReadRGBAImageOriented(m_File.Get(), m_Page.Width, m_Page.Height, raster.data(), m_Page.Orientation, 1) != 0);
    for (std::size_t row = m_Rows.Begin; row < m_Rows.End; ++row)
    {
      for (std::size_t column = m_Columns.Begin; column < m_Columns.End; ++column)
      {
        const std::uint32_t packed = raster[row * m_Page.Width + column];
        auto * const        pixel = reinterpret_cast<std::uint8_t *>(Locate(column, row));
        pixel[0] = TIFFGetR(packed);
        pixel[1] = TIFFGetG(packed);
        pixel[2] = TIFFGetB(packed);
      }
    }
  }

private:
  Span
  FindSpan(const TiffTarget & target, unsigned int axis, std::size_t extent, bool isReversed)
  {
    const std::size_t begin = target.Rectangle.GetIndex(axis);
    const std::size_t size = target.Rectangle.GetSize(axis);
    const auto stride = static_cast<std::ptrdiff_t>(target.PixelStride * (axis == 0 ? 1 : target.Rectangle.GetSize(0)));
    if (!isReversed)
    {
      return { begin, begin + size, stride };
    }
    m_First += (size - 1) * stride;
    return { extent - begin - size, extent - begin, -stride };
  }

  std::byte *
  Locate(std::size_t column, std::size_t row) const
  {
    return m_First + static_cast<std::ptrdiff_t>(column - m_Columns.Begin) * m_Columns.Stride +
           static_cast<std::ptrdiff_t>(row - m_Rows.Begin) * m_Rows.Stride;
  }

  void
  DecodeChunk(std::size_t left, std::size_t top, unsigned int plane)
  {
    TIFF * const      tiff = m_File.Get();
    const std::size_t rows =
      m_Chunks.IsTiled ? m_Chunks.Height : std::min<std::size_t>(m_Chunks.Height, m_Page.Height - top);
    const auto size = static_cast<tmsize_t>(rows * m_Chunks.RowSize);
    m_Decoded.assign(size, std::byte{});
    if (!m_Chunks.IsTiled)
    {
      m_File.RequireRead(TIFFReadEncodedStrip(tiff, TIFFComputeStrip(tiff, top, plane), m_Decoded.data(), size) ==
                         size);
    }
    else if (const std::uint32_t tile = TIFFComputeTile(tiff, left, top, 0, plane);
             TIFFGetStrileByteCount(tiff, tile) > 0)
    {
      m_File.RequireRead(TIFFReadEncodedTile(tiff, tile, m_Decoded.data(), size) == size);
    }
  }

  /** Reads just the wanted rows of an uncompressed strip, or of one like it that lies `shift` bytes further on. */
  void
  CopyFromStrip(std::size_t top, const Span & wanted, unsigned int plane, std::uint64_t shift)
  {
    TIFF * const        tiff = m_File.Get();
    const thandle_t     handle = TIFFClientdata(tiff);
    const std::uint32_t strip = TIFFComputeStrip(tiff, top, plane);
    const std::size_t   step = std::max<std::size_t>((1 << 18) / m_Chunks.RowSize, 1);
    for (std::size_t row = wanted.Begin; row < wanted.End; row += step)
    {
      const Span          rows{ row, std::min(row + step, wanted.End) };
      const auto          size = static_cast<tmsize_t>((rows.End - row) * m_Chunks.RowSize);
      const std::uint64_t offset = TIFFGetStrileOffset(tiff, strip) + shift + (row - top) * m_Chunks.RowSize;
      m_Raw.resize(size);
      m_Decoded.resize(size);
      m_File.RequireRead(TIFFGetSeekProc(tiff)(handle, offset, SEEK_SET) == offset &&
                         TIFFGetReadProc(tiff)(handle, m_Raw.data(), size) == size &&
                         TIFFReadFromUserBuffer(tiff, strip, m_Raw.data(), size, m_Decoded.data(), size) != 0);
      StoreRows(m_Decoded.data(), 0, rows, plane);
    }
  }

  /** `decoded` holds the `rows` of a chunk that starts at the column `left`. */
  void
  StoreRows(const std::byte * decoded, std::size_t left, const Span & rows, unsigned int plane)
  {
    const std::size_t begin = std::max(left, m_Columns.Begin);
    const std::size_t count = std::min(left + m_Chunks.Width, m_Columns.End) - begin;
    const std::size_t components = m_Page.Format.Components / m_Chunks.Planes;
    const std::size_t valueSize = SizeOf(m_Page.Format.Type);
    const std::size_t pixelSize = m_Colours ? BytesPerPixel(*m_Colours) : components * valueSize;
    for (std::size_t row = rows.Begin; row < rows.End; ++row, decoded += m_Chunks.RowSize)
    {
      const std::byte * pixels = nullptr;
      if (m_Page.Bits == 8 * valueSize)
      {
        pixels = decoded + (begin - left) * components * valueSize;
      }
      else
      {
        m_Widened.resize(count * components * valueSize);
        pixels = m_Widened.data();
        WidenTiffSamples(
          decoded, m_Page.Bits, (begin - left) * components, count * components, m_Page.Format.Type, m_Widened.data());
      }
      CopyPixels(m_Colours ? LookUp(pixels, count) : pixels, count, pixelSize, Locate(begin, row) + plane * pixelSize);
    }
  }

  const std::byte *
  LookUp(const std::byte * values, std::size_t count)
  {
    const auto                 tables = GetTiffPalette(m_File);
    const unsigned int         components = m_Colours->Components;
    std::vector<std::uint16_t> indices(count);
    std::vector<std::uint16_t> entries(count * components);
    ConvertValues(values, { m_Page.Format.Type }, indices.data(), { ScalarType::UInt16 }, count);
    for (std::size_t i = 0; i < entries.size(); ++i)
    {
      entries[i] = tables[i % components][indices[i / components]];
    }
    m_Coloured.resize(count * BytesPerPixel(*m_Colours));
    ConvertValues(entries.data(), { ScalarType::UInt16 }, m_Coloured.data(), { m_Colours->Type }, entries.size());
    return m_Coloured.data();
  }

  void
  CopyPixels(const std::byte * pixels, std::size_t count, std::size_t pixelSize, std::byte * target) const
  {
    if (m_Columns.Stride == static_cast<std::ptrdiff_t>(pixelSize))
    {
      std::memcpy(target, pixels, count * pixelSize);
      return;
    }
    for (std::size_t i = 0; i < count; ++i)
    {
      std::memcpy(target + static_cast<std::ptrdiff_t>(i) * m_Columns.Stride, pixels + i * pixelSize, pixelSize);
    }
  }

  TiffFile &                         m_File;
  const TiffPage &                   m_Page;
  const TiffChunks                   m_Chunks;
  const std::optional<PixelFormat> & m_Colours;
  std::byte *                        m_First; ///< Where the first wanted column of the first wanted row goes.
  Span                               m_Columns;
  Span                               m_Rows;
  std::vector<std::byte>             m_Raw;
  std::vector<std::byte>             m_Decoded;
  std::vector<std::byte>             m_Widened;
  std::vector<std::byte>             m_Coloured;
};
} // namespace

void
DecodeTiffPlane(TiffFile &                         file,
                const TiffPage &                   page,
                std::uint64_t                      shift,
                const std::optional<PixelFormat> & colours,
                const TiffTarget &                 target)
{
  file.ReadDirectoryAt(page.Directory);
  PlaneDecoder decoder(file, page, colours, target);
  if (page.NeedsConversion)
  {
    decoder.ConvertToRgb();
  }
  else
  {
    decoder.DecodeChunks(shift);
  }
}
} // namespace itk::ocl::io
