// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "io/formats/tiff/TiffImageIO.h"

#include "elastix/files/TextFile.h"
#include "io/Warnings.h"
#include "io/formats/tiff/ImageJ.h"
#include "io/formats/tiff/Ome.h"
#include "io/formats/tiff/TiffDecoder.h"
#include "io/formats/tiff/TiffWriter.h"
#include "io/formats/tiff/Tifffile.h"

#include <algorithm>
#include <fstream>
#include <limits>

namespace itk::ocl::io
{
namespace
{
using elx::ExtensionOf;

TiffStack
ReadStack(TiffFile & file, const TiffContents & contents)
{
  for (const auto read : { ReadImageJStack, ReadTifffileStack, ReadOmeStack })
  {
    if (std::optional<TiffStack> stack = read(file, contents))
    {
      return std::move(*stack);
    }
  }
  TiffStack stack = StackMainPages(file, contents);
  if (contents.MetaMorphPlanes > 1 && !ExtendTiffStack(contents, contents.MetaMorphPlanes, stack))
  {
    Warn("only " + std::to_string(stack.Planes.size()) + " of its " + std::to_string(contents.MetaMorphPlanes) +
         " MetaMorph planes can be read; save it with no compression, or convert it with Bio-Formats");
  }
  // MetaMorph's palette only shows the values.
  stack.HasIndexedColour = contents.MetaMorphPlanes == 0;
  return stack;
}
} // namespace

struct TiffImageIO::Source
{
  explicit Source(const std::filesystem::path & path)
    : File(path)
    , Contents(ReadTiffContents(File))
    , Stack(ReadStack(File, Contents))
  {
    bool lacksTiles = false;
    for (const TiffPlane & plane : Stack.Planes)
    {
      const TiffPage & page = Contents.Pages[plane.Page];
      if (page.Fault)
      {
        std::rethrow_exception(page.Fault);
      }
      Streams = Streams && page.DecodesInPieces;
      lacksTiles = lacksTiles || page.LacksTiles;
    }
    if (lacksTiles)
    {
      Warn("some of its tiles are missing, and are read as 0; check that it was written to the end");
    }
    // Unless it is told the axes, tifffile saves a volume for ImageJ or OME as channels.
    constexpr std::size_t mostChannelsOfAComposite = 8;
    if (Stack.Channels > mostChannelsOfAComposite && Stack.Channels == Stack.Planes.size())
    {
      Warn("its " + std::to_string(Stack.Channels) +
           " pages are read as channels, as its description says; if they are slices, save it again with the axes ZYX");
    }
    if (Stack.HasIndexedColour)
    {
      ChooseColours();
    }
  }

  /** The narrowest format that holds the palettes of all planes. */
  void
  ChooseColours()
  {
    PixelFormat widest;
    for (const TiffPlane & plane : Stack.Planes)
    {
      const std::optional<PixelFormat> & palette = Contents.Pages[plane.Page].Palette;
      if (!palette)
      {
        return;
      }
      const ScalarType type = std::max(widest.Type, palette->Type);
      widest = palette->Components > widest.Components ? *palette : widest;
      widest.Type = type;
    }
    Colours = widest;
    if (widest.Components > 1 && Contents.Description.rfind("ImageJ", 0) != 0)
    {
      Warn("it has a palette, and is read as colours; if its values are labels, save it from ImageJ or tifffile, or "
           "with no palette");
    }
  }

  const TiffPage &
  GetFirstPage() const
  {
    return Contents.Pages[Stack.Planes.front().Page];
  }

  PixelFormat
  GetPlaneFormat() const
  {
    return Colours.value_or(GetFirstPage().Format);
  }

  TiffFile                   File;
  TiffContents               Contents;
  TiffStack                  Stack;
  std::optional<PixelFormat> Colours; ///< If the values are looked up in the palettes.
  bool                       Streams{ true };
};

bool
TiffImageIO::CanReadFile(const char * name)
{
  std::string start(132, '\0');
  std::ifstream(name, std::ios::binary).read(start.data(), static_cast<std::streamsize>(start.size()));
  using namespace std::string_literals;
  const std::array signatures{ "II*\0"s, "MM\0*"s, "II+\0"s, "MM\0+"s };
  // ITK has readers for the metadata of Zeiss's files, and for slides that are both TIFF and DICOM.
  return std::count(signatures.begin(), signatures.end(), start.substr(0, 4)) > 0 && ExtensionOf(name) != ".lsm" &&
         (start.substr(128) != "DICM" || CanWriteFile(name));
}

void
TiffImageIO::ReadImageInformation()
{
  m_Source = std::make_shared<Source>(m_FileName);
  const TiffStack & stack = m_Source->Stack;
  const TiffPage &  page = m_Source->GetFirstPage();

  std::vector<std::size_t> sizes{ page.Width, page.Height, stack.Slices, stack.Frames };
  sizes.resize(stack.Frames > 1 ? 4 : stack.Slices > 1 ? 3 : 2);
  AnyGrid grid = MakePlainGrid(sizes);
  for (std::size_t axis = 0; axis < grid.size(); ++axis)
  {
    const std::size_t stored = page.IsTransposed() && axis < 2 ? 1 - axis : axis;
    grid[axis] = { sizes[stored], stack.Spacing[stored], stack.Origin[stored], grid[axis].Direction };
  }

  PixelFormat format = m_Source->GetPlaneFormat();
  if (stack.Channels > std::numeric_limits<unsigned int>::max() / format.Components)
  {
    throw std::runtime_error("it has too many channels; split it into several files");
  }
  if (stack.Channels > 1)
  {
    format.Components *= stack.Channels;
    format.Kind = IOPixelEnum::VARIABLELENGTHVECTOR;
  }
  DescribeImage(*this, grid, format);
}

bool
TiffImageIO::CanStreamRead()
{
  return m_Source && m_Source->Streams;
}

void
TiffImageIO::Read(void * buffer)
{
  const TiffStack & stack = m_Source->Stack;
  const Box         box = GetBox();
  const std::size_t channelSize = BytesPerPixel(m_Source->GetPlaneFormat());
  const std::size_t pixelSize = channelSize * stack.Channels;
  auto *            slice = static_cast<std::byte *>(buffer);
  for (IndexValueType t = box.GetIndex(3); t <= box.GetUpperIndex()[3]; ++t)
  {
    for (IndexValueType z = box.GetIndex(2); z <= box.GetUpperIndex()[2]; ++z)
    {
      for (std::size_t c = 0; c < stack.Channels; ++c)
      {
        const TiffPlane & plane = stack.Planes[(t * stack.Slices + z) * stack.Channels + c];
        DecodeTiffPlane(m_Source->File,
                        m_Source->Contents.Pages[plane.Page],
                        plane.Shift,
                        m_Source->Colours,
                        { ChangeDimension<2>(box), slice + c * channelSize, pixelSize });
      }
      slice += box.GetSize(0) * box.GetSize(1) * pixelSize;
    }
  }
}

bool
TiffImageIO::CanWriteFile(const char * name)
{
  return ExtensionOf(name) == ".tif" || ExtensionOf(name) == ".tiff";
}

void
TiffImageIO::WriteFrom(const PixelSource & pixels)
{
  WriteTiff(m_FileName, GetGrid(), GetPixelFormat(), pixels, GetUseCompression());
}
} // namespace itk::ocl::io
