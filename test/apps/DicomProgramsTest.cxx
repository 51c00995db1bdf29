// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "DicomSlice.h"
#include "FormatTest.h"

#include "io/ReadImage.h"


namespace itk::ocl::apps_test
{
namespace
{
namespace fs = std::filesystem;

constexpr const char * patient = "0010|0010";
constexpr const char * study = "0020|000d";
constexpr const char * series = "0020|000e";
constexpr const char * frameOfReference = "0020|0052";

/** Starts with the series "moving", and with "fixed", which has the same pixels and is of another patient. */
class DicomPrograms : public ProgramTest
{
protected:
  void
  SetUp() override
  {
    ProgramTest::SetUp();
    SaveDicomSlices("moving", 4);
    fs::create_directory("fixed");
    for (int number = 0; number < 4; ++number)
    {
      DicomSlice slice(number);
      slice.Set(0x0010'0010, "PN", "Other^Patient");
      slice.Set(0x0020'000D, "UI", "1.2.5");
      slice.Set(0x0020'0052, "UI", "1.2.5.9");
      Save("fixed/" + std::to_string(number), slice.Encode());
    }
    Save("p.txt",
         "(Registration \"MultiResolutionRegistration\")\n(Transform \"TranslationTransform\")\n"
         "(Metric \"AdvancedMeanSquares\")\n(Optimizer \"StandardGradientDescent\")\n(ImageSampler \"Full\")\n"
         "(NumberOfResolutions 1)\n(MaximumNumberOfIterations 1)\n(SP_a 1e-20)\n"
         "(FinalBSplineInterpolationOrder 0)\n(ResultImageFormat \"dcm/\")\n");
  }

  static std::string
  BytesOf(const std::string & folder)
  {
    const io::AnyImage image = io::ReadImage(folder);
    return { reinterpret_cast<const char *>(image.GetBuffer()), image.GetSizeInBytes() };
  }

  static void
  ExpectTagsOf(const std::string & source, const std::string & folder, bool sharesFrame = true)
  {
    SCOPED_TRACE(folder);
    const std::string slice = folder + "/slice0001.dcm";
    EXPECT_EQ(ReadDicomTag(slice, patient), ReadDicomTag(source, patient));
    EXPECT_EQ(ReadDicomTag(slice, study), ReadDicomTag(source, study));
    EXPECT_NE(ReadDicomTag(slice, series), ReadDicomTag(source, series));
    EXPECT_EQ(ReadDicomTag(slice, frameOfReference) == ReadDicomTag(source, frameOfReference), sharesFrame);
  }
};

TEST_F(DicomPrograms, ItkoclKeepsThePatientOfTheGrid)
{
  ASSERT_TRUE(Succeeds("smooth moving smooth/ --sigma 0"));
  ExpectTagsOf("moving/IM0", "smooth");
  ASSERT_TRUE(Succeeds("resample moving resampled/ --reference fixed"));
  ExpectTagsOf("fixed/0", "resampled");
  EXPECT_EQ(BytesOf("resampled"), BytesOf("moving"));
  ASSERT_TRUE(Succeeds("resample moving finer/ --size 8 --interpolator nearest"));
  ExpectTagsOf("moving/IM0", "finer");
  Save("shift.txt", "1 0 0 1\n0 1 0 0\n0 0 1 0\n0 0 0 1\n");
  ASSERT_TRUE(Succeeds("resample moving shifted/ --transform shift.txt --convention lps --interpolator nearest"));
  ExpectTagsOf("moving/IM0", "shifted", false);
  ASSERT_TRUE(Succeeds("pyramid moving levels --levels 1 --format dcm/ --pixel-type int16"));
  ExpectTagsOf("moving/IM0", "levels/level0.dcm");
}

TEST_F(DicomPrograms, ElastixAndTransformixWriteASeries)
{
  const std::string elastix = BuiltProgram("elastix-ocl");
  ASSERT_EQ(RunProgram(elastix, "-f fixed -m moving -p p.txt -p p.txt -out out").Status, 0);
  EXPECT_EQ(BytesOf("out/result.1.dcm"), BytesOf("moving"));
  ExpectTagsOf("fixed/0", "out/result.1.dcm");

  ASSERT_EQ(RunProgram(elastix, "-f fixed -m moving -p p.txt -out out").Status, 0);
  EXPECT_EQ(BytesOf("out/result.0.dcm"), BytesOf("moving"));
  EXPECT_FALSE(fs::exists("out/result.1.dcm"));

  ASSERT_EQ(
    RunProgram(BuiltProgram("transformix-ocl"), "-in moving -tp out/TransformParameters.0.txt -out applied").Status, 0);
  EXPECT_EQ(BytesOf("applied/result.dcm"), BytesOf("moving"));
  ExpectTagsOf("moving/IM0", "applied/result.dcm", false);
}

TEST_F(DicomPrograms, ARegistrationThatFailsOnOneSliceSaysSo)
{
  const Outcome outcome = RunProgram(BuiltProgram("elastix-ocl"), "-f fixed/0 -m moving/IM2 -p p.txt -out out");
  EXPECT_EQ(outcome.Status, 1);
  EXPECT_TRUE(
    Mentions(outcome.Errors, { "error: 'moving/IM2' is only one slice of a DICOM series", "its folder 'moving'" }));
}
} // namespace
} // namespace itk::ocl::apps_test
