// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "io/formats/tiff/TiffPage.h"

#include "io/Completeness.h"
#include "io/formats/tiff/TiffLimits.h"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <string_view>

namespace itk::ocl::io
{
namespace
{
/** A piece of the image may need a chunk or a page of this size to be decoded for it. */
constexpr double LargestChunkOfAPiece = 32 << 20;

[[noreturn]] void
ThrowUnsupported(const std::string & what)
{
  throw std::runtime_error(what + " not supported; convert it to a plain TIFF, for example with Bio-Formats");
}

/** The narrowest type that holds a stored component. */
ScalarType
ChooseType(std::uint16_t sampleFormat, unsigned int bits)
{
  const bool isFloat = sampleFormat == SAMPLEFORMAT_IEEEFP || sampleFormat == SAMPLEFORMAT_COMPLEXIEEEFP;
  const bool isSigned = sampleFormat == SAMPLEFORMAT_INT || sampleFormat == SAMPLEFORMAT_COMPLEXINT;
  if (isFloat && (bits == 16 || bits == 24 || bits == 32 || bits == 64))
  {
    return bits == 64 ? ScalarType::Float64 : ScalarType::Float32;
  }
  if (isFloat || bits == 0 || (bits > 32 && bits != 64))
  {
    ThrowUnsupported(fmt::format("its {} of {} bits are", isFloat ? "floats" : "integers", bits));
  }
  const std::array types =
    isSigned ? std::array{ ScalarType::Int8, ScalarType::Int16, ScalarType::Int32, ScalarType::Int64 }
             : std::array{ ScalarType::UInt8, ScalarType::UInt16, ScalarType::UInt32, ScalarType::UInt64 };
  return *std::find_if(types.begin(), types.end(), [bits](ScalarType type) { return 8 * SizeOf(type) >= bits; });
}

/** As in ITK, a grey palette gives one component, and one whose entries are all small gives 8 bits. */
std::optional<PixelFormat>
DescribePalette(const TiffFile & file, unsigned int bits)
{
  const auto [red, green, blue] = GetTiffPalette(file);
  if (!red || bits > 16)
  {
    return std::nullopt;
  }
  bool isGrey = true;
  bool isNarrow = true;
  for (std::size_t i = 0; i < std::size_t{ 1 } << bits; ++i)
  {
    isGrey = isGrey && red[i] == green[i] && red[i] == blue[i];
    isNarrow = isNarrow && (red[i] | green[i] | blue[i]) <= 0xFF;
  }
  const ScalarType type = isNarrow ? ScalarType::UInt8 : ScalarType::UInt16;
  return isGrey ? PixelFormat{ type } : PixelFormat{ type, 3, IOPixelEnum::RGB };
}

bool
NeedsConversion(const TiffFile & file, std::uint16_t photometric, const TiffPage & page)
{
  std::array<char, 1024> reason{};
  const auto             isPossible = [&] { return TIFFRGBAImageOK(file.Get(), reason.data()) != 0; };
  switch (photometric)
  {
    case PHOTOMETRIC_YCBCR:
      // The JPEG codec makes RGB itself.
      if (page.Format.Components == 1 ||
          (file.GetTag<std::uint16_t>(TIFFTAG_COMPRESSION) == COMPRESSION_JPEG && TiffChunks(file).Planes == 1))
      {
        return false;
      }
      if (page.Bits != 8 || !isPossible())
      {
        ThrowUnsupported("its kind of YCbCr colour is");
      }
      return true;
    case PHOTOMETRIC_SEPARATED:
    case PHOTOMETRIC_CIELAB:
      // Deeper values are kept as channels, because the conversion gives only 8 bits.
      return page.Bits == 8 && isPossible();
    case PHOTOMETRIC_LOGL:
    case PHOTOMETRIC_LOGLUV:
      return true;
    default:
      return false;
  }
}

void
DescribeValues(const TiffFile & file, TiffPage & page)
{
  const unsigned int samples = file.GetTag<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL, 1);
  const auto         sampleFormat = file.GetTag<std::uint16_t>(TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_UINT);
  const auto         photometric =
    file.GetTag<std::uint16_t>(TIFFTAG_PHOTOMETRIC, samples == 3 ? PHOTOMETRIC_RGB : PHOTOMETRIC_MINISBLACK);
  const bool isComplex = sampleFormat == SAMPLEFORMAT_COMPLEXINT || sampleFormat == SAMPLEFORMAT_COMPLEXIEEEFP;
  page.Bits = file.GetTag<std::uint16_t>(TIFFTAG_BITSPERSAMPLE, 1) / (isComplex ? 2 : 1);
  page.Format = { ChooseType(sampleFormat, page.Bits), samples * (isComplex ? 2 : 1) };

