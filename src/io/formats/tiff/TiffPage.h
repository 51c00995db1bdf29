// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef src_io_formats_tiff_TiffPage_h
#define src_io_formats_tiff_TiffPage_h

#include "io/AnyImage.h"
#include "io/formats/tiff/TiffFile.h"

#include <array>
#include <exception>
#include <optional>
#include <vector>

namespace itk::ocl::io
{
/** How the current directory cuts its pixels into chunks, which are strips or tiles. */
struct TiffChunks
{
  explicit TiffChunks(const TiffFile & file);

  bool          IsTiled;
  bool          IsCompressed;
  std::uint32_t Width;
  std::uint32_t Height;
  unsigned int  Planes; ///< More than 1 if each sample has chunks of its own.
  std::size_t   RowSize;
};

/** What one directory says of its image. */
struct TiffPage
{
  std::uint64_t Directory{}; ///< Its offset in the file.
  std::uint32_t Width{};     ///< As stored, before the orientation turns it.
  std::uint32_t Height{};
  std::uint16_t Orientation{};
  bool          IsAuxiliary{}; ///< Marked as a reduced copy or a mask of another page.
  bool          IsTiled{};
  bool          LacksTiles{};

  PixelFormat                Format;
  unsigned int               Bits{};            ///< Of a stored component.
  std::optional<PixelFormat> Palette;           ///< The format of its entries, if the values index one.
  bool                       NeedsConversion{}; ///< From a colour space such as CMYK, to RGB.
  bool                       DecodesInPieces{}; ///< Whether a small part can be read with little memory.
  std::uint64_t              RawOffset{};       ///< Where the pixels are, if they are uncompressed and in one run.
  std::uint64_t              RawSize{};         ///< Or else 0.

  /** Why the pixels cannot be read. It matters only if the page is used. */
  std::exception_ptr Fault;

  bool
  IsTransposed() const
  {
    return Orientation >= ORIENTATION_LEFTTOP;
  }

  /** Whether the two can be planes of one stack. */
  bool
  IsLike(const TiffPage & other) const;
};

/** All the directories of a file, and the tags of the first that speak for the whole. */
struct TiffContents
{
  std::filesystem::path Name;
  std::uint64_t         FileSize{};
  std::string           Description;
  std::uint32_t         MetaMorphPlanes{}; ///< Of an STK file, which has a directory only for the first.
  std::vector<TiffPage> Pages;
};

TiffContents
ReadTiffContents(TiffFile & file);

/** The current directory's red, green and blue tables. */
std::array<const std::uint16_t *, 3>
GetTiffPalette(const TiffFile & file);
} // namespace itk::ocl::io

#endif
