// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "DicomSlice.h"
#include "FormatTest.h"
#include "RunningProgram.h"
#include "StockItk.h"

#include "io/ImageLimits.h"

#include <tuple>

namespace itk::ocl::apps_test
{
namespace
{
using io::ImageLimits;

class ImageLimit : public ProgramTest
{
protected:
  void
  ExpectUnreadable(const std::string & file, const std::string & bytes, const std::string & cause) const
  {
    Save(file, bytes);
    ExpectRefusal("smooth " + file + " out.mha --sigma 1", cause);
    ExpectRefusal("pyramid " + file + " out --levels 2", cause);
  }
};

std::string
Repeat(const std::string & text, std::size_t count)
{
  std::string all;
  for (std::size_t i = 0; i < count; ++i)
  {
    all += text;
  }
  return all;
}

std::string
Nrrd(const std::string & sizes, const std::string & lines, const std::string & data = "\n12345678")
{
  return "NRRD0004\ntype: short\ndimension: 3\nsizes: " + sizes + "\nendian: little\n" + lines + data;
}

std::string
Meta(const std::string & sizes, const std::string & lines, const std::string & data = "LOCAL")
{
  return "NDims = 3\nDimSize = " + sizes + "\n" + lines + "ElementType = MET_SHORT\nElementDataFile = " + data +
         "\n12345678";
}

TEST_F(ImageLimit, ASmallFileCannotClaimALargeImage)
{
  const std::string cause = "its header claims 1.358 GiB of pixels";
  const std::string sizes = "900 900 900";
  for (const std::string encoding : { "raw", "gzip", "ascii" })
  {
    ExpectUnreadable("a.nrrd", Nrrd(sizes, "encoding: " + encoding + "\n"), cause);
  }
  Save("a.raw", "1234");
  ExpectUnreadable("b.nrrd", Nrrd(sizes, "encoding: raw\ndata file: a.raw\n", ""), cause);
  ExpectUnreadable("a.mha", Meta(sizes, ""), cause);
  ExpectUnreadable("a.mha", Meta(sizes, "CompressedData = True\n"), cause);
  ExpectUnreadable("a.vtk",
                   "# vtk DataFile Version 3.0\ntitle\nBINARY\nDATASET STRUCTURED_POINTS\nDIMENSIONS " + sizes +
                     "\nPOINT_DATA 729000000\nSCALARS scalars short 1\nLOOKUP_TABLE default\n1234",
                   cause);

  WriteNoise("noise.mha", { 20, 16 });
  for (const auto & [name, start, size] :
       { std::tuple("a.bmp", 18, Pack<std::int32_t>(std::vector{ 30000, 30000 })),
         std::tuple("a.gipl", 0, Pack<std::int16_t>(std::vector{ 30000, 30000 }, true)) })
  {
    ConvertWithItk("noise.mha", name);
    ExpectUnreadable(name, Load(name).replace(start, size.size(), size), "its header claims");
  }
}

TEST_F(ImageLimit, ABlankImageMayBeTinyOnDisk)
{
  WriteSparseImage("blank.mha", 1024, 1024, 33);
  for (const std::string name : { "a.mha", "a.nrrd" })
  {
    ConvertWithItk("blank.mha", name, true);
    EXPECT_TRUE(Succeeds("resample " + name + " out.mha --size 2")) << name;
  }
}

TEST_F(ImageLimit, ATextHeaderIsBounded)
{
  const std::string longLine(ImageLimits::LineBytes, 'x');
  const std::string half = longLine.substr(longLine.size() / 2);
  const std::string sizes = "2 2 1";
  ExpectUnreadable("a.nrrd", Nrrd(sizes, "# " + longLine + "\n"), "a line of its header is longer than 1 MiB");
  ExpectUnreadable("a.mha", Meta(sizes, "Comment = " + half + "\n"), "a line of its header is longer than 32 KiB");
  ExpectUnreadable("a.vtk", "# vtk DataFile Version 3.0\n" + longLine + "x\n", "a line of its header is longer");
  ExpectUnreadable("a.nrrd", Nrrd(sizes, Repeat("# " + half + "\n", 33)), "its header is larger than 16 MiB");
  ExpectUnreadable("a.mha", Meta(sizes, Repeat("a = b\n", ImageLimits::MetaHeaderLines)), "more than 5000 lines");
  ExpectUnreadable("a.nhdr", Nrrd(sizes, Repeat("\n#\n", ImageLimits::HeaderLines)), "more than 20000 lines");
  ExpectUnreadable(
    "a.mhd", Meta(sizes, "", "LIST\n" + Repeat("a.raw\n", ImageLimits::Files)), "more than 100000 data files");

  Save("a.nrrd", Nrrd(sizes, "encoding: raw\nnote:=" + half + "\n" + Repeat("# a\n", ImageLimits::HeaderLines - 10)));
  EXPECT_TRUE(Succeeds("smooth a.nrrd out.mha --sigma 0"));
  Save("a.mha", Meta(sizes, Repeat("a = b\n", ImageLimits::MetaHeaderLines - 10)));
  EXPECT_TRUE(Succeeds("smooth a.mha out.mha --sigma 0"));
}

TEST_F(ImageLimit, CountsAreBounded)
{
  ExpectUnreadable("a.mha", "NDims = 2000000000\nDimSize = 1\nElementDataFile = LOCAL\n", "its NDims is above 10");
  ExpectUnreadable("a.mhd", Meta("1 1 200000", "", "s%d.raw\n#"), "more than 100000 data files");
  ExpectUnreadable("a.nhdr", Nrrd("1 1 200000", "data file: s%d.raw 400000 1 -2\n", ""), "more than 100000 data files");
  ExpectUnreadable(
    "a.mha", Meta("4 4 4", "CompressedData = True\nCompressedDataSize = 2000000000\n"), "its header claims 1.863 GiB");
  ExpectUnreadable("a.mha", Meta("1 1 1", "ElementNumberOfChannels = 100001\n"), "the limit is 1 to 100000");
}

TEST_F(ImageLimit, ATagCannotClaimMoreThanTheFile)
{
  DicomSlice slice(0);
  slice.Set(0x0008'2112, "OB", "1234");
  std::string bytes = slice.Encode();
  ExpectUnreadable("a.dcm", bytes.replace(bytes.find("1234") - 4, 4, "\xF0\xFF\xFF\x7F"), "truncated or damaged");
}
} // namespace
} // namespace itk::ocl::apps_test