  const bool isColour = photometric == PHOTOMETRIC_RGB || photometric == PHOTOMETRIC_YCBCR;
  page.NeedsConversion = NeedsConversion(file, photometric, page);
  if (page.NeedsConversion)
  {
    page.Format = { ScalarType::UInt8, 3, IOPixelEnum::RGB };
  }
  else if (isComplex)
  {
    page.Format.Kind = samples == 1 ? IOPixelEnum::COMPLEX : IOPixelEnum::VECTOR;
  }
  else if (samples > 1)
  {
    // ITK writes vectors as colours of any number of samples.
    page.Format.Kind = !isColour      ? IOPixelEnum::VARIABLELENGTHVECTOR
                       : samples == 3 ? IOPixelEnum::RGB
                       : samples == 4 ? IOPixelEnum::RGBA
                                      : IOPixelEnum::VECTOR;
  }
  else if (photometric == PHOTOMETRIC_PALETTE && sampleFormat == SAMPLEFORMAT_UINT)
  {
    page.Palette = DescribePalette(file, page.Bits);
  }
}

void
RequireCodec(std::uint16_t compression)
{
  if (TIFFIsCODECConfigured(compression) == 0)
  {
    const TIFFCodec * const codec = TIFFFindCODEC(compression);
    const bool        isJpeg2000 = compression == COMPRESSION_JP2000 || (compression >= 33003 && compression <= 33005);
    const std::string name = codec ? codec->name : isJpeg2000 ? "JPEG 2000" : std::to_string(compression);
    ThrowUnsupported("its compression, " + name + ", is");
  }
}

/** The most that a chunk of so many stored bytes can decode to. */
double
BoundDecodedSize(std::uint16_t compression, double bytes)
{
  switch (compression)
  {
    case COMPRESSION_NONE:
      return bytes;
    case COMPRESSION_PACKBITS:
      return bytes * 64;
    case COMPRESSION_DEFLATE:
    case COMPRESSION_ADOBE_DEFLATE:
      return bytes * 1032;
    case COMPRESSION_LZW:
    case COMPRESSION_JPEG:
      return bytes * 4096;
    default:
      // Zstandard's ratio, and room for the codecs that store a blank chunk of any size in a few bytes.
      return bytes * 32768 + (64 << 20);
  }
}

std::uint32_t
CountChunks(const TiffFile & file)
{
  return TIFFIsTiled(file.Get()) != 0 ? TIFFNumberOfTiles(file.Get()) : TIFFNumberOfStrips(file.Get());
}

/** Checks that the file can hold each chunk, and notes how they lie. */
void
DescribeChunks(const TiffFile & file, TiffPage & page)
{
  TIFF * const        tiff = file.Get();
  const TiffChunks    chunks(file);
  const auto          compression = file.GetTag<std::uint16_t>(TIFFTAG_COMPRESSION, COMPRESSION_NONE);
  const std::uint32_t count = CountChunks(file);
  const std::uint64_t fullSize = chunks.IsTiled ? TIFFTileSize64(tiff) : TIFFStripSize64(tiff);
  const auto          throwTooSmall = [&] {
    throw DamagedFileError(fmt::format("its data is too short for a page of {}x{} pixels", page.Width, page.Height));
  };
  if (fullSize == 0 || count < chunks.Planes)
  {
    throwTooSmall();
  }

  const std::uint32_t perPlane = count / chunks.Planes;
  std::uint32_t       missing = 0;
  bool                isOneRun = !chunks.IsTiled && !chunks.IsCompressed;
  page.RawOffset = TIFFGetStrileOffset(tiff, 0);
  for (std::uint32_t i = 0; i < count; ++i)
  {
    const std::uint64_t offset = TIFFGetStrileOffset(tiff, i);
    const std::uint64_t bytes = TIFFGetStrileByteCount(tiff, i);
    if (chunks.IsTiled && bytes == 0)
    {
      ++missing;
      continue;
    }
    const bool          isLastStrip = !chunks.IsTiled && i % perPlane == perPlane - 1;
    const std::uint64_t size =
      isLastStrip ? TIFFVStripSize64(tiff, page.Height - (perPlane - 1) * chunks.Height) : fullSize;
    // Some writers give the last strip the full count of bytes.
    const std::uint64_t used = chunks.IsCompressed ? bytes : size;
    if (offset == 0 || bytes == 0 || offset > file.GetSize() || used > file.GetSize() - offset ||
        static_cast<double>(size) > BoundDecodedSize(compression, static_cast<double>(bytes)))
    {
      throwTooSmall();
    }
    isOneRun = isOneRun && offset == page.RawOffset + page.RawSize;
    page.RawSize += size;
  }
  if (missing == count)
  {
    throwTooSmall();
  }
  page.LacksTiles = missing > 0;
  page.RawSize = isOneRun && !page.NeedsConversion ? page.RawSize : 0;
  page.DecodesInPieces = page.NeedsConversion
                           ? 4.0 * page.Width * page.Height <= LargestChunkOfAPiece
                           : (!chunks.IsTiled && !chunks.IsCompressed) || fullSize <= LargestChunkOfAPiece;
}

TiffPage
DescribePage(const TiffFile & file)
{
  TiffPage page;
  page.Directory = TIFFCurrentDirOffset(file.Get());
  page.Width = file.GetTag<std::uint32_t>(TIFFTAG_IMAGEWIDTH);
  page.Height = file.GetTag<std::uint32_t>(TIFFTAG_IMAGELENGTH);
  page.Orientation = file.GetTag<std::uint16_t>(TIFFTAG_ORIENTATION, ORIENTATION_TOPLEFT);
  page.IsAuxiliary = (file.GetTag<std::uint32_t>(TIFFTAG_SUBFILETYPE) & (FILETYPE_REDUCEDIMAGE | FILETYPE_MASK)) != 0;
  page.IsTiled = TIFFIsTiled(file.Get()) != 0;
  try
  {
    if (file.GetTag<std::uint32_t>(TIFFTAG_IMAGEDEPTH, 1) > 1)
    {
      ThrowUnsupported("a volume within one page (the tag ImageDepth) is");
    }
    DescribeValues(file, page);
    RequireCodec(file.GetTag<std::uint16_t>(TIFFTAG_COMPRESSION, COMPRESSION_NONE));
    DescribeChunks(file, page);
  }
  catch (const std::runtime_error &)
  {
    page.Fault = std::current_exception();
  }
  return page;
}

/** The length of MetaMorph's tag UIC2, which has an entry for each plane. */
std::uint32_t
CountMetaMorphPlanes(const TiffFile & file)
{
  constexpr std::uint32_t tag = 33629;
  std::uint32_t           count = 0;
  const void *            entries = nullptr;
  return TIFFFindField(file.Get(), tag, TIFF_ANY) && TIFFGetField(file.Get(), tag, &count, &entries) != 0 ? count : 0;
}
} // namespace

