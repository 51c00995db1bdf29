// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "ProgramTest.h"
#include "StockItk.h"

namespace itk::ocl::apps_test
{
using SmoothCommand = ProgramTest;

TEST_F(SmoothCommand, EqualsItkInOneToFourDimensions)
{
  for (const std::vector<int> & size : { std::vector{ 101 }, { 37, 23 }, { 17, 13, 11 }, { 7, 6, 5, 9 } })
  {
    WriteNoise("in.mha", size);
    const Outcome outcome = Itkocl("smooth in.mha out.mha --sigma 2.5");
    ASSERT_EQ(outcome.Status, 0) << outcome.Errors;
    EXPECT_TRUE(size.size() == 4 ? Mentions(outcome.Errors, { "fourth axis" }) : outcome.Errors.empty())
      << outcome.Errors;
    EXPECT_EQ(DescribeFile("out.mha"), DescribeFile("in.mha"));
    EXPECT_TRUE(
      Match(ReadWithItk("out.mha"), SmoothWithItk("in.mha", std::vector(size.size(), 2.5)), 1e-5 * NoiseRange));
  }
}

TEST_F(SmoothCommand, TakesOneSigmaForEachAxis)
{
  WriteNoise("in.mha", { 17, 3, 11 });
  ASSERT_TRUE(Succeeds("smooth --sigma 1.5,0,4 in.mha out.mha"));
  EXPECT_TRUE(Match(ReadWithItk("out.mha"), SmoothWithItk("in.mha", { 1.5, 0, 4 }), 1e-5 * NoiseRange));
  ExpectRefusal("smooth in.mha other.mha --sigma 1,2", "one for each axis");
  ExpectRefusal("smooth in.mha other.mha --sigma 1", "0 for the short ones");
}

TEST_F(SmoothCommand, SkipsAnAxisOfOnePixel)
{
  WriteNoise("in.mha", { 17, 13, 1 });
  ASSERT_TRUE(Succeeds("smooth in.mha out.mha --sigma 2"));
  EXPECT_TRUE(Match(ReadWithItk("out.mha"), SmoothWithItk("in.mha", { 2, 2 }), 1e-5 * NoiseRange));
}

TEST_F(SmoothCommand, KeepsThePixelTypeAndRoundsOnce)
{
  for (const char * type : { "MET_UCHAR", "MET_SHORT", "MET_UINT" })
  {
    WriteNoise("in.mha", { 17, 13, 11 }, type);
    const Contents exact = SmoothWithItk("in.mha", { 2, 2, 2 });
    ASSERT_TRUE(Succeeds("smooth in.mha out.nii.gz --sigma 2"));
    EXPECT_EQ(DescribeFile("out.nii.gz"), DescribeFile("in.mha"));
    EXPECT_TRUE(Match(ReadWithItk("out.nii.gz"), exact, 0.5 + 1e-5 * NoiseRange));

    ASSERT_TRUE(Succeeds("smooth in.mha out.nrrd --sigma 2 --pixel-type float32"));
    EXPECT_EQ(DescribeFile("out.nrrd"), "3D scalar float");
    EXPECT_TRUE(Match(ReadWithItk("out.nrrd"), exact, 1e-5 * NoiseRange));
  }
}

TEST_F(SmoothCommand, ComputesDoubleImagesInDouble)
{
  WriteNoise("in.mha", { 37, 23 }, "MET_DOUBLE");
  ASSERT_TRUE(Succeeds("smooth in.mha out.mha --sigma 2"));
  EXPECT_TRUE(Match(ReadWithItk("out.mha"), SmoothWithItk("in.mha", { 2, 2 }), 1e-9 * NoiseRange));
}

TEST_F(SmoothCommand, SmoothsEachComponentApart)
{
  WriteNoise("in.mha", { 37, 23 }, "MET_FLOAT", 3);
  ASSERT_TRUE(Succeeds("smooth in.mha out.mha --sigma 2"));
  for (const unsigned int component : { 0, 1, 2 })
  {
    EXPECT_TRUE(
      Match(ReadWithItk("out.mha", component), SmoothWithItk("in.mha", { 2, 2 }, component), 1e-5 * NoiseRange));
  }
}
} // namespace itk::ocl::apps_test
