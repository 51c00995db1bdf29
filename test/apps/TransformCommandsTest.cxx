// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "ProgramTest.h"
#include "StockItk.h"

#include "itkTransform.h"
#include "itkTransformFileReader.h"
#include "itkTxtTransformIO.h"

#include <array>
#include <cmath>
#include <sstream>

namespace itk::ocl::apps_test
{
namespace
{
using Point3 = Point<double, 3>;
using PointFunction = std::function<Point3(const Point3 &)>;

std::string
ItkText(const std::string & type, const std::string & parameters, const std::string & fixedParameters)
{
  return "#Insight Transform File V1.0\n#Transform 0\nTransform: " + type + "\nParameters: " + parameters +
         "\nFixedParameters: " + fixedParameters + '\n';
}

/** A cubic B-spline with cells of 10, from -30 to 30 along each axis. */
std::string
WavySpline(unsigned int dimension, double amplitude)
{
  std::string parameters;
  for (int i = 0; i < (dimension == 2 ? 2 * 81 : 3 * 729); ++i)
  {
    parameters += std::to_string(amplitude * std::sin(1.0 * i * i)) + ' ';
  }
  return dimension == 2
           ? ItkText("BSplineTransform_double_2_2", parameters, "9 9 -40 -40 10 10 1 0 0 1")
           : ItkText("BSplineTransform_double_3_3", parameters, "9 9 9 -40 -40 -40 10 10 10 1 0 0 0 1 0 0 0 1");
}

/** An oblique grid of 20 voxels along each axis, about the origin. */
void
SaveGrid(const std::string & file, unsigned int dimension, const std::string & offset = "-4 -25 -14")
{
  Save(
    file,
    "ObjectType = Image\n" +
      (dimension == 2
         ? std::string(
             "NDims = 2\nDimSize = 20 20\nElementSpacing = 1.5 2\nOffset = -4 -25\nTransformMatrix = 0.8 0.6 -0.6 0.8")
         : "NDims = 3\nDimSize = 20 20 20\nElementSpacing = 1.5 2 1.5\nOffset = " + offset +
             "\nTransformMatrix = 0.8 0.6 0 -0.6 0.8 0 0 0 1") +
      "\nElementType = MET_UCHAR\nElementDataFile = LOCAL\n" + std::string(dimension == 2 ? 400 : 8000, '\0'));
}
constexpr double voxel = 1.5;

/** Stock ITK's TransformPoint() through each of the text files in turn. */
PointFunction
MapWithItk(const std::vector<std::string> & files)
{
  std::vector<TransformBaseTemplate<double>::Pointer> steps;
  for (const std::string & file : files)
  {
    const auto reader = TransformFileReader::New();
    reader->SetTransformIO(TxtTransformIOTemplate<double>::New());
    reader->SetFileName(file);
    reader->Update();
    steps.push_back(reader->GetTransformList()->front());
  }
  return [steps](Point3 point) {
    for (const auto & step : steps)
    {
      if (const auto * const plane = dynamic_cast<const Transform<double, 2, 2> *>(step.GetPointer()))
      {
        std::copy_n(plane->TransformPoint(Point<double, 2>(point.data())).begin(), 2, point.begin());
      }
      else
      {
        point = dynamic_cast<const Transform<double, 3, 3> &>(*step).TransformPoint(point);
      }
    }
    return point;
  };
}

std::vector<Point3>
PointsOf(const Contents & image)
{
  // Each axis has its spacing, its origin, and its row of the direction.
  constexpr std::size_t perAxis = 6;
  std::vector<Point3>   points(image.Values.size());
  for (std::size_t i = 0; i < points.size(); ++i)
  {
    for (std::size_t row = 0; row < 3; ++row)
    {
      points[i][row] = image.Geometry[perAxis * row + 1];
      for (std::size_t axis = 0, rest = i; axis < 3; rest /= image.Size[axis++])
      {
        points[i][row] += image.Geometry[perAxis * row + 2 + axis] * image.Geometry[perAxis * axis] *
                          static_cast<double>(rest % image.Size[axis]);
      }
    }
  }
  return points;
}

/** Each voxel's point, and where the field takes it. */
std::vector<std::pair<Point3, Point3>>
ReadMoves(const std::string & field, unsigned int dimension = 3)
{
  std::vector<std::pair<Point3, Point3>> moves;
  for (const Point3 & point : PointsOf(ReadWithItk(field)))
  {
    moves.emplace_back(point, point);
  }
  for (unsigned int axis = 0; axis < dimension; ++axis)
  {
    const Contents component = ReadWithItk(field, axis);
    for (std::size_t i = 0; i < moves.size(); ++i)
    {
      moves[i].second[axis] += component.Values[i];
    }
  }
  return moves;
}

std::vector<double>
RoundTripErrors(const std::string & inverse, const PointFunction & forward, unsigned int dimension = 3)
{
  std::vector<double> errors;
  for (const auto & [target, preimage] : ReadMoves(inverse, dimension))
  {
    errors.push_back(forward(preimage).EuclideanDistanceTo(target));
  }
  return errors;
}

double
LargestOf(const std::vector<double> & values)
{
  return *std::max_element(values.begin(), values.end());
}

const Point3 probe(std::array{ 3.25, -7.5, 11.0 });

class TransformCommands : public ProgramTest
{
protected:
  void
  SetUp() override
  {
    ProgramTest::SetUp();
    SaveGrid("grid.mha", 3);
    Save("spline.tfm", WavySpline(3, 2.5));
    // It turns the grid end for end.
    Save("affine.tfm", ItkText("AffineTransform_double_3_3", "-1.2 0.1 0 -0.1 -1.25 0.05 0 0 1.1 1 -2 0.5", "1 1 1"));
    Save("shift.tfm", ItkText("TranslationTransform_double_3_3", "1 2 3", ""));
  }
};

TEST_F(TransformCommands, InverseUndoesTheOriginalChain)
{
  ASSERT_TRUE(Succeeds("invert spline.tfm affine.tfm inverse.mha --reference grid.mha --error errors/e.mha"));
  EXPECT_EQ(ReadWithItk("inverse.mha").Geometry, ReadWithItk("grid.mha").Geometry);
  Contents expected = ReadWithItk("grid.mha");
  expected.Values = RoundTripErrors("inverse.mha", MapWithItk({ "spline.tfm", "affine.tfm" }));
  EXPECT_LT(LargestOf(expected.Values), 0.006 * voxel);
  EXPECT_TRUE(Match(ReadWithItk("errors/e.mha"), expected, 1e-4));

  ASSERT_TRUE(Succeeds("invert --transform affine.tfm --transform spline.tfm other.mha --reference grid.mha"));
  EXPECT_LT(LargestOf(RoundTripErrors("other.mha", MapWithItk({ "affine.tfm", "spline.tfm" }))), 0.006 * voxel);
}

TEST_F(TransformCommands, InvertsInTwoDimensionsWithAndWithoutADevice)
{
  SaveGrid("plane.mha", 2);
  Save("plane.tfm", WavySpline(2, 2.5));
  ASSERT_TRUE(Succeeds("invert plane.tfm device.mha --reference plane.mha"));
  const Outcome host =
    Itkocl("invert plane.tfm host.mha --reference plane.mha", std::string(WithoutDrivers) + " ITK_OCL_FALLBACK=warn");
  ASSERT_EQ(host.Status, 0) << host.Errors;
  for (const char * inverse : { "device.mha", "host.mha" })
  {
    EXPECT_LT(LargestOf(RoundTripErrors(inverse, MapWithItk({ "plane.tfm" }), 2)), 0.006 * voxel) << inverse;
  }
}

TEST_F(TransformCommands, InverseOfAFieldGoesOnBeyondItsReach)
{
  SaveGrid("moving.mha", 3, "-4 -25 -4");
  ASSERT_TRUE(Succeeds("compose affine.tfm field.mha --reference grid.mha"));
  const Outcome outcome = Itkocl("invert field.mha inverse.mha --reference moving.mha");
  ASSERT_EQ(outcome.Status, 0) << outcome.Errors;
  EXPECT_TRUE(
    Mentions(outcome.Errors, { "beyond the transform's reach, within x ", "to 24.5;", "the error is up to" }));
  EXPECT_EQ(outcome.Errors.find("folds"), std::string::npos) << outcome.Errors;
  const PointFunction forward = MapWithItk({ "affine.tfm" });
  std::vector<double> errors;
  for (const auto & [target, preimage] : ReadMoves("inverse.mha"))
  {
    // For half a voxel beyond its first and last slice the field is flat, and so is not the affine transform.
    const double beyondSlices = std::max(-14 - preimage[2], preimage[2] - 14.5);
    if (beyondSlices < 0 || beyondSlices > voxel / 2)
    {
      errors.push_back(forward(preimage).EuclideanDistanceTo(target));
    }
  }
  ASSERT_GT(errors.size(), 7000U);
  EXPECT_LT(LargestOf(errors), 0.006 * voxel);
}

TEST_F(TransformCommands, FoldsAreReported)
{
  SaveGrid("plane.mha", 2);
  Save("folded.tfm", WavySpline(2, 14));
  const Outcome inverse = Itkocl("invert folded.tfm inverse.mha --reference plane.mha --error errors.mha");
  EXPECT_EQ(inverse.Status, 0);
  EXPECT_TRUE(Mentions(inverse.Errors, { "the transform folds, within x ", "the error is up to" }));
  EXPECT_GT(LargestOf(ReadWithItk("errors.mha").Values), 2 * voxel);

  const Outcome jacobian = Itkocl("jacobian folded.tfm jacobian.mha --reference plane.mha");
  ASSERT_EQ(jacobian.Status, 0) << jacobian.Errors;
  const std::vector<double> values = ReadWithItk("jacobian.mha").Values;
  const auto folds = std::count_if(values.begin(), values.end(), [](double value) { return value <= 0; });
  EXPECT_TRUE(Mentions(jacobian.Errors, { "folds at " + std::to_string(folds) + " of 400 voxels, within x " }));
  EXPECT_TRUE(Mentions(jacobian.Output, { "ranges from -" }));
}

TEST_F(TransformCommands, LinearTransformsStayExact)
{
  const PointFunction forward = MapWithItk({ "affine.tfm", "shift.tfm" });
  for (const std::string extension : { ".tfm", ".txt", ".mat", ".h5" })
  {
    ASSERT_TRUE(Succeeds("invert affine.tfm shift.tfm inverse" + extension));
    ASSERT_TRUE(Succeeds("compose inverse" + extension + " text.tfm"));
    EXPECT_LT(MapWithItk({ "text.tfm" })(forward(probe)).EuclideanDistanceTo(probe), 1e-12) << extension;
  }
  ASSERT_TRUE(Succeeds("compose affine.tfm shift.tfm both.txt"));
  EXPECT_LT(MapWithItk({ "both.txt" })(probe).EuclideanDistanceTo(forward(probe)), 1e-12);
}

TEST_F(TransformCommands, ComposedFieldMovesAsItkDoes)
{
  ASSERT_TRUE(Succeeds("compose spline.tfm affine.tfm chain.h5"));
  ASSERT_TRUE(Succeeds("compose chain.h5 shift.tfm field.nii.gz --reference grid.mha"));
  const PointFunction forward = MapWithItk({ "spline.tfm", "affine.tfm", "shift.tfm" });
  std::vector<double> errors;
  for (const auto & [from, to] : ReadMoves("field.nii.gz"))
  {
    errors.push_back(forward(from).EuclideanDistanceTo(to));
  }
  EXPECT_EQ(errors.size(), 8000U);
  EXPECT_LT(LargestOf(errors), 1e-4);
}

TEST_F(TransformCommands, JacobianMatchesDifferencesOfItk)
{
  const PointFunction forward = MapWithItk({ "spline.tfm", "affine.tfm" });
  Contents            determinants = ReadWithItk("grid.mha");
  Contents            logarithms = determinants;
  Contents            slopesOfXAlongY = determinants;
  const auto          points = PointsOf(determinants);
  for (std::size_t i = 0; i < points.size(); ++i)
  {
    constexpr double                 step = 1e-4;
    std::array<Vector<double, 3>, 3> columns;
    for (unsigned int axis = 0; axis < 3; ++axis)
    {
      Vector<double, 3> offset(0.0);
      offset[axis] = step;
      columns[axis] = (forward(points[i] + offset) - forward(points[i] - offset)) / (2 * step);
    }
    determinants.Values[i] = columns[0] * CrossProduct(columns[1], columns[2]);
    logarithms.Values[i] = std::log(determinants.Values[i]);
    slopesOfXAlongY.Values[i] = columns[1][0];
  }
  ASSERT_TRUE(Succeeds("jacobian spline.tfm affine.tfm j.mha --reference grid.mha"));
  EXPECT_TRUE(Match(ReadWithItk("j.mha"), determinants, 1e-4));
  ASSERT_TRUE(Succeeds("jacobian spline.tfm affine.tfm j.mha --reference grid.mha --log"));
  EXPECT_TRUE(Match(ReadWithItk("j.mha"), logarithms, 1e-4));
  ASSERT_TRUE(Succeeds("jacobian spline.tfm affine.tfm j.mha --reference grid.mha --matrix"));
  EXPECT_TRUE(Match(ReadWithItk("j.mha", 1), slopesOfXAlongY, 1e-4));
}

TEST_F(TransformCommands, AFieldThatTurnsTheImageHasNoFolds)
{
  ASSERT_TRUE(Succeeds("compose affine.tfm field.mha --reference grid.mha"));
  ASSERT_TRUE(Succeeds("jacobian field.mha j.mha"));
  Contents expected = ReadWithItk("grid.mha");
  expected.Values.assign(expected.Values.size(), (1.2 * 1.25 + 0.1 * 0.1) * 1.1);
  EXPECT_TRUE(Match(ReadWithItk("j.mha"), expected, 1e-4));
}

TEST_F(TransformCommands, PointsGoBothWaysAsInItk)
{
  const Point3 expected = MapWithItk({ "spline.tfm", "affine.tfm" })(probe);
  const auto   read = [](const std::string & file) {
    Point3 point(NAN);
    std::istringstream(Load(file)) >> point[0] >> point[1] >> point[2];
    return point;
  };
  Save("fixed.txt", "3.25 -7.5 11\n");
  ASSERT_TRUE(Succeeds("points fixed.txt moving.txt --transform spline.tfm --transform affine.tfm"));
  EXPECT_LT(read("moving.txt").EuclideanDistanceTo(expected), 1e-9);
  ASSERT_TRUE(Succeeds("points moving.txt back.txt --transform spline.tfm --transform affine.tfm --inverse"));
  EXPECT_LT(read("back.txt").EuclideanDistanceTo(probe), 1e-9);

  // The target lies outside the field, where ITK would take it for its own preimage.
  Save("far.tfm", ItkText("TranslationTransform_double_3_3", "0 0 100", ""));
  Save("far.txt", "3.25 -7.5 111\n");
  ASSERT_TRUE(Succeeds("compose far.tfm field.mha --reference grid.mha"));
  ASSERT_TRUE(Succeeds("points far.txt back.txt --transform field.mha --inverse"));
  EXPECT_LT(read("back.txt").EuclideanDistanceTo(probe), 1e-9);
  EXPECT_TRUE(Mentions(Itkocl("points fixed.txt back.txt --transform field.mha --inverse").Errors,
                       { "1 of the 1 points", "have no inverse", "up to 100" }));
  EXPECT_TRUE(
    Mentions(Itkocl("points far.txt back.txt --transform field.mha").Errors, { "beyond the transform's reach" }));
}

TEST_F(TransformCommands, ElastixFilesGiveTheGrid)
{
  const std::string keys =
    "(Transform \"TranslationTransform\")\n(NumberOfParameters 2)\n(TransformParameters 1 2)\n(FixedImageDimension "
    "2)\n(MovingImageDimension 2)\n(Size 4 3)\n(Index 0 0)\n(Spacing 2 2)\n(Origin 10 20)\n(Direction 1 0 0 1)\n";
  Save("t.txt", keys + "(UseDirectionCosines \"true\")\n");
  ASSERT_TRUE(Succeeds("compose t.txt field.mha"));
  EXPECT_EQ(ReadWithItk("field.mha", 1).Values, std::vector<double>(12, 2));
  Save("indices.txt", "index\n1\n1 2\n");
  ASSERT_TRUE(Succeeds("points indices.txt out.txt --transform t.txt"));
  EXPECT_EQ(Load("out.txt"), "point\n1\n13 26\n");
  ExpectRefusal("points indices.txt out.txt --transform t.txt --inverse", "give that image as --moving");
  Save("old.txt", keys + "(UseDirectionCosines \"false\")\n");
  ExpectRefusal("compose old.txt field.mha", "give that as --moving");
}

TEST_F(TransformCommands, PointFilesKeepAllButTheirCoordinates)
{
  const std::string vtk = "# vtk DataFile Version 3.0\nSPACE=RAS\nASCII\nDATASET POLYDATA\nPOINTS 1 float\n";
  const std::string fcsv = "# Markups fiducial file version = 4.11\n";
  const std::vector<std::array<std::string, 3>> cases{
    { "a.txt", "point\n2\n0 0 0\n1.5 1 1\n", "point\n2\n1 2 3\n2.5 3 4\n" },
    { "a.txt", "# x y z\n  10  10 10 nose\n\n", "# x y z\n  11  12 13 nose\n\n" },
    { "a.csv",
      "\xEF\xBB\xBFStudy 7\r\nid,note,Z (mm),x,y,t\r\n010,\"10, \"\"=10\"\"\n\",10,\"10\",10,1e1\r\n",
      "\xEF\xBB\xBFStudy 7\r\nid,note,Z (mm),x,y,t\r\n010,\"10, \"\"=10\"\"\r\n\",13,\"11\",12,1e1\r\n" },
    { "a.csv", "x;y;z\n1,5;1;1\n", "x;y;z\n2,5;3;4\n" },
    { "a.csv", "label,r,a,s\nF,1,1,1\n", "label,r,a,s\nF,0,-1,4\n" },
    { "a.fcsv",
      fcsv + "# CoordinateSystem = LPS\n7,1,1,1,0,0,0,1,F\n",
      fcsv + "# CoordinateSystem = LPS\n7,2,3,4,0,0,0,1,F\n" },
    { "a.fcsv", fcsv + "# CoordinateSystem = 0\n7,1,1,1,,\n", fcsv + "# CoordinateSystem = 0\n7,0,-1,4,,\n" },
    { "a.fcsv", fcsv + "7,1,1,1\n", fcsv + "7,0,-1,4\n" },
    { "a.vtk", vtk + "5 5 5 \nVERTICES 1 2\n1 0\n", vtk + "4 3 8  \nVERTICES 1 2\n1 0\n" }
  };
  for (const auto & [name, before, after] : cases)
  {
    Save(name, before);
    ASSERT_TRUE(Succeeds(std::string("points ").append(name).append(" --transform shift.tfm out/").append(name)));
    EXPECT_EQ(Load("out/" + name), after);
  }
  Save("a.txt", "1 1 1\n");
  ASSERT_TRUE(Succeeds("points a.txt b.txt --transform shift.tfm --space RAS --inverse"));
  EXPECT_EQ(Load("b.txt"), "2 3 -2\n");

  Save("a.mrk.json",
       R"({"z":"é","markups":[{"coordinateSystem":"RAS","controlPoints":[{"label":"007","position":[1,1,1]},)"
       R"({"position":"","positionStatus":"undefined"}]},{"controlPoints":[{"position":[1,1,1]}]}]})");
  ASSERT_TRUE(Succeeds("points a.mrk.json b.mrk.json --transform shift.tfm"));
  std::string json = Load("b.mrk.json");
  json.erase(std::remove_if(json.begin(), json.end(), [](char c) { return c == ' ' || c == '\n'; }), json.end());
  EXPECT_EQ(
    json,
    R"({"z":"é","markups":[{"coordinateSystem":"RAS","controlPoints":[{"label":"007","position":[0.0,-1.0,4.0]},)"
    R"({"position":"","positionStatus":"undefined"}]},{"controlPoints":[{"position":[2.0,3.0,4.0]}]}]})");
}

TEST_F(TransformCommands, BadPointFilesAreRefused)
{
  const std::vector<std::array<std::string, 3>> cases{
    { "a.csv", "", "holds no points" },
    { "a.csv", "1,1,2,3\n", "line 1: expected just 3 numbers" },
    { "a.csv", "x,y\n1,2\n", "no column has the title z" },
    { "a.csv", "x,y,z,x\n1,2,3,4\n", "two columns have the title x" },
    { "a.csv", "x,y,z\n1,5,2,3\n", "more cells than there are titles" },
    { "a.csv", "x,y,z\n1,2,3\n1,nan,3\n", "line 3: 'nan' is not a coordinate" },
    { "a.csv", "x;y;z\n1.234;2,5;3\n", "do not group thousands" },
    { "a.fcsv", "# CoordinateSystem = IJK\n", "save the points in LPS or RAS" },
    { "a.fcsv", "# CoordinateSystem = RAS\n1,1,1,1\n", "drop --space" },
    { "a.json", "{\n\"markups\": [,", "line 2: this is not valid JSON" },
    { "a.json", std::string(100, '['), "limit of 64 levels" },
    { "a.json", R"({"markups":[{"type":"ROI"}]})", "a box or a plane" },
    { "a.json", R"({"markups":[{"controlPoints":[{"position":[1,2]}]}]})", "position is not 3 numbers" }
  };
  for (const auto & [name, text, cause] : cases)
  {
    Save(name, text);
    ExpectRefusal(std::string("points ").append(name).append(" --transform shift.tfm --space lps out/").append(name),
                  cause);
  }
  ExpectRefusal("points a.json a.csv --transform shift.tfm", "end its name in .mrk.json");
  ExpectRefusal("points a.csv a.csv --transform shift.tfm", "input");
}

TEST_F(TransformCommands, BadRequestsAreRefused)
{
  SaveGrid("plane.mha", 2);
  Save("flat.tfm", ItkText("AffineTransform_double_3_3", "0.1 0.2 0.3 0.4 0.5 0.6 0.7 0.8 0.9 0 0 0", "0 0 0"));
  ExpectRefusal("invert flat.tfm out.tfm", "flattens space");
  ExpectRefusal("invert spline.tfm out.tfm", "its inverse is a displacement field");
  ExpectRefusal("invert spline.tfm out.mha", "give the moving image as --reference");
  ExpectRefusal("invert spline.tfm out.mha --reference plane.mha", "the transform is 3D");
  ExpectRefusal("invert spline.tfm out.mha --reference grid.mha --error ./out.mha", "give it another name");
  ExpectRefusal("invert spline.tfm out.mha --reference grid.mha --error grid.mha", "input");
  ExpectRefusal("invert affine.tfm affine.tfm", "input");
  ExpectRefusal("invert out.mha", "give a transform", 2);
  ExpectRefusal("compose affine.tfm out.tfm --transform shift.tfm", "their order", 2);
  ExpectRefusal("compose spline.tfm out.mat", "does not hold a deformation");
  ExpectRefusal("jacobian spline.tfm out.mha", "give the fixed image as --reference");
  ExpectRefusal("jacobian spline.tfm affine.tfm --reference grid.mha", "the name of a transform");
}
} // namespace
} // namespace itk::ocl::apps_test
