// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "apps/ProgramTest.h"
#include "registration/DensePair.h"

#include "io/ReadImage.h"
#include "io/WriteImage.h"
#include "itkOclPointFile.h"

#include <nlohmann/json.hpp>

#include <set>

namespace test::registration
{
namespace
{
namespace fs = std::filesystem;
namespace io = ocl::io;
using ocl::apps_test::Load;
using ocl::apps_test::Save;

std::vector<double>
ValuesOf(const fs::path & file, unsigned int component = 0)
{
  const io::AnyImage  image = io::ReadImage(file);
  std::vector<double> values(image.GetNumberOfPixels());
  image.GetComponent(component, values.data());
  return values;
}

std::set<std::string>
NamesIn(const fs::path & folder)
{
  std::set<std::string> names;
  for (const auto & entry : fs::directory_iterator(folder))
  {
    names.insert(entry.path().filename());
  }
  return names;
}

double
MeanDice(const fs::path & oneFile, const fs::path & otherFile)
{
  const std::vector<double>               one = ValuesOf(oneFile);
  const std::vector<double>               other = ValuesOf(otherFile);
  std::map<double, std::array<double, 2>> counts;
  for (std::size_t pixel = 0; pixel < one.size(); ++pixel)
  {
    ++counts[one[pixel]][0];
    ++counts[other[pixel]][0];
    counts[one[pixel]][1] += one[pixel] == other[pixel] ? 2 : 0;
  }
  counts.erase(0);
  double sum = 0;
  for (const auto & [label, count] : counts)
  {
    sum += count[1] / count[0];
  }
  return sum / static_cast<double>(counts.size());
}

class Register : public ocl::apps_test::ProgramTest
{
protected:
  void
  SetUp() override
  {
    ProgramTest::SetUp();
    const DensePair pair(2, Waves(2, 2));
    // As CT, with air round the subject.
    const auto toCt = [](float value) { return 8 * value - 1000; };
    const auto toLabel = [](float value) { return 1000 * std::floor(value / 60); };
    Write(pair.fixed, "f.mha", toCt);
    Write(pair.moving, "m.mha", toCt);
    Write(pair.fixed, "fl.mha", toLabel);
    Write(pair.moving, "ml.mha", toLabel);
  }

  static void
  Write(const Picture & picture, const fs::path & file, const std::function<float(float)> & convert)
  {
    const ocl::Affine & toPoint = picture.grid.indexToPoint;
    io::AnyGrid         grid(picture.dimension);
    for (unsigned int axis = 0; axis < picture.dimension; ++axis)
    {
      const double spacing = std::hypot(toPoint.matrix[0][axis], toPoint.matrix[1][axis], toPoint.matrix[2][axis]);
      grid[axis] = { static_cast<std::size_t>(picture.grid.region.size[axis]), spacing, toPoint.offset[axis], {} };
      for (unsigned int row = 0; row < picture.dimension; ++row)
      {
        grid[axis].Direction.push_back(toPoint.matrix[row][axis] / spacing);
      }
    }
    std::vector<float> values(picture.pixels.size());
    std::transform(picture.pixels.begin(), picture.pixels.end(), values.begin(), convert);
    io::AnyImage image(grid, { ocl::ScalarType::Int16 });
    image.SetComponent(0, values.data());
    io::WriteImage(image, file, {});
  }

