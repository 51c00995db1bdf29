// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "ProgramTest.h"
#include "StockItk.h"

#include "io/ReadImage.h"
#include "io/WriteImage.h"

#include <sstream>

namespace itk::ocl::apps_test
{
namespace
{
using Row = std::map<std::string, double>;

class LabelCommands : public ProgramTest
{
protected:
  /** With the spacings 0.5, 2, 3 and 1. The function gets x, y, z and t. */
  static void
  Write(const std::string &                           file,
        const std::vector<std::size_t> &              size,
        ScalarType                                    type,
        const std::function<double(const Extent &)> & valueAt,
        unsigned int                                  channels = 1)
  {
    io::AnyGrid grid;
    Region      region;
    for (std::size_t axis = 0; axis < size.size(); ++axis)
    {
      grid.push_back({ size[axis], std::array{ 0.5, 2.0, 3.0, 1.0 }[axis], 7, std::vector<double>(size.size()) });
      grid.back().Direction[axis] = axis == 0 ? -1 : 1;
      region.size[axis] = static_cast<std::int64_t>(size[axis]);
    }
    io::AnyImage        image(grid, { type, channels, channels == 1 ? IOPixelEnum::SCALAR : IOPixelEnum::VECTOR });
    std::vector<double> values(region.PixelCount());
    for (unsigned int channel = 0; channel < channels; ++channel)
    {
      std::generate(values.begin(), values.end(), [&, pixel = 0]() mutable {
        return valueAt(region.IndexOf(pixel++)) + 10 * channel;
      });
      image.SetComponent(channel, values.data());
    }
    io::WriteImage(image, file, {});
  }

