// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "Cases.h"
#include "TransformixProgram.h"

namespace itk::ocl::elastix_test
{
namespace
{
TEST_F(Transformix, MakesTheFolderAndNeedsNoDeviceForPoints)
{
  ASSERT_TRUE(Works("-tp t.txt -ipp p.txt -out 'a b/\xC3\xA9' -threads 1 -priority high", WithoutDrivers));
  EXPECT_EQ(Load("a b/\xC3\xA9/outputpoints.txt"),
            "Point\t0\t; InputIndex = [ 0 0 ]\t; InputPoint = [ 0.250000 0.000000 ]\t; OutputIndexFixed = [ 1 0 ]\t; "
            "OutputPoint = [ 1.250000 0.000000 ]\t; Deformation = [ 1.000000 0.000000 ]\n");
  EXPECT_TRUE(Mentions(Load("a b/\xC3\xA9/transformix.log"), { "outputpoints.txt" }));

  EXPECT_EQ(Call("-tp t.txt -def p.txt -out quiet -loglevel off").Output, "");
  EXPECT_TRUE(fs::exists("quiet/outputpoints.txt"));
  EXPECT_FALSE(fs::exists("quiet/transformix.log"));
}

TEST_F(Transformix, RefusesABadCommandLine)
{
  EXPECT_TRUE(Mentions(Call("--help").Output, { "-jacmat all" }));
  EXPECT_TRUE(Mentions(Call("--version").Output, { "version: " }));
  ExpectError("-tp t.txt -out out -In in.mha", "'-In' is not a flag; the nearest is -in", 2);
  ExpectError("-tp t.txt -def all", "-out is required", 2);
  ExpectError("-tp t.txt -out out", "nothing to do", 2);
  ExpectError("-tp -out out -def all", "-tp must be followed by FILE", 2);
  ExpectError("-tp t.txt -out out -jac p.txt", "-jac must be followed by all", 2);
  ExpectError("-tp t.txt -out out -def all -def p.txt", "-def is given twice", 2);
  ExpectError("-tp t.txt -out out -def all -threads 2x", "-threads", 2);
  ExpectError("-tp t.txt -out out -export t.nii", ".h5 or .tfm", 2);
}

TEST_F(Transformix, ChecksEveryInputBeforeItWrites)
{
  const std::pair<std::string, std::string> cases[] = {
    { onePixelShift + "(ResampleInterpolator FinalRayCastInterpolator)", "'bad.txt', line 5: ResampleInterpolator" },
    { onePixelShift + "(FinalBSplineInterpolationOrder 6)", "from 0 to 5" },
    { onePixelShift + "(ResultImagePixelType half)", "line 5: ResultImagePixelType" },
    { onePixelShift + "(ResultImageName ../x)", "no folder" },
    { Replace(onePixelShift, "mha", "xyz"), "no format with that extension" },
    { Replace(onePixelShift, "(Size 4 1)", ""), "Size: the key is missing" },
    { Replace(Replace(onePixelShift, "4 1", "4 1 1"), "1 0", "1 0 0"),
      "'in.mha' has 4x1 pixels, but the transform is 3D" },
    { "(Transform File)(TransformFileName damaged.h5)", "'damaged.h5': it is damaged" },
    { "(Transform File)(TransformFileName damaged.mat)", "'damaged.mat': " },
    { "(Transform DeformationFieldTransform)(DeformationFieldFileName in.mha)", "needs vectors of 2 components" },
  };
  Save("damaged.h5", "\x89HDF\r\n\x1A\n and no more");
  Save("damaged.mat", "not a matrix, nor anything like one");
  for (const auto & [contents, cause] : cases)
  {
    Save("bad.txt", contents);
    ExpectError("-tp bad.txt -out out -in in.mha -def p.txt", cause);
  }
  ExpectError("-tp t.txt -out out -in in.mha -def absent.txt", "'absent.txt': cannot read");

  EXPECT_EQ(Call("-tp absent.txt -out . -def all").Status, 1);
  EXPECT_TRUE(Mentions(Load("transformix.log"), { "error: 'absent.txt'" }));
}

TEST_F(Transformix, ClampsOvershootAndCompresses)
{
  Save("t.txt",
       Replace(onePixelShift, "1 0", "0.45 0") +
         "(ResultImagePixelType \"unsigned char\")(CompressResultImage True)(ResultImageName r)");
  ASSERT_TRUE(Works("-tp t.txt -out . -in in.mha"));
  EXPECT_EQ(ValuesOf("r.mha")[0], 0);
  EXPECT_EQ(ValuesOf("r.mha")[2], 255);
  EXPECT_TRUE(Mentions(Load("r.mha"), { "CompressedData = True" }));
}

TEST_F(Transformix, KeepsLabelsExactAtOrderZero)
{
  SaveImage("in.mha", FourPixels, { ScalarType::UInt32 }, { 1, 576073732, 4294967295, 16777217 });
  Save("t.txt",
       onePixelShift +
         "(ResultImagePixelType \"unsigned int\")(FinalBSplineInterpolationOrder 0)(DefaultPixelValue 9)");
  ASSERT_TRUE(Works("-tp t.txt -out . -in in.mha"));
  EXPECT_EQ(ValuesOf("result.mha"), (Numbers{ 576073732, 4294967295, 16777217, 9 }));
}

TEST_F(Transformix, KeepsColour)
{
  SaveImage(
    "in.png", FourPixels, { ScalarType::UInt8, 3, IOPixelEnum::RGB }, { 0, 0, 0, 200, 0, 0, 0, 200, 0, 77, 77, 77 });
  Save("t.txt", onePixelShift + "(FinalBSplineInterpolationOrder 0)");
  ASSERT_TRUE(Works("-tp t.txt -out . -in in.png"));
  EXPECT_EQ(ValuesOf("result.mha"), (Numbers{ 200, 0, 0, 0, 200, 0, 77, 77, 77, 0, 0, 0 }));
}

TEST_F(Transformix, MapsPointsBack)
{
  const std::string chain = "-out . -tp " + WriteCase("Euler", 3, "case").string();
  ExpectWarning(Call(chain + " -def case/points.txt"), "33 of the 100 points");
  std::string moved = "point\n100\n";
  for (const double value : ColumnOf("outputpoints.txt", "OutputPoint"))
  {
    moved += std::to_string(value) + '\n';
  }
  Save("moved.txt", moved);
  ExpectWarning(Call(chain + " -definv moved.txt"), "33 of the 100 points");
  const Numbers expected = ColumnOf("outputpoints.txt", "InputPoint");
  const Numbers found = ColumnOf("inversepoints.txt", "OutputPoint");
  ASSERT_EQ(found.size(), 300U);
  for (std::size_t i = 0; i < found.size(); ++i)
  {
    EXPECT_NEAR(found[i], expected[i], 2e-6) << "the files have 6 decimals";
  }
  EXPECT_EQ(ColumnOf("inversepoints.txt", "Residual"), Numbers(100, 0));

  Save("flat.txt", "(Transform AffineTransform)(TransformParameters 0 0 0 1 0 0)(CenterOfRotationPoint 0 0)");
  EXPECT_TRUE(
    Mentions(Call("-tp flat.txt -out . -definv p.txt").Errors, { "warning: no exact inverse was found for 1 of 1" }));
  EXPECT_EQ(ColumnOf("inversepoints.txt", "Residual"), Numbers{ 0.25 });

  Save("indices.txt", "index\n1\n2 0");
  ExpectError("-tp t.txt -out out -definv indices.txt", "give that image with -in");
  ASSERT_TRUE(Works("-tp t.txt -out out -definv indices.txt -in in.mha"));
  EXPECT_EQ(ColumnOf("out/inversepoints.txt", "OutputIndexFixed"), (Numbers{ 1, 0 }));
}

TEST_F(Transformix, MovesAMesh)
{
  Save("m.vtk", "# vtk DataFile Version 2.0\nm\nASCII\nDATASET POLYDATA\nPOINTS 1 float\n1 0 3\n");
  ASSERT_TRUE(Works("-tp t.txt -out . -def m.vtk"));
  EXPECT_TRUE(Mentions(Load("outputpoints.vtk"), { "POINTS 1 float\n2 0 3" }));
}

TEST_F(Transformix, ExportsWhatResampleAppliesAlike)
{
  for (const auto & [name, isSampled] :
       { std::pair{ "Compose", false }, { "WithoutCosines", false }, { "Add", true }, { "BSpline1", true } })
  {
    SCOPED_TRACE(name);
    const std::string file = WriteCase(name, 3, "case");
    const auto        outcome = Call("-out . -in case/moving.mha -export t.h5 -tp " + file);
    ASSERT_EQ(outcome.Status, 0) << outcome.Errors;
    EXPECT_EQ(outcome.Errors.find("the export is a displacement field") != std::string::npos, isSampled);

    const std::string resample =
      "resample case/moving.mha again.mha --interpolator bspline --default-value -7 --transform ";
    const double tolerance = 1e-4 * RangeOf(ValuesOf("case/moving.mha"));
    for (const std::string & transform : { std::string("t.h5 --reference result.mha"), file })
    {
      ASSERT_TRUE(Succeeds(resample + transform));
      EXPECT_TRUE(Match("again.mha", "result.mha", tolerance)) << transform;
    }
  }
  ExpectError("-out out -export t.h5 -tp " + WriteCase("WithoutCosines", 2, "case").string(),
              "give that image with -in");
}
} // namespace
} // namespace itk::ocl::elastix_test
