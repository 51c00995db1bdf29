// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "TransformixProgram.h"

namespace itk::ocl::elastix_test
{
namespace
{
using PointSpace = Transformix;

const std::string pointShift =
  "(Transform TranslationTransform)(TransformParameters 5 -3 2)(Size 40 40 40)(Spacing 2 2 2)";

std::string
Mesh(const std::string & title, const std::string & point, const std::string & field = "")
{
  return "# vtk DataFile Version 4.2\n" + title + "\nASCII\nDATASET POLYDATA\n" + field + "POINTS 1 float\n" + point;
}

TEST_F(PointSpace, AMeshInRasMovesAsInLpsAndStaysInRas)
{
  Save("t.txt", pointShift);
  const std::string field = "FIELD FieldData 1\nSPACE 1 1 string\nRAS\n\n";
  for (const auto & [mesh, option] : { std::pair{ Mesh("3D Slicer output. SPACE=RAS", "-10 -20 30"), "" },
                                       { Mesh("space = ras", "-10 -20 30"), " -space ras" },
                                       { Mesh("converted", "-10 -20 30", field), "" },
                                       { Mesh("unmarked", "-10 -20 30"), " -space RAS" } })
  {
    Save("m.vtk", mesh);
    ASSERT_TRUE(Works(std::string("-tp t.txt -out . -def m.vtk") + option)) << mesh;
    EXPECT_TRUE(Mentions(Load("outputpoints.vtk"), { "SPACE=RAS", "\n-15 -17 32" }));
  }
  Save("m.vtk", Mesh("3D Slicer output. SPACE=LPS", "10 20 30"));
  ASSERT_TRUE(Works("-tp t.txt -out . -def m.vtk"));
  EXPECT_TRUE(Mentions(Load("outputpoints.vtk"), { "SPACE=LPS", "\n15 17 32" }));
  ExpectError("-tp t.txt -out out -def m.vtk -space ras", "says that its points are in LPS");
}

TEST_F(PointSpace, PointsInRasAreListedInRas)
{
  Save("t.txt", pointShift);
  Save("p.txt", "point 1 -10 -20 30");
  ASSERT_TRUE(Works("-tp t.txt -out . -def p.txt -definv p.txt -space ras"));
  EXPECT_EQ(ColumnOf("outputpoints.txt", "InputIndex"), (Numbers{ 5, 10, 15 }));
  EXPECT_EQ(ColumnOf("outputpoints.txt", "OutputPoint"), (Numbers{ -15, -17, 32 }));
  EXPECT_EQ(ColumnOf("inversepoints.txt", "OutputPoint"), (Numbers{ -5, -23, 28 }));
}

TEST_F(PointSpace, PointsOutsideAreCountedWithACureThatWasTried)
{
  Save("t.txt", pointShift);
  const auto warningsFor = [this](const std::string & points, const std::string & flag = "-def") {
    Save("p.txt", points);
    return Call("-tp t.txt -out . " + flag + " p.txt");
  };
  const std::string inRas = "point 2  -10 -20 30  -30 -9 1";
  ExpectWarning(warningsFor(inRas), "2 of the 2 points of 'p.txt' lie outside the fixed image; as points in RAS, 2");
  ExpectWarning(warningsFor(inRas, "-definv"), "give -space ras");
  ExpectWarning(warningsFor("index 1  70 70 70"), R"(start the file with "point")");
  ExpectWarning(warningsFor("point 2  1 1 1  900 1 1"), "1 of the 2 points of 'p.txt' lies outside the fixed image\n");
  EXPECT_EQ(warningsFor("point 2  -1 -1 -1  79 79 79").Errors, "");

  Save("m.vtk", Mesh("unmarked", "-10 -20 30"));
  ExpectWarning(Call("-tp t.txt -out . -def m.vtk"), "give -space ras");
}

TEST_F(PointSpace, TooManyPointsAreRefusedBeforeTheyAreRead)
{
  for (const auto & [name, start] : { std::pair<std::string, std::string>{ "p.txt", "point\n40000000\n" },
                                      { "m.vtk", Replace(Mesh("large", ""), "POINTS 1", "POINTS 70000000") } })
  {
    Save(name, start + std::string(1 << 16, '\n'));
    fs::resize_file(name, 1'000'000'000);
    ExpectError("-tp t.txt -out out -def " + name, "limit of 67108864", 1, "ulimit -v 1000000;");
  }
}
} // namespace
} // namespace itk::ocl::elastix_test
