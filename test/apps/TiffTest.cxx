// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "TiffBytes.h"

#include "detail/itkOclScalarTypes.h"
#include "io/ReadImage.h"
#include "io/formats/tiff/TiffLimits.h"
#include "io/formats/tiff/TiffPage.h"

#include "itk_zlib.h"

#include <algorithm>
#include <cmath>

namespace itk::ocl::apps_test
{
namespace
{
using Numbers = std::vector<double>;
using Sizes = std::vector<std::size_t>;

Decoded
DecodePage(const TiffDirectory & page, bool isBigEndian = false)
{
  return Decode(TiffBytes{ { page }, "", isBigEndian }.Write());
}

TiffDirectory
MakeRow(double width, double bits, double sampleFormat, const std::string & bytes)
{
  return TiffDirectory()
    .With({ { TIFFTAG_IMAGEWIDTH, { width } },
            { TIFFTAG_IMAGELENGTH, { 1 } },
            { TIFFTAG_BITSPERSAMPLE, { bits } },
            { TIFFTAG_SAMPLEFORMAT, { sampleFormat } } })
    .Holding({ bytes });
}

std::string
Deflate(const std::string & bytes)
{
  uLongf      size = compressBound(bytes.size());
  std::string packed(size, '\0');
  compress(
    reinterpret_cast<Bytef *>(packed.data()), &size, reinterpret_cast<const Bytef *>(bytes.data()), bytes.size());
  return packed.substr(0, size);
}

/** 37x21 pixels of three samples of 16 bits that count up, in chunks of 16 rows. */
TiffDirectory
MakeChunkedColour(bool isTiled, bool isPlanar, bool isCompressed)
{
  TiffDirectory page =
    TiffDirectory().Holding({}).With({ { TIFFTAG_IMAGEWIDTH, { 37 } },
                                       { TIFFTAG_IMAGELENGTH, { 21 } },
                                       { TIFFTAG_BITSPERSAMPLE, { 16 } },
                                       { TIFFTAG_SAMPLESPERPIXEL, { 3 } },
                                       { TIFFTAG_PHOTOMETRIC, { PHOTOMETRIC_RGB } },
                                       { TIFFTAG_PLANARCONFIG, { isPlanar ? 2.0 : 1.0 } },
                                       { TIFFTAG_COMPRESSION, { isCompressed ? 8.0 : 1.0 } },
                                       { isTiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP, { 16 } } });
  page = isTiled ? page.With({ { TIFFTAG_TILEWIDTH, { 16 } } }) : page;
  const int width = isTiled ? 16 : 37;
  const int across = isTiled ? 3 : 1;
  const int planes = isPlanar ? 3 : 1;
  for (int chunk = 0; chunk < planes * 2 * across; ++chunk)
  {
    const int top = chunk / across % 2 * 16;
    Numbers   values;
    for (int y = top; y < (isTiled ? top + 16 : std::min(top + 16, 21)); ++y)
    {
      for (int i = 0; i < width * 3; i += planes)
      {
        const auto value = (y * 37 + chunk % across * width) * 3 + i + chunk / across / 2;
        values.push_back(value);
      }
    }
    page.Chunks.push_back(isCompressed ? Deflate(Pack<std::uint16_t>(values)) : Pack<std::uint16_t>(values));
  }
  return page;
}

using Tiff = ProgramTest;
} // namespace

TEST_F(Tiff, EachTypeByteOrderAndWidthOfOffset)
{
  for (const ScalarType type : GetNumericTypes())
  {
    const io::AnyImage image = MakeRamp({ 5 }, { type });
    const std::string  bytes(reinterpret_cast<const char *>(image.GetBuffer()), image.GetSizeInBytes());
    const bool         isFloat = type == ScalarType::Float32 || type == ScalarType::Float64;
    const bool isSigned = std::visit([](auto zero) { return std::is_signed_v<decltype(zero)>; }, InfoOf(type).zero);
    for (int variant = 0; variant < 4; ++variant)
    {
      SCOPED_TRACE(InfoOf(type).name + (' ' + std::to_string(variant)));
      const bool  isBigEndian = variant % 2 != 0;
      std::string stored = bytes;
      for (auto value = stored.begin(); isBigEndian && value != stored.end(); value += SizeOf(type))
      {
        std::reverse(value, value + SizeOf(type));
      }
      const TiffDirectory row = MakeRow(5, 8 * SizeOf(type), 1 + isSigned + isFloat, stored);
      const Decoded       found = Decode(TiffBytes{ { row }, "", isBigEndian, variant >= 2 }.Write());
      EXPECT_EQ(found.Format.Type, type);
      EXPECT_EQ(found.Bytes, bytes);
    }
  }
}

TEST_F(Tiff, PackedValuesAreWidenedAndNotScaled)
{
  EXPECT_EQ(DecodePage(MakeRow(5, 1, SAMPLEFORMAT_UINT, "\xB0")).Values, Numbers({ 1, 0, 1, 1, 0 }));
  EXPECT_EQ(DecodePage(MakeRow(3, 4, SAMPLEFORMAT_UINT, "\x1F\x70")).Values, Numbers({ 1, 15, 7 }));
  for (const bool isBigEndian : { false, true })
  {
    EXPECT_EQ(DecodePage(MakeRow(2, 12, SAMPLEFORMAT_UINT, "\x12\x3F\xFE"), isBigEndian).Values,
              Numbers({ 0x123, 0xFFE }));
    EXPECT_EQ(DecodePage(MakeRow(2, 12, SAMPLEFORMAT_INT, "\x12\x3F\xFE"), isBigEndian).Values, Numbers({ 0x123, -2 }));
    EXPECT_EQ(DecodePage(MakeRow(1, 24, SAMPLEFORMAT_UINT, "\x12\x34\x56"), isBigEndian).Values,
              Numbers({ isBigEndian ? 0x123456 * 1.0 : 0x563412 }));
    const std::string halves = Pack<std::uint16_t>({ 0x3C00, 0xC100, 1, 0x7BFF, 0x7C00 }, isBigEndian);
    EXPECT_EQ(DecodePage(MakeRow(5, 16, SAMPLEFORMAT_IEEEFP, halves), isBigEndian).Values,
              Numbers({ 1, -2.5, 0x1p-24, 65504, INFINITY }));
  }
  EXPECT_EQ(DecodePage(MakeRow(1, 24, SAMPLEFORMAT_IEEEFP, "\xC0\x40\x01"), true).Values, Numbers({ -2.5 - 0x1p-15 }));
}

TEST_F(Tiff, StripsTilesAndPlanesWholeAndInPieces)
{
  const Numbers all = Count(std::size_t{ 37 } * 21 * 3);
  const io::Box box(io::Box::IndexType{ 15, 14, 0, 0 }, io::Box::SizeType{ 5, 6, 1, 1 });
  for (unsigned int variant = 0; variant < 8; ++variant)
  {
    SCOPED_TRACE(variant);
    const TiffDirectory page = MakeChunkedColour((variant & 1U) != 0, (variant & 2U) != 0, (variant & 4U) != 0);
    const Decoded       found = DecodePage(page);
    EXPECT_EQ(found.Values, all);
    EXPECT_EQ(found.Format.Kind, IOPixelEnum::RGB);

    TiffBytes{ { page.With({ { TIFFTAG_ORIENTATION, { variant + 1.0 } } }) } }.Write();
    EXPECT_TRUE(io::ReadImageHeader("a.tif").Streams);
    EXPECT_EQ(io::ReadChecksum("a.tif", box), io::ChecksumOf(io::CopyPart(io::ReadImage("a.tif"), box)));
  }
}

TEST_F(Tiff, OrientationTurnsThePixelsAndTheSpacing)
{
  const std::vector<Numbers> turned{ { 0, 1, 2, 3, 4, 5 }, { 2, 1, 0, 5, 4, 3 }, { 5, 4, 3, 2, 1, 0 },
                                     { 3, 4, 5, 0, 1, 2 }, { 0, 3, 1, 4, 2, 5 }, { 3, 0, 4, 1, 5, 2 },
                                     { 5, 2, 4, 1, 3, 0 }, { 2, 5, 1, 4, 0, 3 } };
  const TiffDirectory        page = MakeRow(3, 16, SAMPLEFORMAT_UINT, Pack<std::uint16_t>(Count(6)))
                               .With({ { TIFFTAG_IMAGELENGTH, { 2 } },
                                       { TIFFTAG_XRESOLUTION, { 10 } },
                                       { TIFFTAG_YRESOLUTION, { 5 } },
                                       { TIFFTAG_RESOLUTIONUNIT, { RESUNIT_CENTIMETER } } });
  for (std::size_t i = 0; i < turned.size(); ++i)
  {
    const Decoded found = DecodePage(page.With({ { TIFFTAG_ORIENTATION, { i + 1.0 } } }));
    EXPECT_EQ(found.Values, turned[i]);
    EXPECT_EQ(found.Size, i < 4 ? Sizes({ 3, 2 }) : Sizes({ 2, 3 }));
    EXPECT_EQ(found.Spacing, i < 4 ? Numbers({ 1, 2 }) : Numbers({ 2, 1 }));
  }
}

TEST_F(Tiff, APaletteGivesItksColoursUnlessItOnlyShowsTheValues)
{
  TiffBytes     file{ { TiffDirectory().With(
    { { TIFFTAG_PHOTOMETRIC, { PHOTOMETRIC_PALETTE } }, { TIFFTAG_COLORMAP, Count(768, 80) } }) } };
  const Decoded found = Decode(file.Write());
  EXPECT_EQ(found.Values, DecodeWithItk("a.tif").Values);
  EXPECT_TRUE(Mentions(found.Warnings, { "palette", "labels" }));

  file.Description = "ImageJ=1.54f\n";
  EXPECT_EQ(Decode(file.Write()).Values, Count(12));
}

TEST_F(Tiff, InksBecomeRgb)
{
  const TiffDirectory page = MakeRow(2, 8, SAMPLEFORMAT_UINT, Pack<std::uint8_t>({ 255, 0, 0, 0, 0, 0, 0, 255 }));
  EXPECT_EQ(
    DecodePage(page.With({ { TIFFTAG_SAMPLESPERPIXEL, { 4 } }, { TIFFTAG_PHOTOMETRIC, { PHOTOMETRIC_SEPARATED } } }))
      .Values,
    Numbers({ 0, 255, 255, 0, 0, 0 }));
}

TEST_F(Tiff, OnlyTheLargestPagesAreSlices)
{
  TiffBytes file = TiffBytes::Stack(2, "");
  file.Pages.insert(file.Pages.begin(), MakeRow(2, 8, SAMPLEFORMAT_UINT, "ab"));
  EXPECT_TRUE(Mentions(Decode(file.Write()).Warnings, { "1 is left out" }));

  file.Pages[0].Tags[TIFFTAG_SUBFILETYPE] = { FILETYPE_REDUCEDIMAGE };
  EXPECT_EQ(Decode(file.Write()).Values, Count(24));
  EXPECT_EQ(Decode("a.tif").Warnings, "");

  file.Pages[0] = MakeRow(12, 8, SAMPLEFORMAT_UINT, std::string(12, 'x'));
  EXPECT_TRUE(Mentions(RefusalOf(file.Write()), { "do not form one stack", "12x1", "4x3" }));
}

TEST_F(Tiff, WhatIsWrittenReadsBack)
{
  std::vector<io::PixelFormat> formats{
    { ScalarType::UInt8, 3, IOPixelEnum::RGB },       { ScalarType::UInt16, 4, IOPixelEnum::RGBA },
    { ScalarType::UInt16, 2, IOPixelEnum::VECTOR },   { ScalarType::UInt16, 3, IOPixelEnum::VARIABLELENGTHVECTOR },
    { ScalarType::Float32, 2, IOPixelEnum::COMPLEX }, { ScalarType::Float32, 2, IOPixelEnum::VECTOR },
    { ScalarType::Float64, 9, IOPixelEnum::VECTOR }
  };
  for (const ScalarType type : GetNumericTypes())
  {
    formats.push_back({ type });
  }
  for (const io::PixelFormat & format : formats)
  {
    for (const Sizes & size : { Sizes{ 5, 4 }, Sizes{ 5, 4, 3 }, Sizes{ 5, 4, 1, 2 }, Sizes{ 5, 4, 3, 2 } })
    {
      SCOPED_TRACE(std::to_string(format.Components) + InfoOf(format.Type).name + ::testing::PrintToString(size));
      const io::AnyImage image = MakeRamp(size, format);
      Encode(image, "a.tif", size.size() == 3);
      EXPECT_TRUE(Holds(Decode("a.tif"), image));
    }
  }
}

// tifffile would read the second page from where the first ends.
TEST_F(Tiff, NoRoomIsLeftForAStackBeforeItsSecondDirectory)
{
  Encode(MakeRamp({ 50, 40, 2 }, { ScalarType::UInt8 }), "a.tif");
  io::TiffFile                    file("a.tif");
  const std::vector<io::TiffPage> pages = io::ReadTiffContents(file).Pages;
  EXPECT_LT(pages.at(1).Directory, pages[0].RawOffset + 2 * pages[0].RawSize);
}

TEST_F(Tiff, AnOmeNameGetsOmeXml)
{
  for (const IOPixelEnum kind : { IOPixelEnum::RGB, IOPixelEnum::VARIABLELENGTHVECTOR })
  {
    Encode(MakeRamp({ 5, 4, 3, 2 }, { ScalarType::UInt16, 3, kind }), "a.ome.tif");
    Encode(MakeRamp({ 5, 4, 3, 2 }, { ScalarType::UInt16, 3, kind }), "a.tif");
    EXPECT_TRUE(Mentions(Load("a.ome.tif"), { R"(SizeZ="3" SizeC="3" SizeT="2" PhysicalSizeX="300")" }));
    const Decoded found = Decode("a.ome.tif");
    EXPECT_EQ(found.Bytes, Decode("a.tif").Bytes);
    EXPECT_TRUE(AreNear(found.Spacing, { 0.3, 0.7, 1.1, 1.5 }));
    EXPECT_EQ(found.Warnings, "");
  }
}

TEST_F(Tiff, ExchangesOrdinaryFilesWithItk)
{
  for (const io::PixelFormat & format : { io::PixelFormat{ ScalarType::UInt8, 3, IOPixelEnum::RGB },
                                          io::PixelFormat{ ScalarType::Int16 },
                                          io::PixelFormat{ ScalarType::Float32 },
                                          io::PixelFormat{ ScalarType::Float32, 2, IOPixelEnum::VECTOR } })
  {
    const io::AnyImage image = MakeRamp({ 5, 4, 3 }, format);
    EncodeWithItk(image, "stock.tif");
    Encode(image, "ours.tif");
    const Decoded expected = DecodeWithItk("stock.tif");
    for (const Decoded & found : { Decode("stock.tif"), DecodeWithItk("ours.tif") })
    {
      EXPECT_EQ(found.Size, expected.Size);
      EXPECT_EQ(found.Bytes, expected.Bytes);
      EXPECT_TRUE(AreNear(found.Spacing, expected.Spacing));
    }
  }
}

TEST_F(Tiff, TheProgramsKeepLargeLabels)
{
  const Numbers labels{ 3'000'000'001, 3'000'000'002, 7 };
  TiffBytes{ { MakeRow(3, 32, SAMPLEFORMAT_UINT, Pack<std::uint32_t>(labels)) } }.Write();
  ASSERT_TRUE(Succeeds("resample a.tif out.tif --interpolator nearest"));
  EXPECT_EQ(Decode("out.tif").Values, labels);
}

TEST_F(Tiff, DamageIsNeverSilent)
{
  TiffDirectory page = MakeChunkedColour(true, false, true);
  page.Chunks[1].clear();
  EXPECT_TRUE(Mentions(DecodePage(page).Warnings, { "tiles are missing" }));
  page.Chunks[1] = page.Chunks[0].substr(0, 100);
  ExpectRefusal("smooth " + TiffBytes{ { page } }.Write() + " out.mha --sigma 0", "damaged");
  page.Chunks.pop_back();
  EXPECT_TRUE(Mentions(RefusalOf(TiffBytes{ { page } }.Write()), { "damaged" }));

  const std::string whole = Load(TiffBytes::Stack(3, "").Write());
  Save("a.tif", whole.substr(0, whole.size() - 20));
  EXPECT_TRUE(Mentions(RefusalOf("a.tif"), { "truncated" }));
  // The last directory leads back to the first.
  Save("a.tif", whole.substr(0, whole.size() - 4) + whole.substr(4, 4));
  EXPECT_TRUE(Mentions(RefusalOf("a.tif"), { "damaged" }));
}

TEST_F(Tiff, FalseClaimsFailInTheHeader)
{
  for (const double compression : { COMPRESSION_NONE, COMPRESSION_LZW, COMPRESSION_ADOBE_DEFLATE, COMPRESSION_ZSTD })
  {
    for (const double rows : { 1, 30000 })
    {
      const TiffDirectory page = TiffDirectory().With({ { TIFFTAG_IMAGEWIDTH, { 30000 } },
                                                        { TIFFTAG_IMAGELENGTH, { 30000 } },
                                                        { TIFFTAG_ROWSPERSTRIP, { rows } },
                                                        { TIFFTAG_COMPRESSION, { compression } } });
      EXPECT_TRUE(Mentions(RefusalOf(TiffBytes{ { page } }.Write()), { "truncated" })) << compression;
    }
  }
  EXPECT_TRUE(Mentions(RefusalOf(TiffBytes{ { TiffDirectory().With({ { TIFFTAG_COMPRESSION, { 33005 } } }) } }.Write()),
                       { "JPEG 2000", "not supported" }));
}

TEST_F(Tiff, TooManyPages)
{
  // Each directory has no entries, and leads to the next.
  std::string file = Load(TiffBytes().Write());
  file.resize(file.size() - 4);
  for (std::size_t page = 1; page < io::TiffLimits::Pages; ++page)
  {
    file += Pack<std::uint32_t>({ file.size() + 4.0 }) + std::string(2, '\0');
  }
  const std::string first = Load("a.tif").substr(20);
  Save("a.tif", file + Pack<std::uint32_t>({ file.size() + 4.0 }) + first);
  EXPECT_TRUE(Mentions(RefusalOf("a.tif"), { "more than 200000 pages" }));
}
} // namespace itk::ocl::apps_test
