// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/ElastixProgram.h"

#include <cmath>

#include "io/formats/GridImageIO.h"

namespace test::registration
{
namespace
{
class Groups : public ocl::apps_test::ProgramTest
{
protected:
  static constexpr std::size_t FramePixels = 72 * 64;

  /** One frame for each map into the phantom. A single one is a 2D image. */
  static void
  Write(
    const std::string &                   file,
    const std::vector<PointMap> &         maps,
    ocl::ScalarType                       type = ocl::ScalarType::Float32,
    const std::function<double(double)> & shade = [](double value) { return value; })
  {
    std::vector<float> pixels;
    for (const PointMap & map : maps)
    {
      Picture frame({ 72, 64 }, { 1, 1 });
      frame.Fill([&](const Coordinates & point) { return shade(Phantom(map(point))); });
      pixels.insert(pixels.end(), frame.pixels.begin(), frame.pixels.end());
    }
    const io::AnyGrid grid{ { 72, 1, -35.5, { 1, 0, 0 } },
                            { 64, 1, -31.5, { 0, 1, 0 } },
                            { maps.size(), 2, 0, { 0, 0, 1 } } };
    io::AnyImage      image(io::DropFlatAxes(grid, 2), { type });
    image.SetComponent(0, pixels.data());
    io::WriteImage(image, file, {});
  }

  /** Between as many pixels of two files, from these frames on. */
  static double
  MeanDifference(const std::string & one, std::size_t frame, const std::string & other, std::size_t otherFrame)
  {
    const std::vector<double> left = PixelsOf(one);
    const std::vector<double> right = PixelsOf(other);
    double                    sum = 0;
    for (std::size_t pixel = 0; pixel < FramePixels; ++pixel)
    {
      sum += std::abs(left.at(frame * FramePixels + pixel) - right.at(otherFrame * FramePixels + pixel));
    }
    return sum / FramePixels;
  }

