// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "Cases.h"

#include "detail/itkOclFinalInterpolation.h"
#include "io/ElastixImages.h"
#include "io/ItkImages.h"
#include "io/ReadImage.h"
#include "itkOclTransformChain.h"

#include <cmath>
#include <set>

namespace itk::ocl::elastix_test
{
namespace
{
/** Whether an output pixel maps to within 1e-4 of a pixel's edge, and takes its nearest neighbour's value. */
template <unsigned int VDimension>
bool
IsTie(const OclTransformChain & chain, const AnyGrid & movingGrid, std::size_t pixel)
{
  const auto fixed = chain.GetOutputGrid<VDimension>();
  const auto moving = io::ImageOnGrid<ImageBase<VDimension>>(movingGrid);
  if (!chain.UsesDirectionCosines())
  {
    fixed->SetDirection(ImageBase<VDimension>::New()->GetDirection());
    moving->SetDirection(fixed->GetDirection());
  }
  const auto point = fixed->template TransformIndexToPhysicalPoint<double>(fixed->ComputeIndex(pixel));
  const auto index = moving->template TransformPhysicalPointToContinuousIndex<double>(
    chain.GetTransform<VDimension>()->TransformPoint(point));
  const bool isNearest = FinalInterpolation(chain.GetMaps().back()).splineOrder == 0;
  bool       isTie = false;
  for (unsigned int axis = 0; axis < VDimension; ++axis)
  {
    const double edge = std::round(index[axis] + 0.5);
    isTie = isTie || (isNearest && std::abs(index[axis] + 0.5 - edge) <= 1e-4);
  }
  return isTie;
}

class RealTransformix : public apps_test::ProgramTest
{
protected:
  void
  SetUp() override
  {
    ProgramTest::SetUp();
    if (RunProgram("transformix", "--version").Status != 0)
    {
      GTEST_SKIP() << "transformix is not installed";
    }
  }

  void
  RunOrFail(const std::string & program, const std::string & arguments) const
  {
    const auto outcome = RunProgram(program, arguments);
    ASSERT_EQ(outcome.Status, 0) << program << ' ' << arguments << '\n' << outcome.Output << outcome.Errors;
  }

  /** Runs transformix-ocl with each of the flags, and compares with what transformix left in `real`. */
  void
  ExpectAsIn(const fs::path &                 real,
             const fs::path &                 file,
             const fs::path &                 moving,
             const std::vector<std::string> & flags) const
  {
    fs::remove_all("ours");
    for (const std::string & more : flags)
    {
      ASSERT_NO_FATAL_FAILURE(
        RunOrFail(BuiltProgram("transformix-ocl"), "-out ours -tp '" + file.string() + "' " + more));
    }
    const OclTransformChain chain(file);
    const AnyImage          input = io::ReadImage(moving);
    const auto              isTie = [&](std::size_t pixel) {
      return (chain.GetDimension() == 2 ? IsTie<2> : IsTie<3>)(chain, input.GetGrid(), pixel);
    };
    const io::ResultSettings settings(chain.GetMaps().back());
    const FinalInterpolation last(chain.GetMaps().back());
    const bool               truncates = !IsFloating(last.internalType) || !IsFloating(settings.Type);

    EXPECT_EQ(NamesIn("ours"), NamesIn(real));
    EXPECT_EQ(Load("ours/outputpoints.txt"), Load(real / "outputpoints.txt"));
    const std::string result = "result" + settings.Extension;
    const double      tolerance = last.splineOrder == 0 ? 0 : truncates ? 1 : 1e-4 * RangeOf(ValuesOf(input));
    EXPECT_TRUE(Match("ours" / fs::path(result), real / result, tolerance, isTie));
    for (const std::string stem : { "deformationField", "spatialJacobian", "fullSpatialJacobian" })
    {
      if (const fs::path name = stem + settings.Extension; fs::exists(real / name))
      {
        EXPECT_TRUE(Match("ours" / name, real / name, 1e-4 * RangeOf(ValuesOf(real / name))));
      }
    }
  }

