// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "TransformixProgram.h"

#include "io/Frames.h"
#include "io/ReadImage.h"
#include "io/WriteImage.h"

namespace itk::ocl::elastix_test
{
namespace
{
/** Each frame of a series must come out as it does alone. */
class Series : public Transformix
{
protected:
  static constexpr std::size_t Frames = 4;

  static void
  SaveSeries(const std::string & file, unsigned int dimension, unsigned int components)
  {
    AnyGrid grid = ObliqueGrid(dimension, 0.3);
    grid.resize(3, { 1, 1, 0, { 0, 0, 1 } });
    grid.push_back({ Frames, 2.5, 0, { 0, 0, 0, 1 } });
    for (io::Axis & axis : grid)
    {
      axis.Direction.resize(4);
    }
    SaveNoise(
      file, grid, { ScalarType::Float32, components, components > 1 ? IOPixelEnum::VECTOR : IOPixelEnum::SCALAR }, 100);
    io::WriteImage(io::FrameOf(io::ReadImage(file), Frames - 2), "frame.mha", {});
  }

  static void
  ExpectFrame(const fs::path & file, const fs::path & alone)
  {
    const AnyImage series = io::ReadImage(file);
    ASSERT_EQ(io::CountFrames(series.GetGrid()), Frames);
    EXPECT_EQ(series.GetGrid().back().Spacing, 2.5);
    const AnyImage frame = io::FrameOf(series, Frames - 2);
    const AnyGrid  grid = io::DropFlatAxes(frame.GetGrid(), io::ReadImage(alone).GetGrid().size());
    SaveImage("taken.mha", grid, frame.GetPixelFormat(), ValuesOf(frame));
    EXPECT_TRUE(Match("taken.mha", alone, 1e-5 * 200));
  }
};

TEST_F(Series, IsResampledFrameByFrame)
{
  Save("2.tfm", "Transform: TranslationTransform_double_2_2\nParameters: 1.3 -2.1");
  Save("3.tfm", "Transform: TranslationTransform_double_3_3\nParameters: 1.3 -2.1 0.7");
  for (const auto & [dimension, components] : { std::pair{ 2U, 1U }, { 3U, 2U } })
  {
    SaveSeries("in.mha", dimension, components);
    const std::string options = " --spacing 1.7 --transform " + std::to_string(dimension) + ".tfm";
    ASSERT_TRUE(Succeeds("resample frame.mha alone.mha" + options));
    for (const std::string memory : { "", " --host-memory 60K" })
    {
      ASSERT_TRUE(Succeeds(("resample in.mha out.mha" + options).append(memory)));
      ExpectFrame("out.mha", "alone.mha");
    }
  }
}

TEST_F(Series, FollowsAChainFrameByFrame)
{
  SaveSeries("in.nii.gz", 3, 2);
  Save("t.txt",
       "(Transform TranslationTransform)(TransformParameters 100.3 -45 33)(Size 9 8 7)(ResultImagePixelType float)"
       "(ResultImageFormat mha)");
  ASSERT_TRUE(Works("-tp t.txt -in in.nii.gz -out series"));
  ASSERT_TRUE(Works("-tp t.txt -in frame.mha -out alone"));
  ExpectFrame("series/result.mha", "alone/result.mha");
}

TEST_F(Series, IsSmoothedInTimeOnlyIfAskedOrWithAWarning)
{
  SaveSeries("in.nii", 3, 1);
  ASSERT_TRUE(Succeeds("smooth frame.mha alone.mha --sigma 2"));
  ASSERT_TRUE(Succeeds("smooth in.nii out.mha --sigma 2"));
  ExpectFrame("out.mha", "alone.mha");

  // MetaImage does not say what its fourth axis is.
  SaveSeries("in.mha", 3, 1);
  ASSERT_TRUE(Succeeds("smooth frame.mha alone.mha --sigma 2"));
  ASSERT_TRUE(Succeeds("smooth in.mha out.mha --sigma 2,2,2"));
  ExpectFrame("out.mha", "alone.mha");
  ASSERT_TRUE(Succeeds("smooth in.mha asked.mha --sigma 2,2,2,2"));
  ExpectWarning(Itkocl("smooth in.mha out.mha --sigma 2"), "give --sigma three values");
  EXPECT_TRUE(Match("out.mha", "asked.mha", 0));
}

TEST_F(Series, KeepsItsFramesInAPyramidIfAsked)
{
  SaveSeries("in.mha", 3, 2);
  ASSERT_TRUE(Succeeds("pyramid in.mha series --levels 2 --keep-time"));
  ASSERT_TRUE(Succeeds("pyramid frame.mha alone --levels 2"));
  ExpectFrame("series/level0.mha", "alone/level0.mha");
  ExpectFrame("series/level1.mha", "alone/level1.mha");
}
} // namespace
} // namespace itk::ocl::elastix_test
