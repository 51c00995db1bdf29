// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "Support.h"

#include "itkOclAdditiveTransform.h"
#include "itkOclPointMapping.h"
#include "itkOclTransformChain.h"

#include "itkImageIOFactoryRegisterManager.h"

#include <random>

namespace itk::ocl::elastix_test
{
namespace
{
using TransformChain = apps_test::ProgramTest;
using TransformFile = apps_test::ProgramTest;
using Points = apps_test::ProgramTest;
using Point2 = Point<double, 2>;
using Mapping = OclPointMapping<2>;

const std::string shift = "(Transform \"TranslationTransform\")\n(TransformParameters 1 2)\n";
const std::string doubling =
  "(Transform AffineTransform)\n(TransformParameters 2 0 0 2 0 0)\n(CenterOfRotationPoint 0 0)\n";
const std::string spline = "(Transform BSplineTransform)\n(GridSpacing 10 10)\n(GridOrigin -20 -20)\n";

Point2
At(double x, double y)
{
  return Point2(std::array{ x, y });
}

std::string
After(const std::string & file)
{
  return "(InitialTransformParameterFileName \"" + file + "\")\n";
}

/** A B-spline over [-10, 80) with random displacements of up to `amplitude`. */
std::string
RandomSpline(double amplitude, int order = 3)
{
  std::mt19937 random(2);
  std::string  text =
    spline + "(GridSize 12 12)\n(BSplineTransformSplineOrder " + std::to_string(order) + ")\n(TransformParameters";
  for (int i = 0; i < 2 * 12 * 12; ++i)
  {
    text += ' ' + std::to_string(amplitude * (random() % 2001 / 1000.0 - 1));
  }
  return text + ")\n";
}

OclTransformChain
ChainOf(const std::vector<std::string> & texts)
{
  std::vector<OclParameterMap> maps;
  maps.reserve(texts.size());
  for (const std::string & text : texts)
  {
    maps.push_back(OclParameterMap::Parse(text, OclParameterMap::Syntax::Text, "t"));
  }
  return OclTransformChain(maps);
}

Point2
Move(const OclTransformChain & chain, const Point2 & point = At(10, 20))
{
  return chain.GetTransform<2>()->TransformPoint(point);
}

Point2
MoveByFile(const fs::path & file, const Point2 & point = At(10, 20))
{
  return dynamic_cast<const Mapping::TransformType &>(*OclReadTransformFile(file)).TransformPoint(point);
}

std::string
ReadError(const fs::path & file)
{
  return ErrorOf([&] { return OclTransformChain(file); });
}

TEST_F(TransformChain, ComposesAndAddsInTheOrderOfTheStages)
{
  const std::string add = "(HowToCombineTransforms \"Add\")\n";
  EXPECT_EQ(Move(ChainOf({ shift, doubling })), At(22, 44));
  EXPECT_EQ(Move(ChainOf({ doubling, shift })), At(21, 42));
  EXPECT_EQ(Move(ChainOf({ shift + add, doubling + add })), At(21, 42));
  EXPECT_EQ(Move(ChainOf({ shift, doubling, doubling + add, doubling })), At(64, 128));
}

TEST_F(TransformChain, GivesTheOutputGrid)
{
  const auto chain = ChainOf({ shift + "(Size 5 6)(Index 1 -2)(Spacing 2 3)(Origin 7 8)(Direction 0 1 -1 0)" });
  const auto grid = chain.GetOutputGrid<2>();
  EXPECT_EQ(grid->GetLargestPossibleRegion(), ImageRegion<2>({ { 1, -2 } }, { { 5, 6 } }));
  EXPECT_EQ(grid->TransformIndexToPhysicalPoint<double>({ { 1, 1 } }), At(4, 10));
  EXPECT_EQ(ChainOf({ shift }).GetOutputGrid<2>()->GetLargestPossibleRegion().GetNumberOfPixels(), 0U);
  EXPECT_TRUE(Mentions(ErrorOf([&] { chain.GetTransform<3>(); }), { "it is 2D, not 3D" }));
}

TEST_F(TransformChain, FindsTheInitialTransform)
{
  fs::create_directory("r\xC3\xA9 sults");
  Save("r\xC3\xA9 sults/first one.txt", shift);
  const fs::path last = "r\xC3\xA9 sults/last.txt";
  for (const std::string & link : { After("first one.txt"),
                                    After("r\xC3\xA9 sults/first one.txt"),
                                    After("r\xC3\xA9 sults\\first one.txt"),
                                    After(fs::absolute("r\xC3\xA9 sults/first one.txt")),
                                    Replace(After("first one.txt"), "Parameter", "Parameters") })
  {
    Save(last, doubling + link);
    const OclTransformChain chain(last);
    EXPECT_EQ(Move(chain), At(22, 44)) << link;
    EXPECT_TRUE(chain.GetWarnings().empty()) << link;
    EXPECT_EQ(chain.GetFiles().size(), 2U);
  }

  Save(last, doubling + After("D:\\old\\first one.txt") + "(HowToCombineTransform \"Add\")");
  const OclTransformChain moved(last);
  EXPECT_EQ(Move(moved), At(22, 44));
  ASSERT_EQ(moved.GetWarnings().size(), 2U);
  EXPECT_TRUE(Mentions(moved.GetWarnings()[0], { "does not exist; using" }));
  EXPECT_TRUE(Mentions(moved.GetWarnings()[1], { "the nearest is HowToCombineTransforms" }));

  Save("first one.txt", doubling);
  Save(last, doubling + After("first one.txt"));
  EXPECT_EQ(Move(OclTransformChain(last)), At(40, 80)) << "the working folder comes first";
  EXPECT_TRUE(Mentions(OclTransformChain(last).GetWarnings().at(0), { "using 'first one.txt', as elastix does" }));
}

TEST_F(TransformChain, RefusesABrokenChain)
{
  Save("a.txt", shift + After("b.txt"));
  EXPECT_TRUE(
    Mentions(ReadError("a.txt"), { "'a.txt', line 3: InitialTransformParameterFileName: cannot find 'b.txt'" }));
  fs::create_symlink("a.txt", "link.txt");
  Save("b.txt", shift + After("./link.txt"));
  EXPECT_TRUE(
    Mentions(ReadError("a.txt"), { "'b.txt', line 3: InitialTransformParameterFileName: the chain is circular" }));
  Save("b.txt", shift + After("a.txt") + "(InitialTransformParametersFileName \"NoInitialTransform\")");
  EXPECT_TRUE(Mentions(ReadError("b.txt"), { "on line 4 names another file" }));
  Save("b.txt", Replace(shift, "1 2", "1 2 3"));
  EXPECT_TRUE(Mentions(ReadError("a.txt"), { "'a.txt', line 1: Transform: its dimension" }));

  Save("0.txt", shift);
  for (std::uint64_t i = 1; i <= OclFileLimits::ChainDepth; ++i)
  {
    Save(std::to_string(i) + ".txt", shift + After(std::to_string(i - 1) + ".txt"));
  }
  EXPECT_EQ(Move(OclTransformChain("999.txt")), At(1010, 2020));
  EXPECT_TRUE(Mentions(ReadError("1000.txt"), { "longer than the limit of 1000" }));
}

TEST_F(TransformChain, RefusesWhatItCannotUse)
{
  const std::pair<std::string, std::string> cases[] = {
    { "", "the key Transform is missing" },
    { "(Transform \"BSplineTransformWithDiffusion\")",
      "line 1: Transform: \"BSplineTransformWithDiffusion\" is not supported" },
    { shift + "(NumberOfParameters 3)",
      "line 2: TransformParameters: found 2 values, but NumberOfParameters on line 3" },
    { shift + "(FixedImageDimension 3)", "line 2: TransformParameters: this 3D TranslationTransform needs 3 param" },
    { shift + "(FixedImageDimension 4)", "line 1: Transform: TranslationTransform cannot be a stage of a series" },
    { shift + "(FixedImageDimension 5)", "line 3: FixedImageDimension" },
    { shift + "(MovingImageDimension 3)", "line 3: MovingImageDimension: the transform is 2D" },
    { Replace(shift, "2", "nan"), "line 2: TransformParameters: value 2: \"nan\"" },
    { Replace(shift, "2", "1e200"), "within the limit" },
    { Replace(shift, "Translation", "Euler"), "CenterOfRotationPoint is missing" },
    { Replace(doubling, "Affine", "Similarity"), "needs 4 parameters, but there are 6" },
    { shift + "(HowToCombineTransforms \"Multiply\")", "line 3: HowToCombineTransforms" },
    { shift + "(Size 0 4)", "line 3: Size: 0 is not a whole number from 1" },
    { shift + "(Size 4 4 4)", "line 3: Size: expected 2 values" },
    { shift + "(Size 4 1e9)", "limit of 16777216" },
    { shift + "(Size 1e6 1e6)", "limit of 68719476736 points" },
    { shift + "(Spacing 1 0)", "line 3: Spacing" },
    { shift + "(Direction 1 1 1 1)", "line 3: Direction: the matrix has no inverse" },
    { spline + "(GridSize 1e5 1e5)(TransformParameters 1)", "needs 20000000000 parameters, but there are 1" },
    { spline + "(GridSize 3 4)", "GridSize: \"3\" is not a whole number from 4" },
    { Replace(RandomSpline(1), "(GridOrigin -20 -20)", ""), "GridOrigin is missing" },
    { RandomSpline(1, 4), "BSplineTransformSplineOrder" },
    { "(Transform File)(TransformFileName \"x.h5\")", "cannot find 'x.h5'" },
  };
  for (const auto & refusal : cases)
  {
    EXPECT_TRUE(Mentions(ErrorOf([&] { ChainOf({ refusal.first }); }), { refusal.second }));
  }
}

TEST_F(TransformChain, ReadsADeformationField)
{
  const std::string header = "NDims = 2\nDimSize = 2 1\nElementType = MET_UCHAR\nElementNumberOfChannels = 2\n"
                             "ElementDataFile = LOCAL\n";
  Save("f.mha", header + "\1\2\5\6");
  const std::string field = "(Transform DeformationFieldTransform)(DeformationFieldFileName f.mha)";
  EXPECT_EQ(Move(ChainOf({ field }), At(0.25, 0)), At(1.25, 2));
  EXPECT_EQ(Move(ChainOf({ field + "(DeformationFieldInterpolationOrder 1)" }), At(0.25, 0)), At(2.25, 3));
  EXPECT_EQ(Move(ChainOf({ field }), At(2, 0)), At(2, 0));
  EXPECT_TRUE(Mentions(OclFindUnstorablePart(*ChainOf({ field }).GetAnyTransform()), { "nearest" }));
  Save("f.mha", Replace(header, "Channels = 2", "Channels = 1") + "\1\2");
  EXPECT_TRUE(Mentions(ErrorOf([&] { ChainOf({ field }); }), { "needs vectors of 2 components in 2D" }));
}

TEST_F(TransformChain, WritesFilesThatReadBack)
{
  OclWriteTransformFile(*ChainOf({ shift }).GetAnyTransform(), "shift.tfm");
  const auto chain = ChainOf({ "(Transform File)(TransformFileName shift.tfm)", RandomSpline(3), doubling });
  fs::create_directory("out");
  const Point2 fromToml = Move(OclTransformChain(chain.Write("out", OclParameterMap::Syntax::Toml)));
  EXPECT_EQ(fromToml, Move(chain));
  EXPECT_EQ(chain.Write("out"), fs::absolute("out/TransformParameters.2.txt"));
  fs::current_path("out");
  const OclTransformChain again("TransformParameters.2.txt");
  EXPECT_EQ(Move(again), Move(chain));
  EXPECT_TRUE(again.GetWarnings().empty());
  EXPECT_EQ(again.GetMaps()[0].GetString("InitialTransformParametersFileName"), "NoInitialTransform");
  EXPECT_EQ(again.GetMaps()[1].GetString("InitialTransformParametersFileName"),
            again.GetMaps()[1].GetString("InitialTransformParameterFileName"));
}

TEST_F(TransformChain, ReadsElastixsOwnShortFiles)
{
  SKIP_WITHOUT_TEST_DATA("transforms/elastix-head");
  const fs::path folder = TestData("transforms/elastix-head/translation-2d");
  for (const std::string ending :
       { "", "-Size-5x6", "-link-to-ITK-HDF5-file", "-link-to-ITK-tfm-file", "WithInitialTransformParameterFile" })
  {
    const fs::path file = folder / ("TransformParameters" + ending + ".txt");
    EXPECT_EQ(Move(OclTransformChain(file)), At(11, 18)) << file;
  }
}

TEST_F(TransformFile, HoldsAChain)
{
  const auto chain = ChainOf({ shift, RandomSpline(3), doubling });
  for (const char * name : { "t.h5", "t.tfm" })
  {
    OclWriteTransformFile(*chain.GetAnyTransform(), name);
    EXPECT_EQ(MoveByFile(name), Move(chain)) << name;
  }
  const auto nested = ChainOf({ "(Transform File)(TransformFileName t.h5)", shift });
  OclWriteTransformFile(*nested.GetAnyTransform(), "nested.h5");
  EXPECT_EQ(MoveByFile("nested.h5"), Move(nested));

  const auto writeError = [](const OclTransformChain & refused, const char * name) {
    return ErrorOf([&] { OclWriteTransformFile(*refused.GetAnyTransform(), name); });
  };
  EXPECT_TRUE(Mentions(writeError(ChainOf({ shift, RandomSpline(1, 2) }), "x.h5"), { "not cubic" }));
  EXPECT_TRUE(Mentions(writeError(ChainOf({ shift, shift + "(HowToCombineTransforms Add)" }), "x.h5"), { "a sum" }));
  EXPECT_TRUE(Mentions(ErrorOf([] { OclAdditiveTransform<double, 2>::New()->GetTransformTypeAsString(); }),
                       { "cannot hold a sum" }));
  EXPECT_TRUE(Mentions(writeError(chain, "absent/x.h5"), { "cannot write" }));
  EXPECT_TRUE(Mentions(writeError(chain, "x.nii"), { "must end in" }));
}

TEST_F(TransformFile, ReadsTextStrictly)
{
  const std::string good = "#Insight Transform File V1.0\nTransform: MatrixOffsetTransformBase_float_2_2\n"
                           "Parameters: 2 0 0 3 1 1\nFixedParameters: 0 0\n";
  std::string       utf16 = "\xFF\xFE";
  for (const char letter : good)
  {
    utf16 += { letter, '\0' };
  }
  for (const std::string & contents : { "\xEF\xBB\xBF" + Replace(good, "\n", "\r\n"), utf16 })
  {
    Save("t.txt", contents);
    EXPECT_TRUE(OclIsTransformFile("t.txt"));
    EXPECT_EQ(MoveByFile("t.txt"), At(21, 61));
  }

  const std::pair<std::string, std::string> cases[] = {
    { Replace(good, "3 1 1", "3 1"), "line 2: this 2D MatrixOffsetTransformBase needs 6 parameters, but there are 5" },
    { Replace(good, "3 1 1", "3 1,5 1"), "line 3: \"1,5\" is not a finite number" },
    { Replace(good, "FixedParameters: 0 0", ""), "needs 2 fixed parameters" },
    { Replace(good, "FixedParameters", "Parameters"), "line 4: this transform has its Parameters already" },
    { Replace(good, "FixedParameters", "Centre"), "line 4: expected" },
    { Replace(good, "MatrixOffset", "Odd"), "ITK has no transform" },
    { Replace(good, "MatrixOffsetTransformBase_float_2_2", "AffineTransform_double_4_4"), "neither a 2D nor a 3D" },
    { good + good, "line 6: a second transform needs a CompositeTransform" },
    { "Transform: DisplacementFieldTransform_double_2_2", "no parameters" },
    { "", "holds no transform" },
  };
  for (const auto & [contents, cause] : cases)
  {
    Save("t.tfm", contents);
    EXPECT_TRUE(Mentions(ErrorOf([] { OclReadTransformFile("t.tfm"); }), { cause }));
  }
}

TEST_F(Points, ReadsEverySpelling)
{
  for (const char * contents :
       { "point\n2\n1 2\n3.5 -4\n", "\xEF\xBB\xBFPoint 2\r\n# two\r\n\t1 2e0 // a\r\n\r\n+3.5\t-4" })
  {
    const auto file = OclPointFile::Parse(contents, 2);
    EXPECT_FALSE(file.AreIndices);
    EXPECT_EQ(file.Points, (std::vector<std::vector<double>>{ { 1, 2 }, { 3.5, -4 } }));
  }
  EXPECT_TRUE(OclPointFile::Parse("index\n1\n1 2", 2).AreIndices);
  EXPECT_TRUE(OclPointFile::Parse("1\n1 2", 2).AreIndices);

  const std::pair<std::string, std::string> cases[] = {
    { "points\n1\n1 2", "line 1: expected \"point\" or \"index\"" },
    { "point\n", "the number of points, but the file ends" },
    { "point\n1.5 2", "line 2: expected" },
    { "point\n2\n1 2\n3", "line 4: the file ends before the 2 points of 2 coordinates that line 2 announces" },
    { "point\n2\n1 2 3\n4 5 6", "line 4: the file goes on after the 2 points of 2 coordinates" },
    { "point\n1\n1,2", "line 3: \"1,2\" is not a finite number; use a point" },
    { "point\n1\n1 1e300", "beyond the limit" },
    { "point\n1e12\n", "limit of 67108864 values" },
  };
  for (const auto & refusal : cases)
  {
    EXPECT_TRUE(Mentions(ErrorOf([&] { OclPointFile::Parse(refusal.first, 2); }), { refusal.second }));
  }
}

TEST_F(Points, InvertsThroughALargeTurnAndADeformation)
{
  const std::string turn = "(Transform EulerTransform)(TransformParameters 2.8 300 -200)(CenterOfRotationPoint 0 0)";
  const auto        chain = ChainOf({ RandomSpline(4), turn });
  std::mt19937      random(3);
  for (int trial = 0; trial < 300; ++trial)
  {
    const Point2 start = At(random() % 7000 / 100.0, random() % 7000 / 100.0);
    const auto   found = Mapping::Invert(*chain.GetTransform<2>(), Move(chain, start));
    ASSERT_LT(found.Position.EuclideanDistanceTo(start), 1e-9) << start;
    ASSERT_LT(found.Residual, 1e-9);
  }
}

TEST_F(Points, ReportsTheResidualWhereThereIsNoInverse)
{
  const auto   flat = ChainOf({ Replace(doubling, "2 0 0 2", "1 0 0 0") });
  const Point2 target = At(3, 4);
  const auto   found = Mapping::Invert(*flat.GetTransform<2>(), target);
  EXPECT_EQ(found.Residual, 4);
  EXPECT_EQ(Move(flat, found.Position).EuclideanDistanceTo(target), 4);
}

TEST_F(Points, MovesAMeshAndKeepsTheRest)
{
  using namespace std::string_literals;
  const auto        chain = ChainOf({ shift });
  const std::string head = "# vtk DataFile Version 3.0\nsome points\nASCII\nDATASET POLYDATA\nPOINTS 2 float";
  const auto        move = [&](const std::string & contents) {
    Save("m.vtk", contents);
    return Mapping::MoveMesh("m.vtk", *chain.GetTransform<2>());
  };
  EXPECT_EQ(move(head + "\r\n0 0 7 0.5 1 8\nLINES 1 3\n2 0 1\n"), head + "\n1 2 7 \n1.5 3 8 \nLINES 1 3\n2 0 1\n");

  const std::string binary = Replace(Replace(head, "ASCII", "BINARY"), "2 float", "1 float\n");
  EXPECT_EQ(move(binary + "\x3F\x80\0\0\0\0\0\0\0\0\0\0\nEND"s), binary + "\x40\0\0\0\x40\0\0\0\0\0\0\0\nEND"s);

  EXPECT_TRUE(Mentions(ErrorOf([&] { move(head + "\n0 0 0\n1 1"); }), { "line 7: the file ends before" }));
  EXPECT_TRUE(Mentions(ErrorOf([&] { move(head + "\n0 0 0 1 1 1 2 2 2"); }), { "more points" }));
  EXPECT_TRUE(Mentions(ErrorOf([&] { move(binary + "12345"); }), { "the file ends before" }));
  EXPECT_TRUE(Mentions(ErrorOf([&] { move("point\n1\n1 2"); }), { "legacy VTK" }));
}
} // namespace
} // namespace itk::ocl::elastix_test
