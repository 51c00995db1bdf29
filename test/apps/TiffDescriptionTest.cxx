// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "TiffBytes.h"

namespace itk::ocl::apps_test
{
namespace
{
using Numbers = std::vector<double>;
using Sizes = std::vector<std::size_t>;

/** The page of TiffBytes::Stack() that each plane came from. Channels run fastest, and frames slowest. */
Numbers
PagesOf(const Decoded & image)
{
  Numbers pages;
  for (std::size_t first = 0; first < image.Values.size(); first += std::size_t{ 12 } * image.Format.Components)
  {
    for (std::size_t channel = 0; channel < image.Format.Components; ++channel)
    {
      pages.push_back(image.Values[first + channel] / 12);
    }
  }
  return pages;
}

Decoded
DecodeStack(std::size_t pages, const std::string & description)
{
  return Decode(TiffBytes::Stack(pages, description).Write());
}

/** Two pages, of 2 by 4 pixels to the unit. */
Decoded
DecodeCalibrated(const std::string & lines, double unit = RESUNIT_NONE)
{
  TiffBytes file = TiffBytes::Stack(2, "ImageJ=1.54f\n" + lines);
  file.Pages[0] = file.Pages[0].With(
    { { TIFFTAG_XRESOLUTION, { 2 } }, { TIFFTAG_YRESOLUTION, { 4 } }, { TIFFTAG_RESOLUTIONUNIT, { unit } } });
  return Decode(file.Write());
}

std::string
Series(const std::string & attributes, const std::string & children = "")
{
  return "<Image><Pixels SizeX='4' SizeY='3' " + attributes + '>' + children + "</Pixels></Image>";
}

std::string
Ome(const std::string & children)
{
  return "<?xml version='1.0'?><OME UUID='urn:this'>" + children + "</OME>";
}

std::string
Repeat(const std::string & text, std::size_t count)
{
  std::string all;
  while (all.size() < count * text.size())
  {
    all += text;
  }
  return all;
}

using TiffDescription = ProgramTest;
} // namespace

TEST_F(TiffDescription, ImageJsUnitsBecomeMillimetres)
{
  for (const std::string unit : { "micron", "um", "\\u00B5m", "\xC2\xB5m", "\xB5m", "Microns", "micrometer" })
  {
    const Decoded found = DecodeCalibrated("unit=" + unit + "\r\nspacing = 3\r\n");
    EXPECT_TRUE(AreNear(found.Spacing, { 5e-4, 2.5e-4, 3e-3 })) << unit;
    EXPECT_EQ(found.Warnings, "");
  }
  EXPECT_TRUE(AreNear(DecodeCalibrated("unit=nm\nzunit=mm\nspacing=-3\n").Spacing, { 5e-7, 2.5e-7, 3 }));
  EXPECT_TRUE(AreNear(DecodeCalibrated("unit=micron\n", RESUNIT_INCH).Spacing, { 5e-4, 2.5e-4, 1e-3 }));
  EXPECT_TRUE(AreNear(DecodeCalibrated("unit=cm\nspacing=3\n", RESUNIT_CENTIMETER).Spacing, { 5, 2.5, 30 }));
  EXPECT_TRUE(AreNear(DecodeCalibrated("unit=mm\nxorigin=4\nzorigin=-1\n").Origin, { -2, 0, 1 }));
}

TEST_F(TiffDescription, WhatImageJLeavesInDoubtGetsAWarning)
{
  EXPECT_TRUE(Mentions(DecodeCalibrated("unit=furlong\n").Warnings, { "'furlong' is not known" }));
  EXPECT_TRUE(Mentions(DecodeCalibrated("unit=mm\nspacing=0,5\n").Warnings, { "spacing is '0,5'" }));
  EXPECT_TRUE(Mentions(DecodeCalibrated("unit=mm\n", RESUNIT_CENTIMETER).Warnings, { "tags are in cm" }));
  EXPECT_TRUE(Mentions(DecodeCalibrated("cf=0\nc0=-32768.0\nc1=1.0\n").Warnings, { "read as stored", "-32768" }));
  EXPECT_TRUE(Mentions(DecodeCalibrated("channels=3\n").Warnings, { "does not fit its 2 pages" }));
  EXPECT_TRUE(Mentions(DecodeStack(9, "ImageJ=1.11a\nchannels=9\n").Warnings, { "9 pages are read as channels" }));
}

TEST_F(TiffDescription, AHyperstackKeepsItsAxes)
{
  TiffBytes file =
    TiffBytes::Stack(12, "ImageJ=1.54f\nimages=12\nchannels=2\nslices=3\nframes=2\nfinterval=250\ntunit=ms\n");
  for (const bool listsOnlyFirst : { false, true })
  {
    file.ListsOnlyFirst = listsOnlyFirst;
    const Decoded found = Decode(file.Write());
    EXPECT_EQ(found.Size, Sizes({ 4, 3, 3, 2 }));
    EXPECT_EQ(found.Spacing, Numbers({ 1, 1, 1, 0.25 }));
    EXPECT_EQ(PagesOf(found), Count(12));
    EXPECT_EQ(found.Warnings, "");
  }
  EXPECT_EQ(DecodeStack(3, "ImageJ=1.54f\nimages=3\nframes=3\n").Size, Sizes({ 4, 3, 1, 3 }));
  EXPECT_EQ(PagesOf(DecodeStack(6, "ImageJ=1.54f\nchannels=2\nslices=3\norder=zct\n")), Numbers({ 0, 3, 1, 4, 2, 5 }));
}

TEST_F(TiffDescription, PlanesWithNoDirectoryArriveOrAreMissed)
{
  for (const char * description :
       { "ImageJ=1.54f\nimages=5\n", R"({"shape": [5, 3, 4], "truncated": true})", "Exposure: 100 ms" })
  {
    TiffBytes file = TiffBytes::Stack(5, description);
    file.ListsOnlyFirst = true;
    if (file.Description.front() == 'E')
    {
      file.Pages[0].Tags[TiffBytes::MetaMorphPlanes] = Count(5);
    }
    EXPECT_EQ(Decode(file.Write()).Values, Count(60));
    file.Pages.pop_back();
    EXPECT_TRUE(Mentions(RefusalOf(file.Write()), { "4 of the 5 images" }));
  }
}

TEST_F(TiffDescription, TifffilesAxes)
{
  EXPECT_EQ(DecodeStack(6, R"({"shape": [2, 3, 3, 4]})").Size, Sizes({ 4, 3, 3, 2 }));
  const Decoded found = DecodeStack(6, R"({"notes": {"shape": [[1]]}, "shape": [2, 3, 3, 4], "axes": "CZYX"})");
  EXPECT_EQ(found.Size, Sizes({ 4, 3, 3 }));
  EXPECT_EQ(PagesOf(found), Numbers({ 0, 3, 1, 4, 2, 5 }));
  EXPECT_TRUE(Mentions(DecodeStack(8, R"({"shape": [2, 2, 2, 3, 4]})").Warnings, { "does not name its axes" }));
  EXPECT_TRUE(
    AreNear(DecodeStack(2, R"({"shape": [2, 3, 4], "spacing": 3, "unit": "um"})").Spacing, { 1e-3, 1e-3, 3e-3 }));
}

TEST_F(TiffDescription, OmesOrderAndUnits)
{
  const Decoded found =
    DecodeStack(8,
                Ome(Series("DimensionOrder='XYZTC' SizeZ='2' SizeT='2' SizeC='2' PhysicalSizeX='0.5' "
                           "PhysicalSizeY='250' PhysicalSizeYUnit='nm' PhysicalSizeZ='3' PhysicalSizeZUnit='&#181;m' "
                           "TimeIncrement='2' TimeIncrementUnit='min'",
                           "<TiffData/>")));
  EXPECT_EQ(found.Size, Sizes({ 4, 3, 2, 2 }));
  EXPECT_TRUE(AreNear(found.Spacing, { 5e-4, 2.5e-4, 3e-3, 120 }));
  EXPECT_EQ(PagesOf(found), Numbers({ 0, 4, 1, 5, 2, 6, 3, 7 }));
  EXPECT_EQ(found.Warnings, "");

  const std::string runs = "<TiffData IFD='2'/><TiffData IFD='0' FirstZ='1' PlaneCount='2'/>";
  EXPECT_EQ(PagesOf(DecodeStack(3, Ome(Series("SizeZ='3'", runs)))), Numbers({ 2, 0, 1 }));
}

TEST_F(TiffDescription, WhatOmeLeavesOutGetsAWarning)
{
  const std::string split = "<TiffData><UUID FileName='b.tif'>urn:other</UUID></TiffData>"
                            "<TiffData FirstC='1'><UUID FileName='renamed.tif'>urn:this</UUID></TiffData>";
  for (const auto & [children, warning] : std::map<std::string, std::string>{
         { Series("SizeZ='2' SizeC='2' DimensionOrder='XYZCT'", split), "2 of the 4 planes" },
         { Series("", "<TiffData IFD='0'/>") + Series("", "<TiffData IFD='1'/>"), "2 OME series" },
         { Series("SizeZ='2' PhysicalSizeX='1' PhysicalSizeY='1'"), "no PhysicalSizeZ" },
         { Series("SizeZ='1000000000000'"), "2 of the 1000000000000 planes" },
         { "<BinaryOnly MetadataFile='a.companion.ome'/>", "'a.companion.ome'" },
         { "<Image><Pixels SizeX='5' SizeY='3'/></Image>", "does not fit" },
         { "<Image>", "malformed" } })
  {
    EXPECT_TRUE(Mentions(DecodeStack(2, Ome(children)).Warnings, { warning }));
  }
}

TEST_F(TiffDescription, Limits)
{
  for (const auto & [cause, description] : std::vector<std::pair<std::string, std::string>>{
         { "1000 levels", Ome(Repeat("<a>", 1000)) },
         { "1000 levels", "{\"notes\": " + Repeat("[", 1002) },
         { "200000 axes", "{\"shape\": [" + Repeat("1,", 200'001) },
         { "200000 elements", Ome(Series("", Repeat("<TiffData/>", 200'000))) },
         { "200000 lines", "ImageJ=" + Repeat("\n", 200'001) },
         { "67108864 bytes", std::string((64 << 20) + 1, 'x') } })
  {
    EXPECT_TRUE(Mentions(RefusalOf(TiffBytes::Stack(1, description).Write()), { "more than " + cause }));
  }
}
} // namespace itk::ocl::apps_test
