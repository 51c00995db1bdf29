// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "Programs.h"

namespace test
{
namespace
{
class Examples : public OutsideProgramTest
{
protected:
  /** Returns the log. */
  static std::string
  RunOnBrains(const std::string & example, const std::string & arguments)
  {
    WriteBrainPair();
    return Shell("ITK_OCL_SEPARATE_MEMORY=1 '" + BuiltProgram(example) + "' fixed.mha " + arguments);
  }

  static void
  ExpectShift(const std::string & log)
  {
    const std::vector<double> found = NumbersAfter(log, "Shift: [");
    ASSERT_EQ(found.size(), Shift.size());
    for (std::size_t axis = 0; axis < Shift.size(); ++axis)
    {
      EXPECT_NEAR(found[axis], Shift[axis], 0.1);
    }
  }
};

TEST_F(Examples, ResidentPipeline)
{
  const std::string log = RunOnBrains("ResidentPipeline", "half.mha");
  EXPECT_TRUE(Mentions(log, { "Uploads: 1, downloads: 1\n" }));

  const FloatVolume::Pointer brain = ReadVolume("fixed.mha");
  const StockFilter::Pointer smooth = StockCaseNamed("Smoothing").make(brain);
  const StockFilter::Pointer shrink = StockCaseNamed("Shrink").make(smooth->GetOutput());
  shrink->Update();
  EXPECT_TRUE(Matches(Snapshot(*ReadVolume("half.mha")), Snapshot(*shrink->GetOutput()), { 1e-5 * 254 }));
}

TEST_F(Examples, AtlasSegmentationUploadsEachInputOnce)
{
  SKIP_WITHOUT_TEST_DATA("images/mouse");
  std::string command = "ITK_OCL_SEPARATE_MEMORY=1 '" + BuiltProgram("AtlasSegmentation") + "'";
  for (const std::string name : { "m1", "m1_labels", "m2", "m2_labels" })
  {
    command += " '" + TestData("images/mouse/" + name + ".nii.gz").string() + "'";
  }
  const std::string log = Shell(command + " labels.mha");
  EXPECT_TRUE(Mentions(log, { "Uploads: 4, downloads: 1\n" }));
  EXPECT_GT(NumbersAfter(log, "Dice: ").at(0), 0.92);
}

TEST_F(Examples, OwnKernel)
{
  EXPECT_TRUE(Mentions(RunOnBrains("OwnKernel", "window.mha 40 125"), { "[ocl] WindowFilter on " }));
  const FloatVolume::Pointer expected = ReadVolume("fixed.mha");
  float * const              pixels = expected->GetBufferPointer();
  std::transform(pixels, pixels + expected->GetPixelContainer()->Size(), pixels, [](float value) {
    return std::clamp(3 * (value - 40), 0.0F, 255.0F);
  });
  EXPECT_TRUE(Matches(Snapshot(*ReadVolume("window.mha")), Snapshot(*expected)));
}

TEST_F(Examples, RegistrationV4)
{
  const std::string log = RunOnBrains("RegistrationV4", "moving.mha");
  EXPECT_EQ(DeviceRuns(log, "SmoothingRecursiveGaussian"), 4) << log;
  ExpectShift(log);
}

TEST_F(Examples, PyramidRegistration)
{
  const std::string log = RunOnBrains("PyramidRegistration", "moving.mha");
  EXPECT_EQ(DeviceRuns(log, "RecursiveMultiResolutionPyramid"), 2) << log;
  ExpectShift(log);
}
} // namespace
} // namespace test
