// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "DicomSlice.h"
#include "FormatTest.h"
#include "StockItk.h"

namespace itk::ocl::apps_test
{
namespace
{
namespace fs = std::filesystem;
using Syntax = DicomSlice::Syntax;

class DicomFolder : public ProgramTest
{
protected:
  static constexpr const char * Copy = "smooth series out.mha --sigma 0";

  /** Of the slices that SaveDicomSlices() writes. */
  static std::vector<double>
  ValuesOf(const std::vector<int> & numbers)
  {
    std::vector<double> values;
    for (const int number : numbers)
    {
      for (const double pixel : Count(std::size_t{ DicomSlice::Columns } * DicomSlice::Rows))
      {
        values.push_back(1000 * number + pixel);
      }
    }
    return values;
  }

  static void
  Change(int number, std::uint32_t tag, const std::string & representation, const std::string & value)
  {
    DicomSlice slice(number);
    slice.Set(tag, representation, value);
    Save("series/IM" + std::to_string(number), slice.Encode());
  }

  void
  ExpectOneWarning(const std::string & arguments, const std::string & text) const
  {
    const Outcome outcome = Itkocl(arguments);
    EXPECT_EQ(outcome.Status, 0);
    EXPECT_EQ(outcome.Errors.find('\n') + 1, outcome.Errors.size()) << outcome.Errors;
    EXPECT_TRUE(Mentions(outcome.Errors, { "warning: ", text }));
  }
};

TEST_F(DicomFolder, SlicesAreStackedByPosition)
{
  WriteNoise("noise.mha", { 12, 10, 6 });
  WriteDicomSeries("noise.mha", "series");
  ASSERT_TRUE(Succeeds("smooth series out.mha --sigma 2 --pixel-type float32"));
  EXPECT_TRUE(Match(ReadWithItk("out.mha"), SmoothWithItk("noise.mha", { 2, 2, 2 }), 1e-5 * NoiseRange));
}

TEST_F(DicomFolder, AMissingSliceOrASecondSeriesIsRefused)
{
  WriteNoise("noise.mha", { 12, 10, 6 });
  WriteDicomSeries("noise.mha", "series");
  std::filesystem::remove("series/3.dcm");
  ExpectRefusal("smooth series out.mha --sigma 2", "not evenly spaced");

  WriteDicomSeries("noise.mha", "other", "1.2.3.5");
  std::filesystem::copy("other/3.dcm", "series");
  ExpectRefusal("smooth series out.mha --sigma 2", "2 DICOM series");
}

TEST_F(DicomFolder, ASliceThatIsCutAnywhereIsNamed)
{
  for (const Syntax syntax : { Syntax::Explicit, Syntax::Implicit, Syntax::RunLength })
  {
    SaveDicomSlices("series", 3, syntax);
    ASSERT_TRUE(Succeeds(Copy));
    const Decoded volume = DecodeWithItk("out.mha");
    EXPECT_EQ(volume.Values, ValuesOf({ 0, 1, 2 }));
    EXPECT_TRUE(AreNear(volume.Spacing, { 0.5, 0.75, 2.5 }));
    EXPECT_TRUE(AreNear(volume.Origin, { -4, 7, 0 }));

    for (const std::string name : { "IM0", "IM1", "IM2" })
    {
      const std::string whole = Load("series/" + name);
      const std::size_t size = whole.size();
      for (const std::size_t kept : { 0UL, 100UL, 150UL, 300UL, size - 248, size - 100, size - 9 })
      {
        SCOPED_TRACE(kept);
        Save("series/" + name, whole.substr(0, kept));
        ExpectRefusal(
          Copy, "cannot read 'series': slice '" + name + (kept == 0 ? "': the file is empty" : "': it is truncated"));
      }
      Save("series/" + name, std::string(size, '\0'));
      ExpectRefusal(Copy, "slice '" + name + "'");
      Save("series/" + name, whole);
    }
  }
}

TEST_F(DicomFolder, OtherFilesArePassedOver)
{
  SaveDicomSlices("series", 3);
  DicomSlice report(7);
  report.Set(0x0008'0016, "UI", "1.2.840.10008.5.1.4.1.1.88.11");
  report.Set(0x0020'000E, "UI", "1.2.3.5");
  report.Elements.erase(report.Elements.lower_bound(0x0028'0000), report.Elements.end());
  Save("series/SR1", report.Encode());
  Save("series/README", "Exported today.\n");
  Save("series/LOCKFILE", "");
  Save("series/._IM0", std::string(4096, '\0'));
  fs::create_directory("series/thumbnails");
  ASSERT_TRUE(Succeeds(Copy));
  EXPECT_EQ(DecodeWithItk("out.mha").Values, ValuesOf({ 0, 1, 2 }));

  fs::copy("series/IM1", "series/IM1 (copy)");
  ExpectOneWarning(Copy, "are the same slice");
  EXPECT_EQ(DecodeWithItk("out.mha").Values, ValuesOf({ 0, 1, 2 }));
}

TEST_F(DicomFolder, AGapIsNamed)
{
  SaveDicomSlices("series", 5);
  fs::remove("series/IM3");
  ExpectRefusal(Copy, "'IM2' and 'IM4' are 5 mm apart, and others 2.5 mm");
  fs::remove("series/IM1");
  ExpectOneWarning(Copy, "slices seem to be missing");
  EXPECT_EQ(DecodeWithItk("out.mha").Values, ValuesOf({ 0, 2, 4 }));
}

TEST_F(DicomFolder, SlicesThatAreNotOneStackAreRefused)
{
  SaveDicomSlices("series", 3);
  Change(2, 0x0020'0037, "DS", R"(0\1\0\0\0\-1)");
  ExpectRefusal(Copy, "'IM0' and 'IM2' differ in orientation");
  Change(2, 0x0020'0032, "DS", R"(-4\7\2.5)");
  ExpectRefusal(Copy, "'IM1' and 'IM2' are at one position");
}

TEST_F(DicomFolder, EachSliceHasItsOwnScale)
{
  SaveDicomSlices("series", 2);
  DicomSlice scaled(1);
  scaled.Set(0x0028'1052, "DS", "0");
  scaled.Set(0x0028'1053, "DS", "0.25");
  Save("series/IM1", scaled.Encode());
  ASSERT_TRUE(Succeeds(Copy));
  const Decoded volume = DecodeWithItk("out.mha");
  EXPECT_EQ(volume.Values.at(119), 119);
  EXPECT_EQ(volume.Values.at(121), 250.25);
}

TEST_F(DicomFolder, AWarningComesOnceHoweverOftenTheFilesAreRead)
{
  SaveDicomSlices("series", 2);
  for (const int number : { 0, 1 })
  {
    Change(number, 0x0028'0004, "CS", "MONOCHROME1");
  }
  ExpectOneWarning("resample series out/ --reference series", "'series': it is MONOCHROME1");
}

TEST_F(DicomFolder, OneSliceOfASeriesPointsToItsFolder)
{
  SaveDicomSlices("series", 3);
  ExpectOneWarning("smooth series/IM1 out.mha --sigma 0",
                   "'series/IM1' is only one slice of a DICOM series; for the volume, give its folder 'series'");
  EXPECT_EQ(DecodeWithItk("out.mha").Values, ValuesOf({ 1 }));

  SaveDicomSlices("alone", 1);
  EXPECT_TRUE(Succeeds("smooth alone/IM0 out.mha --sigma 0"));
  EXPECT_TRUE(Succeeds("smooth alone out.mha --sigma 0"));
}

TEST_F(DicomFolder, ASliceCannotClaimMoreThanItHolds)
{
  for (const Syntax syntax : { Syntax::Explicit, Syntax::RunLength })
  {
    DicomSlice slice(0);
    slice.Set(0x0028'0010, "US", "\xFF\xFF");
    slice.Set(0x0028'0011, "US", "\xFF\xFF");
    Save("a.dcm", slice.Encode(syntax));
    ExpectRefusal("smooth a.dcm out.mha --sigma 0", "cannot read 'a.dcm': it is truncated or damaged");
  }
}
} // namespace
} // namespace itk::ocl::apps_test