  /** An empty cell is NaN. */
  std::vector<Row>
  Table(const std::string & arguments) const
  {
    const Outcome outcome = Itkocl(arguments + " --csv");
    EXPECT_EQ(outcome.Status, 0) << outcome.Errors;
    std::istringstream lines(outcome.Output);
    std::string        header;
    std::getline(lines, header);
    std::vector<Row> rows;
    for (std::string line; std::getline(lines, line);)
    {
      std::istringstream names(header);
      std::istringstream cells(line + ',');
      Row &              row = rows.emplace_back();
      for (std::string name, cell; std::getline(names, name, ',') && std::getline(cells, cell, ',');)
      {
        row[name] = cell.empty() ? NAN : std::stod(cell);
      }
    }
    return rows;
  }
};

TEST_F(LabelCommands, OverlapOfShiftedRectangles)
{
  // Label 614454277 is 4 by 3 pixels, and moves by one along x. Label -2 is in the first image alone.
  const auto rectangleFrom = [](std::int64_t left) {
    return [left](const Extent & at) {
      return at[0] >= left && at[0] < left + 4 && at[1] < 3 ? 614454277 : left == 0 && at[1] == 5 ? -2 : 0;
    };
  };
  Write("a.mha", { 9, 6 }, ScalarType::Int32, rectangleFrom(0));
  Write("b.nii.gz", { 9, 6, 1 }, ScalarType::Float64, rectangleFrom(1));

  const std::vector<Row> rows = Table("overlap a.mha b.nii.gz");
  ASSERT_EQ(rows.size(), 2U);
  EXPECT_EQ(rows[0].at("label"), -2);
  EXPECT_EQ(rows[0].at("dice"), 0);
  EXPECT_TRUE(std::isnan(rows[0].at("distance_max")));

  // Of the ten pixels of each outline, six are on the other, and four are one step along x from it.
  // The second image is a slice with a thickness.
  const Row expected{ { "label", 614454277 },   { "dice", 0.75 },       { "voxels_a", 12 },
                      { "voxels_b", 12 },       { "volume_a", 12 },     { "volume_b", 36 },
                      { "distance_mean", 0.2 }, { "distance_95", 0.5 }, { "distance_max", 0.5 } };
  for (const auto & [name, value] : expected)
  {
    EXPECT_DOUBLE_EQ(rows[1].at(name), value) << name;
  }
  EXPECT_TRUE(Mentions(Itkocl("overlap a.mha b.nii.gz --no-distances").Output,
                       { "volume_b\n", "Mean Dice of 2 labels: 0.3750" }));
}

TEST_F(LabelCommands, OverlapMeasuresAcrossSlicesWithAndWithoutADevice)
{
  Write("a.mha", { 5, 4, 9 }, ScalarType::UInt8, [](const Extent & at) { return at[2] == 1; });
  Write("b.mha", { 5, 4, 9 }, ScalarType::UInt8, [](const Extent & at) { return at[2] == 8; });
  EXPECT_EQ(Table("overlap a.mha b.mha").at(0).at("distance_mean"), 21);

  const Outcome onHost = Itkocl("overlap a.mha b.mha", WithoutDrivers + std::string(" ITK_OCL_FALLBACK=warn"));
  EXPECT_EQ(onHost.Output, Itkocl("overlap a.mha b.mha").Output);
  EXPECT_TRUE(Mentions(onHost.Errors, { "CPU" }));
}

TEST_F(LabelCommands, StatisticsByLabelChannelAndFrame)
{
  Write(
    "series.mha", { 4, 2, 1, 3 }, ScalarType::Int16, [](const Extent & at) { return at[0] + 100 * at[3]; }, 2);
  Write("labels.mha", { 4, 2, 1 }, ScalarType::UInt8, [](const Extent & at) { return at[0] < 3 ? 7 : 2; });

  const std::vector<Row> whole = Table("stats series.mha");
  ASSERT_EQ(whole.size(), 2U);
  EXPECT_EQ(whole[1].at("mean"), 111.5);
  EXPECT_EQ(whole[1].at("volume"), 24);
  EXPECT_EQ(Table("stats series.mha --labels labels.mha").at(0).at("mean"), 103);

  const std::vector<Row> rows = Table("stats series.mha --labels labels.mha --frames");
  ASSERT_EQ(rows.size(), 12U);
  const Row expected{ { "frame", 2 },  { "channel", 1 },         { "label", 7 }, { "voxels", 6 }, { "volume", 18 },
                      { "mean", 211 }, { "sd", std::sqrt(0.8) }, { "min", 210 }, { "max", 212 },  { "sum", 1266 } };
  EXPECT_EQ(rows.back(), expected);
  EXPECT_TRUE(Mentions(Itkocl("stats labels.mha --frames").Errors, { "warning: ", "one frame" }));
}

TEST_F(LabelCommands, StatisticsLeaveOutWhatIsNotFinite)
{
  Write("in.mha", { 4, 1 }, ScalarType::Float32, [](const Extent & at) {
    return std::array<double, 4>{ NAN, 1, HUGE_VAL, 4 }[at[0]];
  });
  EXPECT_EQ(Table("stats in.mha").at(0).at("mean"), 2.5);
  EXPECT_TRUE(Mentions(Itkocl("stats in.mha").Errors, { "2 of the values", "left out" }));
}

TEST_F(LabelCommands, ALargeMeanCostsTheDeviationNothing)
{
  Write("in.mha", { 3, 1 }, ScalarType::Int32, [](const Extent & at) { return 2'000'000'000 + at[0]; });
  const Row row = Table("stats in.mha").at(0);
  EXPECT_EQ(row.at("sd"), 1);
  EXPECT_EQ(row.at("mean"), 2'000'000'001);
}

TEST_F(LabelCommands, FuseVotesAndTellsOfTies)
{
  const std::array<std::array<double, 4>, 3> votes{ { { 255, 0, 1, 3 }, { 255, 0, 2, 9 }, { 4, 5, 3, 9 } } };
  for (std::size_t voter = 0; voter < votes.size(); ++voter)
  {
    Write(std::to_string(voter) + ".mha",
          { 4, 1 },
          voter == 1 ? ScalarType::Float32 : ScalarType::UInt8,
          [&](const Extent & at) { return votes[voter][at[0]]; });
  }
  EXPECT_TRUE(Mentions(Itkocl("fuse out.mha 0.mha 1.mha 2.mha").Output, { "tied at 1 of 4", "label 256" }));
  Contents expected = ReadWithItk("0.mha");
  expected.Values = { 255, 0, 256, 9 };
  EXPECT_TRUE(Match(ReadWithItk("out.mha"), expected, 0));

  ExpectRefusal("fuse 0.mha 1.mha 2.mha", "the first argument is the output");
  ExpectRefusal("fuse out.mha 1.mha 2.mha", "--force");
  ExpectRefusal("fuse out.jpg 1.mha 2.mha", "JPEG would change the labels");
  ExpectRefusal("fuse new.mha 1.mha 2.mha --undecided 99999999999999999999", "whole number", 2);
  EXPECT_EQ(Itkocl("fuse out.png 0.mha 1.mha 2.mha").Status, 0);
  ASSERT_TRUE(Succeeds("fuse out.mha 0.mha 1.mha 2.mha --undecided 010 --force"));
  EXPECT_EQ(ReadWithItk("out.mha").Values[2], 10);
  EXPECT_EQ(io::ReadImageHeader("out.mha").Format.Type, ScalarType::UInt8);
}

TEST_F(LabelCommands, MaskKeepsTheLargestPartAndFillsIt)
{
  const auto distanceOf = [](const Extent & at, std::size_t axes) {
    return std::max({ std::abs(at[0] - 6), std::abs(at[1] - 6), axes == 3 ? std::abs(at[2] - 6) : 0 });
  };
  for (const std::vector<std::size_t> & size : { std::vector<std::size_t>{ 16, 13, 13 }, { 16, 13, 1 } })
  {
    const std::size_t axes = size[2] > 1 ? 3 : 2;
    const bool        isDark = axes == 2;
    Write("in.mha", size, ScalarType::Int16, [&](const Extent & at) {
      const bool isShellOrSpeck = distanceOf(at, axes) == 3 || distanceOf(at, axes) == 4 || (at[0] == 14 && at[1] == 1);
      return (isShellOrSpeck != isDark ? 900 : -100) + at[1];
    });
    Write("expected.mha", size, ScalarType::UInt8, [&](const Extent & at) { return distanceOf(at, axes) <= 4; });
    ASSERT_TRUE(Succeeds(isDark ? "mask in.mha out.mha --dark" : "mask in.mha out.mha"));
    EXPECT_TRUE(Match(ReadWithItk("out.mha"), ReadWithItk("expected.mha"), 0));
  }
  EXPECT_TRUE(Mentions(Itkocl("mask in.mha out.mha").Errors, { "whole image", "--dark" }));
  ExpectRefusal("mask in.mha other.mha --threshold 2000", "above the threshold 2000");
}

TEST_F(LabelCommands, MaskWarnsIfAHotPixelIsAllThatItFinds)
{
  Write("in.mha", { 40, 40 }, ScalarType::Float32, [](const Extent & at) { return at[0] + at[1] == 0 ? 1e6 : at[0]; });
  EXPECT_TRUE(Mentions(Itkocl("mask in.mha out.mha").Errors, { "warning: ", "--threshold" }));
  EXPECT_TRUE(Succeeds("mask in.mha out.mha --threshold 1000"));
}

TEST_F(LabelCommands, MaskFindsTheBodyOfAPaddedCtAndNotTheScannersCircle)
{
  const auto radiusOf = [](const Extent & at) { return std::hypot(at[0] - 20, at[1] - 20); };
  Write("expected.mha", { 41, 41 }, ScalarType::UInt8, [&](const Extent & at) { return radiusOf(at) < 10; });
  for (const double padding : { -2000, -3024, -32768 })
  {
    Write("in.mha", { 41, 41 }, ScalarType::Int16, [&](const Extent & at) {
      return radiusOf(at) > 20 ? padding : (radiusOf(at) < 10 ? 20.0 : -1020.0) + at[0];
    });
    EXPECT_TRUE(Mentions(Itkocl("mask in.mha out.mha").Output, { "counts as air" }));
    EXPECT_TRUE(Match(ReadWithItk("out.mha"), ReadWithItk("expected.mha"), 0)) << padding;
  }
  // With no air in it, an image is no CT.
  Write("in.mha", { 41, 41 }, ScalarType::Int16, [&](const Extent & at) { return radiusOf(at) < 10 ? -1200 : -3024; });
  ASSERT_TRUE(Succeeds("mask in.mha out.mha"));
  EXPECT_TRUE(Match(ReadWithItk("out.mha"), ReadWithItk("expected.mha"), 0));
}

TEST_F(LabelCommands, MaskTakesNanForBackground)
{
  Write("in.mha", { 8, 6 }, ScalarType::Float32, [](const Extent & at) { return at[0] < 3 ? 100.0 + at[1] : NAN; });
  for (const std::string options : { "", " --threshold 0", " --threshold 200 --dark" })
  {
    EXPECT_TRUE(Mentions(Itkocl("mask in.mha out.mha" + options).Output, { "18 of 48" })) << options;
  }
}

TEST_F(LabelCommands, ASliceHasAPlaceAndAFrameHasNoTime)
{
  const auto writeMoved = [](const std::string & file, const std::vector<std::size_t> & size) {
    Write("in.mha", size, ScalarType::UInt8, [](const Extent & at) { return at[0]; });
    io::AnyGrid grid = io::ReadImage("in.mha").GetGrid();
    grid.back().Origin += 50;
    io::AnyImage              moved(grid, { ScalarType::UInt8 });
    const std::vector<double> nines(moved.GetNumberOfPixels(), 9);
    moved.SetComponent(0, nines.data());
    io::WriteImage(moved, file, {});
  };
  writeMoved("higher.mha", { 4, 3, 1 });
  ExpectRefusal("overlap in.mha higher.mha", "--labels");
  writeMoved("later.mha", { 4, 3, 1, 2 });
  EXPECT_EQ(Table("stats in.mha --labels later.mha").at(0).at("voxels"), 24);
  ExpectRefusal("overlap higher.mha later.mha", "is a series");

  Write("flat.mha", { 4, 3 }, ScalarType::UInt8, [](const Extent &) { return 1; });
  EXPECT_TRUE(Mentions(Itkocl("overlap flat.mha higher.mha").Errors, { "no label in common" }));
  EXPECT_EQ(Table("overlap flat.mha higher.mha").at(1).at("volume_b"), 36);
}

TEST_F(LabelCommands, BadInputIsRefused)
{
  const auto zero = [](const Extent &) { return 0; };
  Write("zero.mha", { 4, 3 }, ScalarType::UInt8, zero);
  Write("wider.mha", { 5, 3 }, ScalarType::UInt8, zero);
  Write("colour.mha", { 4, 3 }, ScalarType::UInt8, zero, 3);
  Write("series.mha", { 4, 3, 1, 2 }, ScalarType::UInt8, zero);
  Write("blended.mha", { 4, 3 }, ScalarType::Float32, [](const Extent & at) { return 0.25 * at[0]; });

  ExpectRefusal("overlap zero.mha wider.mha", "it has 5x3 voxels, not 4x3");
  ExpectRefusal("overlap zero.mha zero.mha", "0 everywhere");
  ExpectRefusal("overlap series.mha series.mha", "is a series");
  ExpectRefusal("overlap zero.mha blended.mha", "the value 0.25");
  ExpectRefusal("stats zero.mha --labels colour.mha", "one number for each voxel");
  ExpectRefusal("stats zero.mha --labels series.mha", "not on the grid");
  ExpectRefusal("fuse out.mha zero.mha wider.mha", "not on the grid");
  ExpectRefusal("fuse zero.mha zero.mha --force", "zero.mha");
  ExpectRefusal("mask zero.mha out.mha", "only one value");
  ExpectRefusal("mask blended.mha out.mha --threshold nan", "finite", 2);
  ExpectRefusal("info missing.mha", "missing.mha");
}

TEST_F(LabelCommands, InfoDescribesImagesAndTransforms)
{
  Write("in.nii.gz", { 4, 3, 2 }, ScalarType::Int16, [](const Extent &) { return 0; });
  EXPECT_TRUE(Mentions(Itkocl("info in.nii.gz", WithoutDrivers).Output,
                       { "3D image", "int16", "4x3x2", "0.5 2 3\n", "-1 0 0\n", "towards RPS\n" }));

  Save("affine.tfm",
       "#Insight Transform File V1.0\nTransform: AffineTransform_double_2_2\nParameters: 1 0.5 0 2 -3 "
       "4\nFixedParameters: 8 9\n");
  Save("shift.txt",
       "(Transform \"TranslationTransform\")\n(NumberOfParameters 2)\n(TransformParameters 1.5 "
       "-2)\n(FixedImageDimension 2)\n(MovingImageDimension 2)\n(Size 30 20)\n(Spacing 1 1)\n(Origin 0 0)\n");
  Save("plain.mat", "1 0 0 5\n0 1 0 6\n0 0 1 7\n0 0 0 1\n");
  EXPECT_TRUE(Mentions(Itkocl("info affine.tfm").Output,
                       { "2D transform of ITK", "AffineTransform", "1 0.5\n", "8 9\n", "-3 4\n" }));
  EXPECT_TRUE(
    Mentions(Itkocl("info shift.txt plain.mat").Output, { "elastix", "1.5 -2\n", "30x20", "plain matrix", "5 6 7\n" }));
}
} // namespace
} // namespace itk::ocl::apps_test