TiffChunks::TiffChunks(const TiffFile & file)
  : IsTiled(TIFFIsTiled(file.Get()) != 0)
  , IsCompressed(file.GetTag<std::uint16_t>(TIFFTAG_COMPRESSION, COMPRESSION_NONE) != COMPRESSION_NONE)
  , Width(file.GetTag<std::uint32_t>(IsTiled ? TIFFTAG_TILEWIDTH : TIFFTAG_IMAGEWIDTH))
  , Height(IsTiled ? file.GetTag<std::uint32_t>(TIFFTAG_TILELENGTH)
                   : std::min(file.GetTag(TIFFTAG_ROWSPERSTRIP, std::numeric_limits<std::uint32_t>::max()),
                              file.GetTag<std::uint32_t>(TIFFTAG_IMAGELENGTH)))
  , Planes(file.GetTag<std::uint16_t>(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE
             ? file.GetTag<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL, 1)
             : 1)
  , RowSize(IsTiled ? TIFFTileRowSize64(file.Get()) : TIFFScanlineSize64(file.Get()))
{}

bool
TiffPage::IsLike(const TiffPage & other) const
{
  return Width == other.Width && Height == other.Height && IsTransposed() == other.IsTransposed() &&
         Format.Type == other.Format.Type && Format.Components == other.Format.Components;
}

TiffContents
ReadTiffContents(TiffFile & file)
{
  const std::filesystem::path name = TIFFFileName(file.Get());
  // This only follows the links, which is much quicker than reading the directories.
  if (TIFFSetDirectory(TiffFile(name).Get(), TiffLimits::Pages) != 0)
  {
    throw TiffLimitError::OfPages();
  }
  const std::string_view description = file.GetTag<const char *>(TIFFTAG_IMAGEDESCRIPTION, "");
  if (description.size() > TiffLimits::DescriptionBytes)
  {
    throw TiffLimitError::OfDescription(TiffLimits::DescriptionBytes, "bytes");
  }

  TiffContents  contents{ name, file.GetSize(), std::string(description), CountMetaMorphPlanes(file), {} };
  std::uint64_t chunks = 0;
  do
  {
    // Each needs at least 4 bytes for its offset and its length.
    if (chunks += CountChunks(file); chunks > file.GetSize() / 4)
    {
      throw DamagedFileError("it claims more strips or tiles than it can hold");
    }
    contents.Pages.push_back(DescribePage(file));
  } while (file.ReadNextDirectory());
  return contents;
}

std::array<const std::uint16_t *, 3>
GetTiffPalette(const TiffFile & file)
{
  std::array<const std::uint16_t *, 3> tables{};
  TIFFGetField(file.Get(), TIFFTAG_COLORMAP, &tables[0], &tables[1], &tables[2]);
  return tables;
}
} // namespace itk::ocl::io