  static nlohmann::json
  QualityOf(const fs::path & folder)
  {
    return nlohmann::json::parse(Load(folder / "quality.json"));
  }
};

TEST_F(Register, WritesFilesThatAgreeWithEachOther)
{
  ASSERT_TRUE(Succeeds("register f.mha m.mha out --labels ml.mha"));
  EXPECT_EQ(NamesIn("out"),
            (std::set<std::string>{ "affine.mat",
                                    "forward.nii.gz",
                                    "inverse.nii.gz",
                                    "labels.nii.gz",
                                    "quality.json",
                                    "report.png",
                                    "warped.nii.gz" }));
  EXPECT_EQ(io::ReadImage("out/warped.nii.gz").GetPixelFormat().Type, ocl::ScalarType::Int16);
  EXPECT_EQ(ValuesOf("out/warped.nii.gz").front(), -1000);
  EXPECT_GT(MeanDice("out/labels.nii.gz", "fl.mha"), 0.88);
  EXPECT_GT(io::ReadImage("out/report.png").GetGrid()[0].Size, 1500);

  ASSERT_TRUE(
    Succeeds("resample m.mha again.mha --reference f.mha --transform out/forward.nii.gz --default-value -1000"));
  const std::vector<double> warped = ValuesOf("out/warped.nii.gz");
  const std::vector<double> again = ValuesOf("again.mha");
  EXPECT_TRUE(
    std::equal(warped.begin(), warped.end(), again.begin(), [](double a, double b) { return std::abs(a - b) <= 1; }));
  ASSERT_TRUE(Succeeds("resample fl.mha back.mha --labels --reference m.mha --transform out/inverse.nii.gz"));
  EXPECT_GT(MeanDice("back.mha", "ml.mha"), 0.88);

  const nlohmann::json quality = QualityOf("out");
  EXPECT_GT(quality["similarity"]["after"], 0.95);
  EXPECT_LT(quality["similarity"]["before"], 0.8);
  EXPECT_GT(quality["jacobian"]["min"], 0.05);
  EXPECT_LT(quality["inverse_error_voxels"]["mean"], 0.05);
  EXPECT_TRUE(quality["warnings"].empty());
}

TEST_F(Register, ARerunLeavesNothingOfTheEarlierRun)
{
  ASSERT_TRUE(Succeeds("register f.mha m.mha out --labels ml.mha --format mhd"));
  Save("out/notes.txt", "mine");
  fs::copy("out/affine.mat", "start.mat");
  ASSERT_TRUE(Succeeds("register f.mha m.mha out --format .nrrd --model affine --initial start.mat"));
  EXPECT_EQ(
    NamesIn("out"),
    (std::set<std::string>{
      "affine.mat", "forward.nrrd", "inverse.nrrd", "notes.txt", "quality.json", "report.png", "warped.nrrd" }));

  ASSERT_TRUE(Succeeds("resample m.mha again.mha --reference f.mha --transform out/affine.mat --default-value -1000"));
  const std::vector<double> warped = ValuesOf("out/warped.nrrd");
  const std::vector<double> again = ValuesOf("again.mha");
  EXPECT_TRUE(
    std::equal(warped.begin(), warped.end(), again.begin(), [](double a, double b) { return std::abs(a - b) <= 1; }));
}

TEST_F(Register, WritesSeriesUnderAnyName)
{
  const std::string command = "register f.mha m.mha out --labels ml.mha --model rigid --format ";
  ASSERT_TRUE(Succeeds(command + "mha"));
  const std::array expected{ ValuesOf("out/warped.mha"), ValuesOf("out/labels.mha") };
  for (const std::string format : { "DCM/", "dicom/", "dicom/" })
  {
    const auto outcome = Itkocl(command + format);
    ASSERT_EQ(outcome.Status, 0) << outcome.Errors;
    EXPECT_EQ(ValuesOf("out/warped." + format), expected[0]);
    EXPECT_EQ(ValuesOf("out/labels." + format), expected[1]);
    EXPECT_EQ(NamesIn("out").size(), 7);
  }
}

TEST_F(Register, BadInputGetsOneLineAndLeavesNothing)
{
  const DensePair pair(2, Waves(2, 0));
  Write(pair.fixed, "zeros.mha", [](float) { return 0.0F; });
  Write(Picture({ 8, 8, 8 }, { 1, 1, 1 }), "volume.mha", [](float) { return 0.0F; });
  Save("far.txt", "1 0 900\n0 1 0\n0 0 1\n");
  Save("points.txt", "point 1 0 0");
  fs::create_directory("held");
  fs::copy("m.mha", "held/warped.mha");
  ExpectRefusal("register f.mha m.mha", "FIXED MOVING OUTDIR", 2);
  ExpectRefusal("register f.mha m.mha out --smoothness 0", "smoothness", 2);
  ExpectRefusal("register f.mha m.mha out --metric ncc", "--metric", 2);
  ExpectRefusal("register f.mha m.mha out --format xyz", "knows no format");
  ExpectRefusal("register f.mha none.mha out", "none.mha");
  ExpectRefusal("register f.mha zeros.mha out", "same value");
  ExpectRefusal("register f.mha m.mha out --fixed-mask zeros.mha", "mask is empty");
  ExpectRefusal("register f.mha volume.mha out", "all 2D or all 3D");
  ExpectRefusal("register f.mha m.mha out --fixed-points points.txt", "--moving-points");
  ExpectRefusal("register f.mha m.mha out --initial far.txt --convention lps", "do not overlap");
  ExpectRefusal("register f.mha m.mha out", "ITK_OCL_MEMORY_LIMIT", 1, "ITK_OCL_MEMORY_LIMIT=100K");
  ExpectRefusal("register f.mha held/warped.mha held --format mha", "input");
}

TEST_F(Register, PairsAndTemplatesRunBeyondTheBudget)
{
  const std::string limit = "ITK_OCL_MEMORY_LIMIT=160K ITK_OCL_SEPARATE_MEMORY=1";
  ASSERT_TRUE(Succeeds("register f.mha m.mha whole --labels ml.mha"));
  ASSERT_TRUE(Succeeds("register f.mha m.mha tiles --labels ml.mha", limit));
  EXPECT_NEAR(MeanDice("tiles/labels.nii.gz", "fl.mha"), MeanDice("whole/labels.nii.gz", "fl.mha"), 0.002);

  ASSERT_TRUE(Succeeds("template out f.mha m.mha --rounds 1 --effort 0.2 --labels fl.mha ml.mha", limit));
  EXPECT_GT(MeanDice("out/1/labels.nii.gz", "out/2/labels.nii.gz"), 0.8);
}

TEST_F(Register, ABatchResumesAndNamesItsFailures)
{
  Save("pairs.csv", "moving,labels,out\nm.mha,ml.mha,a\nnone.mha,,b\nf.mha,,c\n");
  const std::string command = "register --batch pairs.csv out --fixed f.mha --format mha";
  const auto        first = Itkocl(command);
  EXPECT_EQ(first.Status, 1);
  EXPECT_TRUE(Mentions(first.Output, { "2 registered, 0 skipped and 1 failed" }));
  EXPECT_TRUE(Mentions(first.Errors, { "line 3", "none.mha" }));
  ASSERT_TRUE(Succeeds("register f.mha m.mha single --format mha"));
  EXPECT_EQ(Load("out/a/forward.mha"), Load("single/forward.mha"));
  EXPECT_GT(MeanDice("out/a/labels.mha", "fl.mha"), 0.88);

  fs::copy("m.mha", "none.mha");
  EXPECT_TRUE(Mentions(Itkocl(command).Output, { "1 registered, 2 skipped and 0 failed" }));
  // Another run in a pair's folder writes files of the same sizes.
  ASSERT_TRUE(Succeeds("register f.mha m.mha out/c --format mha"));
  EXPECT_TRUE(Mentions(Itkocl(command).Output, { "1 registered, 2 skipped" }));
  EXPECT_TRUE(Mentions(Itkocl(command + " --model rigid").Output, { "3 registered, 0 skipped" }));
}

TEST_F(Register, AlignsMiceAsWellAsAnts)
{
  SKIP_WITHOUT_TEST_DATA("images/mouse");
  fs::create_directory_symlink(TestData("images/mouse"), "d");
  ASSERT_TRUE(Succeeds("register d/m1.nii.gz d/m2.nii.gz out --labels d/m2_labels.nii.gz --format mha"));
  EXPECT_GT(MeanDice("out/labels.mha", "d/m1_labels.nii.gz"), 0.870);
}

TEST_F(Register, AlignsTwoStainsInColour)
{
  SKIP_WITHOUT_TEST_DATA("images/histology");
  fs::create_directory_symlink(TestData("images/histology"), "d");
  const auto outcome = Itkocl("register d/Rat-Kidney_HE.jpg d/Rat-Kidney_PanCytokeratin.jpg out --format png");
  ASSERT_EQ(outcome.Status, 0) << outcome.Errors;
  EXPECT_TRUE(Mentions(outcome.Errors, { "written as nii.gz" }));
  EXPECT_EQ(io::ReadImage("out/warped.png").GetPixelFormat().Components, 3);
  EXPECT_TRUE(QualityOf("out")["warnings"].empty());

  // The landmarks are in pixels, and the two images have one spacing.
  const io::Axis      axis = io::ReadImageHeader("out/forward.nii.gz").Axes[0];
  const std::array    field{ ValuesOf("out/forward.nii.gz", 0), ValuesOf("out/forward.nii.gz", 1) };
  const auto          fixed = itk::OclPointFile::Read("d/Rat-Kidney_HE.pts", 2).Points;
  const auto          moving = itk::OclPointFile::Read("d/Rat-Kidney_PanCytokeratin.pts", 2).Points;
  std::vector<double> errors;
  for (std::size_t number = 0; number < moving.size(); ++number)
  {
    const auto pixel = static_cast<std::size_t>(fixed[number][1] * static_cast<double>(axis.Size) + fixed[number][0]);
    const auto miss = [&](int along) {
      return fixed[number][along] + field[along][pixel] / axis.Spacing - moving[number][along];
    };
    errors.push_back(std::hypot(miss(0), miss(1)));
  }
  std::sort(errors.begin(), errors.end());
  // That of real elastix, with the built-in affine and B-spline stages.
  EXPECT_LT(errors[errors.size() / 2], 2.72);
}
} // namespace
} // namespace test::registration
