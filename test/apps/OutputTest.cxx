// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "ProgramTest.h"
#include "StockItk.h"

namespace itk::ocl::apps_test
{
using OutputFiles = ProgramTest;

TEST_F(OutputFiles, AFormatThatCannotHoldTheImageIsRefused)
{
  WriteNoise("in.mha", { 9, 8, 7 });
  ExpectRefusal("smooth in.mha out.xyz --sigma 1", "no format with that extension");
  ExpectRefusal("smooth in.mha out.png --sigma 1", "does not hold 9x8x7 pixels of float32");
  ExpectRefusal("pyramid in.mha out --levels 2 --format png --pixel-type uint8", "does not hold 9x8x7");
}

TEST_F(OutputFiles, AFormatThatLosesGeometryGetsOneWarning)
{
  WriteNoise("in.mha", { 20, 16 });
  const Outcome outcome = Itkocl("pyramid in.mha out --levels 2 --format png --pixel-type uint8");
  EXPECT_EQ(outcome.Status, 0);
  EXPECT_EQ(outcome.Errors,
            "warning: the format of 'out/level0.png' loses the image's direction; .mha and .nrrd keep it\n");
}

TEST_F(OutputFiles, AFormatsLargestSizeIsNamed)
{
  WriteNoise("in.mha", { 70000, 2 }, "MET_UCHAR");
  for (const std::string name : { "out.jpg", "out.gipl" })
  {
    ExpectRefusal("smooth in.mha --sigma 0 " + name,
                  "cannot write '" + name + "': its format does not hold 70000 pixels along an axis");
  }
  ExpectRefusal("smooth in.mha --sigma 0 " + std::string(300, 'a') + ".mha", "File name too long");
}

TEST_F(OutputFiles, IntegersAreClamped)
{
  WriteNoise("in.mha", { 20, 16 });
  ASSERT_TRUE(Mentions(Itkocl("smooth in.mha out.mha --sigma 0 --pixel-type int8").Errors, { "warning", "clamped" }));
  Contents expected = ReadWithItk("in.mha");
  for (double & value : expected.Values)
  {
    value = std::min(value, 127.0);
  }
  EXPECT_TRUE(Match(ReadWithItk("out.mha"), expected, 0));
}

TEST_F(OutputFiles, TheInputIsNeverReplaced)
{
  WriteNoise("level0.mha", { 20, 16 });
  ConvertWithItk("level0.mha", "a.mhd");
  ExpectRefusal("smooth level0.mha ./level0.mha --sigma 1", "the input is stored in it");
  ExpectRefusal("smooth a.mhd a.nhdr --sigma 1", "'a.raw': the input is stored in it");
  ExpectRefusal("pyramid level0.mha . --levels 2", "the input is stored in it");
}

TEST_F(OutputFiles, AFailureOnOneLevelLeavesTheOldFiles)
{
  WriteNoise("in.mha", { 20, 16 });
  std::filesystem::create_directories("out/level1.mha");
  Save("out/level0.mha", "old");
  Save("out/level2.mha", "old");
  ExpectRefusal("pyramid in.mha out --levels 3", "level1.mha': it exists and is not a file");
  ExpectRefusal("pyramid in.mha in.mha/out --levels 3", "Not a directory");
}

TEST_F(OutputFiles, RunningOutOfRoomLeavesNothing)
{
  WriteNoise("in.mha", { 64, 64, 16 });
  for (const std::string output : { "out.mha", "out.mhd", "out.nii", "out.nrrd" })
  {
    // Sigma 0 keeps the driver, which writes files of its own, away from the limit.
    ExpectRefusal("smooth in.mha " + output + " --sigma 0", "File too large", 1, "ulimit -f 64;");
  }
}
} // namespace itk::ocl::apps_test
