// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "ProgramTest.h"
#include "StockItk.h"

namespace itk::ocl::apps_test
{
namespace
{
std::string
Replace(std::string text, const std::string & from, const std::string & to)
{
  for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
  {
    text.replace(at, from.size(), to);
  }
  return text;
}

std::string
AsUtf16(const std::string & ascii)
{
  std::string bytes = "\xFF\xFE";
  for (const char letter : ascii)
  {
    bytes += { letter, '\0' };
  }
  return bytes;
}

class InputForms : public ProgramTest
{
protected:
  /** Smoothing by 0 copies the image, which shows what was read. */
  void
  ExpectToRead(const std::string & file, const Contents & expected) const
  {
    ASSERT_TRUE(Succeeds("smooth '" + file + "' copy.mha --sigma 0"));
    EXPECT_TRUE(Match(ReadWithItk("copy.mha"), expected, 0)) << file;
    EXPECT_TRUE(std::filesystem::is_empty("temporary"));
  }
};
} // namespace

TEST_F(InputForms, EachFormatReadsAsInItk)
{
  WriteNoise("noise.mha", { 40, 33 });
  for (const char * file : { "a.mhd",
                             "a.nrrd",
                             "b.nhdr",
                             "a.nii",
                             "b.nii.gz",
                             "a.vtk",
                             "a.gipl",
                             "a.h5",
                             "a.png",
                             "a.tif",
                             "a.bmp",
                             "a.jpg",
                             "a.dcm" })
  {
    ConvertWithItk("noise.mha", file);
    ExpectToRead(file, ReadWithItk(file));
  }
}

TEST_F(InputForms, AHeaderReadsTheSameHoweverItWasSaved)
{
  WriteNoise("noise.mha", { 6, 5, 4 });
  for (const char * file : { "100% (copy 2)/a.mhd", "100% (copy 2)/a.nhdr" })
  {
    ASSERT_TRUE(Succeeds(std::string("smooth noise.mha '") + file + "' --sigma 0"));
    const std::string clean = Load(file);
    for (const std::string & text : { clean,
                                      "\xEF\xBB\xBF" + clean,
                                      AsUtf16(clean),
                                      Replace(clean, "\n", "\r\n"),
                                      Replace(clean, "\n", "\r"),
                                      Replace(clean, "\n", " \t\n"),
                                      Replace(clean, "\n", "\n \n"),
                                      Replace(clean, "\n", "\n# a remark\n"),
                                      Replace(clean, "5 4", "5\u00A04"),
                                      clean.substr(0, clean.size() - 1) })
    {
      SCOPED_TRACE(text);
      Save(file, text);
      ExpectToRead(file, ReadWithItk("noise.mha"));
    }
  }
}

TEST_F(InputForms, AMetaImageFieldCountsInAnyCaseAndAfterTheDataFile)
{
  WriteNoise("noise.mha", { 6, 5 });
  ConvertWithItk("noise.mha", "a.mhd");
  Save("a.mhd", Replace(Load("a.mhd"), "ElementSpacing = 0.75 1.25\n", "") + "elementspacing = 0.75 1.25\n");
  ExpectToRead("a.mhd", ReadWithItk("noise.mha"));
}

TEST_F(InputForms, AHeaderMayListOneFileForEachSlice)
{
  WriteNoise("noise.mha", { 6, 5, 2 });
  ConvertWithItk("noise.mha", "a.mhd");
  Save("s1.raw", Load("a.raw").substr(0, 30));
  Save("s2.raw", Load("a.raw").substr(30));
  for (const char * files : { "LIST\r\ns1.raw \r\n\r\ns2.raw", "s%d.raw 1 2 1 " })
  {
    Save("b.mhd", Replace(Load("a.mhd"), "a.raw", files));
    ExpectToRead("b.mhd", ReadWithItk("noise.mha"));
  }
}

TEST_F(InputForms, ANrrdSpaceOfLeftAnteriorSuperiorBecomesLps)
{
  Save("las.nrrd",
       "NRRD0004\ntype: uchar\ndimension: 3\nsizes: 2 1 1\nencoding: raw\nspace: left-anterior-superior\n"
       "space directions: (2,0,0) (0,3,0) (0,0,4)\nspace origin: (5,6,7)\n\nab");
  Save("lps.mha",
       "NDims = 3\nDimSize = 2 1 1\nElementSpacing = 2 3 4\nOffset = 5 -6 7\nTransformMatrix = 1 0 0 0 -1 0 0 0 1\n"
       "ElementType = MET_UCHAR\nElementDataFile = LOCAL\nab");
  ASSERT_EQ(Itkocl("smooth las.nrrd out.mha --sigma 0").Status, 0);
  EXPECT_TRUE(Match(ReadWithItk("out.mha"), ReadWithItk("lps.mha"), 0));
}

TEST_F(InputForms, AMisleadingNameDoesNoHarm)
{
  WriteNoise("noise.mha", { 6, 5, 4 });
  for (const auto & [written, renamed] : std::map<std::string, std::string>{
         { "a.mha", "A.MHA" }, { "b.mhd", "B.MHD" }, { "c.nii.gz", "gzipped.nii" }, { "d.nii.gz", "twin.nii.gz" } })
  {
    ConvertWithItk("noise.mha", written);
    std::filesystem::rename(written, renamed);
    Save("twin.nii", std::string(1000, 'x'));
    ExpectToRead(renamed, ReadWithItk("noise.mha"));
  }
}
} // namespace itk::ocl::apps_test
