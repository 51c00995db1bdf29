// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "io/formats/tiff/TiffWriter.h"

#include "detail/itkOclScalarTypes.h"
#include "elastix/files/TextFile.h"
#include "io/formats/tiff/ImageJ.h"
#include "io/formats/tiff/Ome.h"
#include "io/formats/tiff/TiffLimits.h"

#include <algorithm>
#include <cerrno>
#include <limits>

namespace itk::ocl::io
{
namespace
{
bool
IsFloat(ScalarType type)
{
  return type == ScalarType::Float32 || type == ScalarType::Float64;
}

/** Colours and vectors are the samples of a page, as ITK has them. Channels are pages, as ImageJ has them. */
bool
HasChannels(const PixelFormat & format)
{
  const bool mayBeColour = format.Components == 3 || format.Components == 4;
  return format.Kind == IOPixelEnum::VARIABLELENGTHVECTOR || !(mayBeColour || IsFloat(format.Type));
}

void
SetValueTags(TiffFile & file, const PixelFormat & format)
{
  const bool isComplex = format.Kind == IOPixelEnum::COMPLEX && format.Components == 2;
  const bool isSigned =
    std::visit([](auto zero) { return std::is_signed_v<decltype(zero)>; }, InfoOf(format.Type).zero);
  const int samples = isComplex ? 1 : static_cast<int>(format.Components);
  file.SetTag(TIFFTAG_SAMPLESPERPIXEL, samples);
  file.SetTag(TIFFTAG_BITSPERSAMPLE, static_cast<int>(8 * BytesPerPixel(format)) / samples);
  file.SetTag(TIFFTAG_SAMPLEFORMAT,
              isComplex              ? SAMPLEFORMAT_COMPLEXIEEEFP
              : IsFloat(format.Type) ? SAMPLEFORMAT_IEEEFP
              : isSigned             ? SAMPLEFORMAT_INT
                                     : SAMPLEFORMAT_UINT);
  file.SetTag(TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
  file.SetTag(TIFFTAG_PHOTOMETRIC, samples > 1 ? PHOTOMETRIC_RGB : PHOTOMETRIC_MINISBLACK);
  if (samples > 3)
  {
    std::vector<std::uint16_t> extras(samples - 3, EXTRASAMPLE_UNSPECIFIED);
    extras[0] = samples == 4 && !IsFloat(format.Type) ? EXTRASAMPLE_UNASSALPHA : EXTRASAMPLE_UNSPECIFIED;
    file.SetTag(TIFFTAG_EXTRASAMPLES, samples - 3, extras.data());
  }
}

struct PageWriter
{
  /** The slice starts at that offset of the pixels, each of which has a value of the page's format for each channel. */
  void
  Write(const PixelSource & pixels, std::size_t offset, std::size_t channel)
  {
    const std::size_t channels = Stack.Channels;
    const std::size_t rowSize = Width * BytesPerPixel(Format);
    const auto rowsPerStrip = static_cast<std::uint32_t>(std::clamp<std::size_t>((1 << 20) / rowSize, 1, Height));
    File.SetTag(TIFFTAG_IMAGEWIDTH, Width);
    File.SetTag(TIFFTAG_IMAGELENGTH, Height);
    SetValueTags(File, Format);
    File.SetTag(TIFFTAG_COMPRESSION, Compresses ? COMPRESSION_PACKBITS : COMPRESSION_NONE);
    File.SetTag(TIFFTAG_ROWSPERSTRIP, rowsPerStrip);
    File.SetTag(TIFFTAG_XRESOLUTION, 10 / Stack.Spacing[0]);
    File.SetTag(TIFFTAG_YRESOLUTION, 10 / Stack.Spacing[1]);
    File.SetTag(TIFFTAG_RESOLUTIONUNIT, RESUNIT_CENTIMETER);
    // The directory goes before its pixels. If there is room for all pixels before the second directory, tifffile takes
    // an uncompressed stack of ImageJ to lie there.
    if (!Compresses)
    {
      File.RequireWritten(TIFFCheckpointDirectory(File.Get()) != 0);
    }

    std::vector<std::byte> strip(rowsPerStrip * rowSize);
    for (std::size_t row = 0; row < Height; row += rowsPerStrip)
    {
      const std::size_t size = std::min<std::size_t>(rowsPerStrip, Height - row) * rowSize;
      ConvertValues(pixels(offset + row * rowSize * channels, size * channels) + channel * SizeOf(Format.Type),
                    { Format.Type, channels },
                    strip.data(),
                    { Format.Type },
                    size / SizeOf(Format.Type));
      File.RequireWritten(TIFFWriteEncodedStrip(File.Get(), row / rowsPerStrip, strip.data(), size) >= 0);
    }
    File.RequireWritten(TIFFWriteDirectory(File.Get()) != 0);
  }

  TiffFile &        File;
  const TiffStack & Stack;
  std::uint32_t     Width;
  std::uint32_t     Height;
  PixelFormat       Format;
  bool              Compresses;
};
} // namespace

void
WriteTiff(const std::filesystem::path & path,
          const AnyGrid &               grid,
          const PixelFormat &           format,
          const PixelSource &           pixels,
          bool                          compress)
{
  std::array<std::size_t, 4> size{ 1, 1, 1, 1 };
  TiffStack                  stack;
  for (std::size_t axis = 0; axis < grid.size(); ++axis)
  {
    size.at(axis) = grid[axis].Size;
    stack.Spacing[axis] = grid[axis].Spacing;
    stack.Origin[axis] = grid[axis].Origin;
  }
  stack.Channels = HasChannels(format) ? format.Components : 1;
  stack.Slices = size[2];
  stack.Frames = size[3];
  const std::size_t pages = stack.Channels * stack.Slices * stack.Frames;
  if (std::max(size[0], size[1]) > std::numeric_limits<std::uint32_t>::max() || pages > TiffLimits::Pages)
  {
    throw std::runtime_error("TIFF cannot hold " + FormatSize(grid) + " pixels; use a format such as .mha or .nrrd");
  }

  errno = 0;
  // ITK's threshold, which leaves room for the directories and for data that compression lengthens.
  TiffFile          file(path, CountBytes(grid, format) > 0x1p31);
  PageWriter        writer{ file,
                     stack,
                     static_cast<std::uint32_t>(size[0]),
                     static_cast<std::uint32_t>(size[1]),
                     HasChannels(format) ? PixelFormat{ format.Type } : format,
                     compress };
  const std::string description = elx::ExtensionOf(path.stem()) == ".ome"
                                    ? MakeOmeDescription(stack, size[0], size[1], writer.Format)
                                    : MakeImageJDescription(stack);
  file.SetTag(TIFFTAG_IMAGEDESCRIPTION, description.c_str());
  for (std::size_t page = 0; page < pages; ++page)
  {
    writer.Write(pixels, page / stack.Channels * size[0] * size[1] * BytesPerPixel(format), page % stack.Channels);
  }
}
} // namespace itk::ocl::io
