// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "TransformixProgram.h"

#include "io/ItkImages.h"
#include "io/ReadImage.h"
#include "io/TransformReader.h"

#include "itkIndexRange.h"

namespace itk::ocl::elastix_test
{
namespace
{
using Position = Point<double, 3>;
using Step = Vector<double, 3>;

Position
At(double x, double y, double z)
{
  return Position(std::array{ x, y, z });
}

template <typename T>
T
Flip(T coordinates)
{
  coordinates[0] *= -1;
  coordinates[1] *= -1;
  return coordinates;
}

/** What each of the files must do to a point in LPS. It is linear, so that interpolation is exact. */
Position
Move(const Position & p)
{
  return At(1.1 * p[0] + 0.05 * p[1] - 5, 0.9 * p[1] - 0.1 * p[2] - 4, p[2] + 0.02 * p[0] - 1);
}

const AnyGrid  fixedGrid = ObliqueGrid(3, 0.2);
const Position inside = At(107, -40, 45);

/** The vectors of all pixels, each made from the pixel's position and index. */
Numbers
Tabulate(const AnyGrid & grid, const std::function<Step(const Position &, const Index<3> &)> & vectorAt)
{
  const auto image = io::ImageOnGrid<ImageBase<3>>(grid);
  Numbers    values;
  for (const Index<3> & index : ImageRegionIndexRange<3>(image->GetLargestPossibleRegion()))
  {
    const Step vector = vectorAt(image->TransformIndexToPhysicalPoint<double>(index), index);
    values.insert(values.end(), vector.begin(), vector.end());
  }
  return values;
}

void
SaveField(const fs::path & file, const std::function<Step(const Position &)> & vectorAt)
{
  SaveImage(file,
            fixedGrid,
            { ScalarType::Float32, 3, IOPixelEnum::VECTOR },
            Tabulate(fixedGrid, [&](const Position & p, const Index<3> &) { return vectorAt(p); }));
}

/** Writes at the offsets of the NIfTI-1 standard. */
void
SetIntent(const fs::path & file, std::int16_t code, const std::string & name = "", float parameter = 0)
{
  std::string bytes = Load(file);
  bytes.replace(56, sizeof(parameter), reinterpret_cast<const char *>(&parameter), sizeof(parameter));
  bytes.replace(68, sizeof(code), reinterpret_cast<const char *>(&code), sizeof(code));
  Save(file, bytes.replace(328, name.size(), name));
}

void
AddToNrrdHeader(const fs::path & file, const std::string & line)
{
  std::string bytes = Load(file);
  Save(file, bytes.insert(bytes.find("\n\n"), '\n' + line));
}

::testing::AssertionResult
Maps(const fs::path &       file,
     const Position &       from,
     const Position &       to,
     const std::string &    convention = "",
     const io::ImageGrids & grids = {})
{
  const auto     transform = io::TransformReader("--convention", convention).Read(file, grids);
  const Position found = dynamic_cast<const Transform<double, 3, 3> &>(*transform).TransformPoint(from);
  return ::testing::AssertionResult(found.EuclideanDistanceTo(to) < 1e-4) << file << ": " << found << ", not " << to;
}

using OtherTools = Transformix;

TEST_F(OtherTools, TheNiftiIntentSaysWhetherVectorsAreInRas)
{
  SaveField("f.nii", [](const Position & p) { return Move(p) - p; });
  EXPECT_TRUE(Maps("f.nii", inside, Move(inside)));
  SaveField("f.nii", [](const Position & p) { return Flip(Move(p) - p); });
  SetIntent("f.nii", 1006);
  EXPECT_TRUE(Maps("f.nii", inside, Move(inside)));
}

TEST_F(OtherTools, NiftyRegHasPositionsDisplacementsAndControlPoints)
{
  for (const float type : { 0.0F, 1.0F, 2.0F, 6.0F })
  {
    SaveField("f.nii", [type](const Position & p) { return Flip(Move(p) - (type == 1 ? p : At(0, 0, 0))); });
    SetIntent("f.nii", 1007, "NREG_TRANS", type);
    EXPECT_TRUE(Maps("f.nii", inside, Move(inside))) << type;
  }
  SetIntent("f.nii", 1007, "NREG_TRANS", 5);
  ExpectRefusal("resample in.mha out.mha --transform f.nii", "velocities of NiftyReg");
}

TEST_F(OtherTools, AChainReadsAMarkedFieldAlike)
{
  const AnyGrid rows{ { 4, 1, 0, { 1, 0 } }, { 2, 1, 0, { 0, 1 } } };
  SaveImage("f.nii", rows, { ScalarType::Float32, 2, IOPixelEnum::VECTOR }, Numbers(16, -0.5));
  SetIntent("f.nii", 1006);
  Save("t.txt", "(Transform DeformationFieldTransform)(DeformationFieldFileName f.nii)");
  ASSERT_TRUE(Works("-tp t.txt -def p.txt -out ."));
  EXPECT_EQ(ColumnOf("outputpoints.txt", "OutputPoint"), (Numbers{ 0.75, 0.5 }));
}

TEST_F(OtherTools, AModelingFieldOfSlicerIsInverted)
{
  const auto saveMarked = [](const std::string & mark) {
    SaveField("f.nrrd", [](const Position & p) { return Move(p) - p; });
    AddToNrrdHeader("f.nrrd", "displacement field type:=" + mark);
  };
  saveMarked("resampling");
  EXPECT_TRUE(Maps("f.nrrd", inside, Move(inside)));
  saveMarked("modeling");
  EXPECT_TRUE(Maps("f.nrrd", Move(inside), inside));
  saveMarked("forward");
  ExpectRefusal("resample in.mha out.mha --transform f.nrrd", R"("displacement field type" is "forward")");
}

TEST_F(OtherTools, NrrdVectorsAreInTheirMeasurementFrame)
{
  SaveField("f.nrrd", [](const Position & p) {
    const Step step = Move(p) - p;
    return Step(std::array{ step[1], -step[0], step[2] }.data());
  });
  AddToNrrdHeader("f.nrrd", "measurement frame: (0,1,0) (-1,0,0) (0,0,1)");
  EXPECT_TRUE(Maps("f.nrrd", inside, Move(inside)));
}

TEST_F(OtherTools, NrrdVectorsInAnotherSpaceNeedAFrameOrGetAWarning)
{
  Save("volume.mha", "NDims = 3\nDimSize = 1 1 1\nElementType = MET_UCHAR\nElementDataFile = LOCAL\nA");
  const auto saveIn = [](const std::string & space) {
    Save("f.nrrd",
         "NRRD0005\ntype: float\ndimension: 4\nsizes: 3 1 1 1\nkinds: vector domain domain domain\nspace: " + space +
           "\nspace directions: none (9,0,0) (0,9,0) (0,0,9)\nencoding: ascii\n\n0.1 0.2 0.3\n");
  };
  saveIn("right-anterior-superior");
  ExpectWarning(Itkocl("resample volume.mha out.mha --transform f.nrrd"), "taken to be in LPS");
  AddToNrrdHeader("f.nrrd", "measurement frame: (1,0,0) (0,1,0) (0,0,1)");
  EXPECT_TRUE(Maps("f.nrrd", At(0, 0, 0), At(-0.1, -0.2, 0.3)));
  saveIn("left-anterior-superior");
  AddToNrrdHeader("f.nrrd", "measurement frame: (1,0,0) (0,1,0) (0,0,1)");
  EXPECT_TRUE(Maps("f.nrrd", At(0, 0, 0), At(0.1, -0.2, 0.3)));
  AddToNrrdHeader("f.nrrd", "space origin: (20,30,40)");
  EXPECT_TRUE(Maps("f.nrrd", At(20, -30, 40), At(20.1, -30.2, 40.3)));
}

TEST_F(OtherTools, AMatrixNeedsItsConvention)
{
  const std::string inRas = "1.1 0.05 0 5\n0 0.9 0.1 4\n-0.02 0 1 -1\n0 0 0 1\n";
  for (const std::string & text : { inRas,
                                    "\xEF\xBB\xBF# greedy\r\n\r\n" + Replace(inRas, "\n", " \r\n"),
                                    Replace(inRas, " ", ", "),
                                    Replace(inRas, " 5\n", "\t0x1.4p+2\n") })
  {
    Save("m.mat", text);
    for (const std::string convention : { "greedy", "niftyreg", "ras" })
    {
      EXPECT_TRUE(Maps("m.mat", inside, Move(inside), convention)) << text;
    }
  }
  EXPECT_TRUE(Maps("m.mat", Flip(inside), Flip(Move(inside)), "lps"));
  Save("m.csv", Replace(Replace(inRas, "1.1 0.05", R"("1.1" "0.05")"), " ", ","));
  EXPECT_TRUE(Maps("m.csv", inside, Move(inside), "ras"));

  Save("m.txt", "1 0 -1\n0 1 0\n0 0 1\n");
  ExpectRefusal("resample in.mha out.mha --transform m.txt", "give --convention greedy, niftyreg or fsl");
  ASSERT_TRUE(Succeeds("resample in.mha out.mha --transform m.txt --convention greedy"));
  EXPECT_EQ(ValuesOf("out.mha"), (Numbers{ 0, 255, 255, 0 }));
  ExpectWarning(Itkocl("resample in.mha out.mha --transform t.txt --convention fsl"), "--convention has no effect");

  fs::remove("out.mha");
  ExpectError("-tp m.txt -def p.txt -out out", "give -convention");
  Save("t.txt", "(Transform File)(TransformFileName m.txt)");
  ExpectError("-tp t.txt -def p.txt -out out", "give -convention greedy");
  ASSERT_TRUE(Works("-tp t.txt -def p.txt -out . -convention niftyreg"));
  EXPECT_EQ(ColumnOf("outputpoints.txt", "OutputPoint"), (Numbers{ 1.25, 0 }));
}

TEST_F(OtherTools, ADamagedMatrixIsRefused)
{
  const std::pair<std::string, std::string> cases[] = { { "1 0 0 0\n0 1 0 0\n0 0 1 2", "ends before the matrix does" },
                                                        { "1 0 0\n0 1 0\n3 4 1", "transposed" },
                                                        { "1 0 0\n0 1\n0 0 1", "line 2: expected a matrix" },
                                                        { "1 0 0,5\n0 1 0\n0 0 1", "use a point for decimals" },
                                                        { "1 0 nan\n0 1 0\n0 0 1", "not a finite number" },
                                                        { "1" + std::string(1 << 16, ' '), "larger than the limit" } };
  for (const auto & [text, cause] : cases)
  {
    Save("m.txt", text);
    ExpectRefusal("resample in.mha out.mha --convention ras --transform m.txt", cause);
  }
  Save("m.csv", "Affine\n1,0,0\n0,1,0\n0,0,1\n");
  ExpectRefusal("resample in.mha out.mha --convention ras --transform m.csv", "line 1: \"Affine\" is not a finite");
}

/** FSL counts the first index of the right-handed fixed image backwards, and that of the moving image forwards. */
const AnyGrid fslFixed{ { 11, 2, 100, { 1, 0, 0 } }, { 9, 2, 0, { 0, 1, 0 } }, { 7, 3, 0, { 0, 0, 1 } } };
const AnyGrid fslMoving{ { 30, 1, -40, { 1, 0, 0 } }, { 30, 1, 50, { 0, -1, 0 } }, { 30, 1, 7, { 0, 0, 1 } } };

TEST_F(OtherTools, AMatrixOfFslMapsScaledIndicesOfTheMovingImageToTheFixed)
{
  // Pixel (3, 2, 1) is at (14, 4, 3) for FSL, and the matrix takes (5, 7, 2) there.
  Save("m.mat", "2 0 0 4\n0 1 0 -3\n0 0 1 1\n0 0 0 1\n");
  EXPECT_TRUE(Maps("m.mat", At(106, 4, 3), At(-35, 43, 9), "fsl", { fslFixed, fslMoving }));
  SaveNoise("moving.nii", fslMoving, { ScalarType::UInt8 }, 99);
  ExpectRefusal("resample moving.nii out.nii --transform m.mat --convention fsl", "--reference");
}

TEST_F(OtherTools, AFieldOfFslHoldsDisplacementsOrPositions)
{
  AnyGrid series = fslFixed;
  series.push_back({ 3, 1, 0, { 0, 0, 0, 1 } });
  for (io::Axis & axis : series)
  {
    axis.Direction.resize(4);
  }
  for (const double isAbsolute : { 0, 1 })
  {
    const Numbers vectors = Tabulate(fslFixed, [&](const Position &, const Index<3> & i) {
      return At(-9, 3, -1).GetVectorFromOrigin() +
             At(2 * (10 - i[0]), 2 * i[1], 3 * i[2]).GetVectorFromOrigin() * isAbsolute;
    });
    Numbers       volumes(vectors.size());
    for (std::size_t i = 0; i < vectors.size(); ++i)
    {
      volumes[i % 3 * (vectors.size() / 3) + i / 3] = vectors[i];
    }
    SaveImage("warp.nii", series, { ScalarType::Float32 }, volumes);
    EXPECT_TRUE(Maps("warp.nii", At(106, 4, 3), At(-35, 43, 9), "fsl", { fslFixed, fslMoving }));
    ExpectRefusal("resample in.mha out.mha --transform warp.nii", "give --convention fsl");
    SetIntent("warp.nii", 2006);
    EXPECT_TRUE(Maps("warp.nii", At(106, 4, 3), At(-35, 43, 9), "", { fslFixed, fslMoving }));
  }
  SetIntent("warp.nii", 2007);
  ExpectRefusal("resample in.mha out.mha --transform warp.nii", "coefficients of FSL's FNIRT");
}
} // namespace
} // namespace itk::ocl::elastix_test