  /** Opposite amounts have about the phantom as their mean. */
  static PointMap
  Bent(double amount)
  {
    return [amount](const Coordinates & at) {
      return Coordinates{ at[0] * (1 + 0.03 * amount) + amount * (2 + std::sin(at[1] / 9)),
                          at[1] + amount * std::cos(at[0] / 10) };
    };
  }
};

TEST_F(Groups, MotionWritesTheSeriesItsTransformsAndATable)
{
  Write(
    "in.mha", { Similarity(0, 1, {}), Similarity(0, 1, { -3, 1 }), Similarity(0.04, 1, {}) }, ocl::ScalarType::Int16);
  const Outcome outcome = Itkocl("motion in.mha out --reference 0");
  ASSERT_EQ(outcome.Errors, "");
  EXPECT_TRUE(Mentions(outcome.Output, { "3 frames", "into frame 2" }));
  EXPECT_EQ(NamesIn("out"),
            (Names{ ".itkocl-motion-files", "corrected.nii.gz", "motion.csv", "motion.png", "transforms" }));
  EXPECT_EQ(io::ReadImageHeader("out/corrected.nii.gz").Format.Type, ocl::ScalarType::Int16);
  EXPECT_EQ(MeanDifference("out/corrected.nii.gz", 0, "in.mha", 0), 0);
  EXPECT_LT(MeanDifference("out/corrected.nii.gz", 1, "in.mha", 0), 0.05 * MeanDifference("in.mha", 1, "in.mha", 0));
  EXPECT_NEAR(Apply(*itk::OclReadTransformFile("out/transforms/frame0001.mat"), {})[0], 3, 0.02);

  std::istringstream table(Load("out/motion.csv"));
  std::string        line;
  std::getline(table, line);
  EXPECT_EQ(line, "frame,trans_x,trans_y,rot_z,framewise_displacement,misfit");
  for (const std::array<double, 5> & row : { std::array<double, 5>{}, { 1, 3, -1, 0, 4 }, { 2, 0, 0, -0.04, 6 } })
  {
    for (std::size_t column = 0; column < row.size(); ++column)
    {
      std::getline(table, line, ',');
      EXPECT_NEAR(std::stod(line), row[column], column == 3 ? 1e-3 : 0.05) << row[0] << ' ' << column;
    }
    std::getline(table, line);
  }
}

TEST_F(Groups, HotPixelsAndABorderOfNanDoNotHoldAFrame)
{
  Write("in.mha", { Similarity(0, 1, {}), Similarity(0, 1, { -3, 2 }) }, ocl::ScalarType::Float32, [](double value) {
    return value + 1000;
  });
  std::vector<double> values = PixelsOf("in.mha");
  for (const std::size_t first : { std::size_t{ 0 }, FramePixels })
  {
    std::fill_n(&values[first], 6 * 72, NAN);
    values[first + 20 * 72 + 25] = 60000;
  }
  io::AnyImage series = io::ReadImage("in.mha");
  series.SetComponent(0, values.data());
  io::WriteImage(series, "spoilt.mha", {});

  EXPECT_TRUE(Mentions(Itkocl("motion spoilt.mha out --reference 0").Errors, { "NaN" }));
  const Coordinates found = Apply(*itk::OclReadTransformFile("out/transforms/frame0001.mat"), { 10, 10 });
  EXPECT_LT(std::hypot(found[0] - 13, found[1] - 8), 0.1);
}

TEST_F(Groups, DeformableMotionReplacesAnEarlierRun)
{
  Write("in.mha", { Bent(-1), Bent(0), Bent(1) });
  ASSERT_TRUE(Succeeds("motion in.mha out --format mha"));
  const double afterRigid = MeanDifference("out/corrected.mha", 0, "out/corrected.mha", 2);
  Save("out/transforms/frame0100.mat", "the user's");
  ASSERT_TRUE(Succeeds("motion in.mha out --format mha --model deformable"));
  EXPECT_LT(MeanDifference("out/corrected.mha", 0, "out/corrected.mha", 2), afterRigid / 3);
  EXPECT_EQ(NamesIn("out/transforms"),
            (Names{ "frame0000.nii.gz", "frame0001.nii.gz", "frame0002.nii.gz", "frame0100.mat" }));
}

TEST_F(Groups, ATemplateHasTheMeanShapeAndResumes)
{
  Write("middle.mha", { Bent(0) });
  for (const auto & [name, amount, gain] : { std::tuple("a", -1.0, 0.5), std::tuple("b", 1.0, 1.5) })
  {
    Write(name + std::string(".mha"), { Bent(amount) }, ocl::ScalarType::Float32, [gain = gain](double value) {
      return gain * value;
    });
    Write(name + std::string("_labels.mha"), { Bent(amount) }, ocl::ScalarType::UInt8, [](double value) {
      return value > 60 ? 9 : 0;
    });
  }
  const std::string command = "template out a.mha b.mha --rounds 2 --format mha --labels a_labels.mha b_labels.mha";
  ASSERT_TRUE(Succeeds(command));
  EXPECT_EQ(NamesIn("out"), (Names{ "1", "2", "finished.txt", "template.mha" }));
  ASSERT_TRUE(Succeeds("resample out/template.mha found.mha --reference middle.mha"));
  ASSERT_TRUE(Succeeds("resample out/1/labels.mha labels.mha --labels --reference middle.mha"));
  Write("first.mha", { Bent(-1) });
  Write("middle_labels.mha", { Bent(0) }, ocl::ScalarType::UInt8, [](double value) { return value > 60 ? 9 : 0; });
  EXPECT_LT(MeanDifference("found.mha", 0, "middle.mha", 0), 0.15 * MeanDifference("first.mha", 0, "middle.mha", 0));
  EXPECT_LT(MeanDifference("labels.mha", 0, "middle_labels.mha", 0),
            0.3 * MeanDifference("a_labels.mha", 0, "middle_labels.mha", 0));

  const auto results = ResultsIn("out/2");
  fs::remove("out/2/forward.mha");
  EXPECT_TRUE(Mentions(Itkocl(command).Output, { "Skipped 2 of 2 rounds", "Kept 'out/1'", "Finished 'out/2'" }));
  EXPECT_EQ(Load("out/2/forward.mha"), results.at("forward.mha"));

  // A folder in the place of the second round's file stops a run after its first.
  const std::string more = "template other a.mha b.mha --format mha --rounds 3 --model rigid";
  fs::create_directories("other/round2.mha");
  EXPECT_NE(Itkocl(more).Status, 0);
  fs::remove("other/round2.mha");
  EXPECT_TRUE(Mentions(Itkocl(more).Output, { "Skipped 1 of 3 rounds", "Round 2 of 3" }));
  EXPECT_FALSE(fs::exists("other/round1.mha"));
}

TEST_F(Groups, BadInputIsRefused)
{
  Write("one.mha", { Bent(0) });
  Write("series.mha", { Bent(0), Bent(1) });
  ExpectRefusal("motion one.mha out", "give a series");
  ExpectRefusal("motion series.mha out --reference 2", "from 0 to 1", 2);
  ExpectRefusal("motion series.mha out --format png", "corrected.png");
  ExpectRefusal("template one.mha one.mha one.mha", "give a folder", 2);
  ExpectRefusal("template out one.mha one.mha --labels one.mha", "each of the 2", 2);
  ExpectRefusal("template out one.mha missing.mha", "missing.mha");
  ExpectRefusal("template out one.mha one.mha --labels one.mha series.mha", "all 2D or all 3D");
  io::AnyImage colour(io::ReadImage("one.mha").GetGrid(), { ocl::ScalarType::UInt8, 3, itk::IOPixelEnum::RGB });
  std::fill_n(colour.GetBuffer(), colour.GetSizeInBytes(), std::byte{});
  io::WriteImage(colour, "colour.mha", {});
  ExpectRefusal("template out one.mha colour.mha", "the same channels");

  io::AnyImage single(io::MakePlainGrid({ 8, 8, 4, 1 }), { ocl::ScalarType::UInt8 });
  std::fill_n(single.GetBuffer(), single.GetSizeInBytes(), std::byte{});
  for (const std::string name : { "single.nrrd", "single.nii.gz" })
  {
    io::WriteImage(single, name, {});
    ExpectRefusal("motion " + name + " out", "is one frame of 8x8x4 pixels");
  }

  Write("flat.mha", { Bent(0) }, ocl::ScalarType::Float32, [](double) { return 5; });
  ExpectRefusal("template out one.mha flat.mha", "cannot register 'flat.mha' to 'one.mha'");
  fs::create_directories("earlier/1");
  fs::copy_file("one.mha", "earlier/1/warped.mha");
  ExpectRefusal("template earlier earlier/1/warped.mha one.mha --format mha", "warped.mha");
}

TEST_F(Groups, ACoronalSliceMovesInItsOwnAxes)
{
  Write("planes.mha", { Similarity(0, 1, {}), Similarity(0, 1, { -3, 1 }) });
  io::AnyImage series(io::MakePlainGrid({ 72, 1, 64, 2 }), { ocl::ScalarType::Float32 });
  series.SetComponent(0, PixelsOf("planes.mha").data());
  io::WriteImage(series, "in.mha", {});
  ASSERT_TRUE(Succeeds("motion in.mha out --reference 0 --model deformable"));
  const std::vector<double> shifts = PixelsOf("out/transforms/frame0001.nii.gz", 1);
  EXPECT_NEAR(shifts.at(32 * 72 + 36), -1, 0.1);
  EXPECT_EQ(io::ReadImageHeader("out/corrected.nii.gz").Axes.at(1).Size, 1U);
}

TEST_F(Groups, SmallFramesAskForARadius)
{
  Write("planes.mha", { Similarity(0, 1, {}), Similarity(0, 1, { -3, 1 }) });
  ASSERT_TRUE(Succeeds("resample planes.mha in.mha --size 40,40,2 --spacing 1,1,2"));
  EXPECT_TRUE(Mentions(Itkocl("motion in.mha out").Errors, { "only 40 wide", "--radius" }));
  EXPECT_TRUE(Succeeds("motion in.mha out --radius 50"));
}

TEST_F(Groups, OnlyAFrameWithNothingToAlignIsPassedOver)
{
  io::AnyImage       series(io::MakePlainGrid({ 66000, 4, 2 }), { ocl::ScalarType::Float32 });
  std::vector<float> values(series.GetNumberOfPixels());
  for (std::size_t pixel = 0; pixel < values.size(); ++pixel)
  {
    values[pixel] = std::sin(static_cast<float>(pixel % 66000) / 3000);
  }
  series.SetComponent(0, values.data());
  io::WriteImage(series, "long.mha", {});
  ExpectRefusal("motion long.mha out --reference 0 --model deformable", "pixels along an axis");
}

TEST_F(Groups, ABlankFrameDoesNotStopDeformableMotion)
{
  Write("in.mha", { Bent(-1), Similarity(0, 1, { 1000, 0 }), Bent(1) }, ocl::ScalarType::Int16);
  const Outcome outcome = Itkocl("motion in.mha out --model deformable");
  EXPECT_EQ(outcome.Status, 0);
  EXPECT_TRUE(Mentions(outcome.Errors, { "frame 1", "only moved rigidly" }));
  EXPECT_LT(MeanDifference("out/corrected.nii.gz", 0, "out/corrected.nii.gz", 2),
            0.3 * MeanDifference("in.mha", 0, "in.mha", 2));
}
} // namespace
} // namespace test::registration
