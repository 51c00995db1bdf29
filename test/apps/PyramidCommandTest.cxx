// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "ProgramTest.h"
#include "StockItk.h"

#include <numeric>

namespace itk::ocl::apps_test
{
using PyramidCommand = ProgramTest;

TEST_F(PyramidCommand, EachKindEqualsItk)
{
  for (const std::vector<int> & size : { std::vector{ 37, 50 }, { 29, 24, 19 } })
  {
    WriteNoise("in.mha", size, "MET_UCHAR");
    for (const std::string kind : { "standard", "recursive", "generic" })
    {
      SCOPED_TRACE(kind + " in " + std::to_string(size.size()) + "D");
      ASSERT_TRUE(Succeeds("pyramid in.mha out --levels 3 --kind " + kind));
      const auto expected = PyramidWithItk("in.mha", kind, 3);
      for (std::size_t level = 0; level < expected.size(); ++level)
      {
        const std::string file = "out/level" + std::to_string(level) + ".mha";
        EXPECT_EQ(DescribeFile(file), std::to_string(size.size()) + "D scalar float");
        EXPECT_TRUE(Match(ReadWithItk(file), expected[level], 1e-5 * NoiseRange)) << file;
      }
    }
  }
}

TEST_F(PyramidCommand, TakesAFormatAndAPixelTypeAndListsItsFiles)
{
  WriteNoise("in.mha", { 29, 24, 19 });
  const Outcome outcome = Itkocl("pyramid in.mha new/folder --levels 2 --format nii.gz --pixel-type short");
  ASSERT_EQ(outcome.Status, 0) << outcome.Errors;
  EXPECT_EQ(outcome.Output, "new/folder/level0.nii.gz  14x12x9\nnew/folder/level1.nii.gz  29x24x19\n");
  EXPECT_EQ(DescribeFile("new/folder/level0.nii.gz"), "3D scalar short");
  EXPECT_TRUE(Match(
    ReadWithItk("new/folder/level0.nii.gz"), PyramidWithItk("in.mha", "standard", 2)[0], 0.5 + 1e-5 * NoiseRange));
}

TEST_F(PyramidCommand, HalvesEveryAxisOfALineAndOfASeries)
{
  for (const std::vector<int> & size : { std::vector{ 40 }, { 8, 10, 12, 6 } })
  {
    WriteNoise("in.mha", size);
    const Outcome outcome = Itkocl("pyramid in.mha out --levels 2 --kind generic");
    ASSERT_EQ(outcome.Status, 0) << outcome.Errors;
    EXPECT_TRUE(size.size() == 4 ? Mentions(outcome.Errors, { "fourth axis" }) : outcome.Errors.empty())
      << outcome.Errors;
    EXPECT_TRUE(Match(ReadWithItk("out/level1.mha"), ReadWithItk("in.mha"), 0));

    // Halfway between pixels, linear sampling is the mean of each cell, so it keeps the mean of the whole.
    std::vector<double> sigmas{ 0.75, 1.25, 2.0, 1.5 };
    sigmas.resize(size.size());
    const Contents coarse = ReadWithItk("out/level0.mha");
    const auto     mean = [](const Contents & image) {
      return std::accumulate(image.Values.begin(), image.Values.end(), 0.0) / static_cast<double>(image.Values.size());
    };
    EXPECT_NEAR(mean(coarse), mean(SmoothWithItk("in.mha", sigmas)), 1e-5 * NoiseRange);
    for (std::size_t axis = 0; axis < size.size(); ++axis)
    {
      EXPECT_EQ(coarse.Size[axis], size[axis] / 2U);
    }
  }
}

TEST_F(PyramidCommand, AThinVolumeHasNoBlankLevel)
{
  WriteNoise("in.mha", { 64, 64, 3 });
  ASSERT_TRUE(Succeeds("pyramid in.mha out --levels 4"));
  const Contents coarsest = ReadWithItk("out/level0.mha");
  EXPECT_EQ(coarsest.Size, (std::vector<std::size_t>{ 8, 8, 1, 1 }));
  for (const double value : coarsest.Values)
  {
    EXPECT_NEAR(value, NoiseRange / 2, NoiseRange / 8);
  }
}

TEST_F(PyramidCommand, AColourImageGivesEachComponentItsOwnLevels)
{
  WriteNoise("in.mha", { 20, 16 }, "MET_UCHAR", 3);
  ASSERT_TRUE(Succeeds("pyramid in.mha out --levels 2 --kind generic"));
  for (const unsigned int component : { 0, 1, 2 })
  {
    EXPECT_TRUE(Match(ReadWithItk("out/level1.mha", component), ReadWithItk("in.mha", component), 0));
  }
}
} // namespace itk::ocl::apps_test