  void
  ExpectAsDebians(const fs::path & file,
                  const fs::path & moving,
                  const fs::path & points,
                  bool             hasJacobian = true) const
  {
    const std::vector<std::string> flags{ "-in '" + moving.string() + "' -def '" + points.string() + "'",
                                          hasJacobian ? "-def all -jac all -jacmat all" : "-def all" };
    fs::remove_all("real");
    fs::create_directory("real");
    ASSERT_NO_FATAL_FAILURE(RunOrFail("transformix", "-out real -tp '" + file.string() + "' " + flags[0]));
    // transformix gives the recursive B-spline's derivative the wrong sign. The plain one is the same function.
    Save("plain.txt", Replace(Load(file), "RecursiveBSpline", "BSpline"));
    ASSERT_NO_FATAL_FAILURE(RunOrFail("transformix", "-out real -tp plain.txt " + flags[1]));
    ExpectAsIn("real", file, moving, flags);
  }

private:
  static std::set<fs::path>
  NamesIn(const fs::path & folder)
  {
    std::set<fs::path> names;
    for (const auto & entry : fs::directory_iterator(folder))
    {
      names.insert(entry.path().filename());
    }
    return names;
  }
};

class MadeUpResult
  : public RealTransformix
  , public ::testing::WithParamInterface<std::string>
{};

TEST_P(MadeUpResult, EqualsDebiansTransformix)
{
  for (const unsigned int dimension : { 2, 3 })
  {
    SCOPED_TRACE(dimension);
    // transformix has no Jacobian for a deformation field.
    const bool hasJacobian = GetParam().find("Field") == std::string::npos;
    ExpectAsDebians(WriteCase(GetParam(), dimension, "case"), "case/moving.mha", "case/points.txt", hasJacobian);
  }
}

INSTANTIATE_TEST_SUITE_P(Each, MadeUpResult, ::testing::ValuesIn(CaseNames(Release::Debian)), [](const auto & named) {
  return named.param;
});

TEST_F(RealTransformix, AgreesOnIndicesAndShortInternalPixels)
{
  const fs::path file = WriteCase("StartIndices", 3, "case");
  Save(file, Replace(Load(file), "InternalImagePixelType \"float\"", "InternalImagePixelType \"short\""));
  Save("indices.txt", "index\n3\n0 0 0\n5.5 -6.5 7.2\n20 15 10\n");
  ExpectAsDebians(file, "case/moving.mha", "indices.txt");
}

TEST_F(RealTransformix, AgreesOnFreshResultsOfElastix)
{
  const std::string common = R"(
    (Registration "MultiResolutionRegistration")
    (Metric "AdvancedMeanSquares")
    (Optimizer "AdaptiveStochasticGradientDescent")
    (ImageSampler "Random")
    (NumberOfSpatialSamples 300)
    (NumberOfResolutions 1)
    (MaximumNumberOfIterations 30)
    (AutomaticScalesEstimation "true")
    (WriteResultImage "false")
    (ResultImagePixelType "float")
  )";
  Save("rigid.txt", common + "(Transform \"EulerTransform\")");
  Save("affine.txt", common + "(Transform \"AffineTransform\")\n(UseBinaryFormatForTransformationParameters \"true\")");
  Save("spline.txt", common + "(Transform \"BSplineTransform\")\n(FinalGridSpacingInVoxels 8)");
  for (const unsigned int dimension : { 2, 3 })
  {
    SCOPED_TRACE(dimension);
    SaveNoise("fixed.mha", ObliqueGrid(dimension, 0.3), { ScalarType::Float32 }, 100);
    SaveNoise("moving.mha", ObliqueGrid(dimension, 0.33), { ScalarType::Float32 }, 100);
    SavePoints("points.txt", ObliqueGrid(dimension, 0.3));
    fs::create_directories("run");
    ASSERT_NO_FATAL_FAILURE(RunOrFail(InstalledProgram("elastix"),
                                      "-f fixed.mha -m moving.mha -p rigid.txt -p affine.txt -p spline.txt -out run"));
    EXPECT_EQ(OclTransformChain("run/TransformParameters.2.txt").GetWarnings(), std::vector<std::string>());
    ExpectAsDebians("run/TransformParameters.2.txt", "moving.mha", "points.txt");
  }
}

TEST_F(RealTransformix, AgreesOnThePublicTransforms)
{
  SKIP_WITHOUT_TEST_DATA("transforms");
  const fs::path lung = TestData("images/lung3d");
  int            files = 0;
  for (const char * name : { "elastix-2012", "elastix-head" })
  {
    const fs::path folder = TestData(std::string("transforms/") + name);
    for (const auto & entry : fs::directory_iterator(folder))
    {
      if (entry.is_regular_file())
      {
        ++files;
        SCOPED_TRACE(entry.path());
        std::string text = Replace(Load(entry.path()), "@ELASTIX_DATA_DIR@", folder);
        text = Replace(text, "D:/toolkits/elastix/trunkpublic/src/Testing/Data", folder);
        // For Debian's transformix: the older key, and a coarser output, which it computes in a moment.
        text = Replace(text, "InitialTransformParameterFile", "InitialTransformParametersFile");
        text = Replace(Replace(text, "(Size ", "(Size 29 40 33)//"), "(Spacing ", "(Spacing 5.4 5.4 10)//");
        Save("t.txt", text);
        ExpectAsDebians("t.txt", lung / "3DCT_lung_followup.mha", lung / "CT_3D_lung_fixed_point_set_corrected.txt");
      }
    }
  }
  EXPECT_GE(files, 15);

  // This chain names its initial transform from the folder where it was made.
  fs::create_directory_symlink(TestData("transforms/itkelastix-output"), "exampleoutput");
  const fs::path brain = TestData("images/brain2d-elastix/moving.mhd");
  SavePoints("points.txt", io::ReadImage(brain).GetGrid());
  ExpectAsDebians("exampleoutput/TransformParameters.1.txt", brain, "points.txt");
}

TEST_F(RealTransformix, AgreesWithTheCurrentRelease)
{
  const char * const python = std::getenv("ITK_OCL_ELASTIX_PYTHON");
  if (!python)
  {
    GTEST_SKIP() << "ITK_OCL_ELASTIX_PYTHON does not name a Python that has itk-elastix";
  }
  // One process for all the cases, because it is slow to start.
  std::vector<fs::path> files;
  std::string           arguments = "'" + BuiltFile("share/scripts/current_transformix.py").string() + "'";
  for (const std::string & name : CaseNames(Release::CurrentOnly))
  {
    for (const unsigned int dimension : { 2, 3 })
    {
      files.push_back(WriteCase(name, dimension, name + std::to_string(dimension)));
      arguments += " '" + files.back().string() + "'";
    }
  }
  ASSERT_NO_FATAL_FAILURE(RunOrFail(python, arguments));
  for (const fs::path & file : files)
  {
    SCOPED_TRACE(file);
    const fs::path folder = file.parent_path().filename();
    const fs::path moving = folder / "moving.mha";
    ExpectAsIn(
      folder / "real",
      file,
      moving,
      { "-in " + moving.string() + " -def " + (folder / "points.txt").string(), "-def all -jac all -jacmat all" });
  }
}
} // namespace
} // namespace itk::ocl::elastix_test
