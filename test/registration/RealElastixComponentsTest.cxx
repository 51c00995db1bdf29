// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "io/ReadImage.h"
#include "itkOclTransformChain.h"
#include "registration/Phantom.h"
#include "registration/RealElastix.h"

namespace test::registration
{
namespace
{
using itk::ocl::apps_test::Save;

class RealElastixComponents : public RealElastixMetrics
{
protected:
  /** The first step bends the spline, and the second is of the penalty alone. elastix needs upright control points. */
  static inline const std::string Rigidity = R"((Metric AdvancedMeanSquares TransformRigidityPenalty)
    (Metric0Weight 1 1 0 0) (Metric1Weight 0 0 1000 1000) (LinearityConditionWeight 300) (PropernessConditionWeight 2))";
  static inline const std::string Upright = "-f0 upright.mha -m0 moving.mha";

  static Numbers
  ResultIn(const std::string & folder)
  {
    return OclParameterMap::Read(folder + "/TransformParameters.0.txt").GetNumbers("TransformParameters");
  }

  void
  RegisterWithBoth(const OclParameterMap & map, const std::string & flags = "") const
  {
    ASSERT_NO_FATAL_FAILURE(Register(InstalledProgram("elastix"), map, flags, "real"));
    ASSERT_NO_FATAL_FAILURE(Register(BuiltProgram("elastix-ocl"), map, flags, "ours"));
  }

  /** A chain of an affine transform and a B-spline, in first/. */
  void
  WriteInitialTransform(unsigned int dimension) const
  {
    WriteInputs(dimension);
    const std::string quick = "(Metric AdvancedMeanSquares) (Optimizer RegularStepGradientDescent)";
    Settings(quick + "(MaximumStepLength 0.1) (MinimumStepLength 0)", "AffineTransform", dimension).Write("affine.txt");
    Register(InstalledProgram("elastix"),
             Settings(quick + "(MaximumStepLength 3)", "BSplineTransform", dimension),
             "-p affine.txt",
             "first");
  }
};

TEST_F(RealElastixComponents, TissueVolume)
{
  const std::string metric = "(Metric SumSquaredTissueVolumeDifference) (AirValue -20) (TissueValue -10)";
  ExpectAgreement(metric, "BSplineTransform", 3);
  ExpectAgreement(metric, "AffineTransform", 2);
  WriteInitialTransform(2);
  ExpectAgreement(metric, "BSplineTransform", 2, "-t0 first/TransformParameters.1.txt");
}

TEST_F(RealElastixComponents, RigidityInTwoDimensions)
{
  const std::string anisotropic = Rigidity + "(FinalGridSpacingInPhysicalUnits 9.1 7.3)";
  ExpectAgreement(anisotropic, "BSplineTransform", 2, Upright);
  ExpectAgreement(anisotropic + "(MovingRigidityImageName rigidity.mha) (DilationRadiusMultiplier 0.3)",
                  "BSplineTransform",
                  2,
                  Upright);
  ExpectAgreement(
    anisotropic + "(FixedRigidityImageName rigidity.mha) (DilateRigidityImages false)", "BSplineTransform", 2, Upright);
}

// In 3D, elastix's derivative has misprints. So ours must predict how its value changes.
TEST_F(RealElastixComponents, RigidityInThreeDimensions)
{
  WriteInputs(3);
  OclParameterMap map = Settings(Rigidity + R"((FixedRigidityImageName rigidity.mha) (DilateRigidityImages false)
    (FinalGridSpacingInPhysicalUnits 7.9) (NumberOfResolutions 4) (GridSpacingSchedule 1 1 1 1) (SP_a 0 0.2 0 0))",
                                 "BSplineTransform",
                                 3);
  map.SetNumbers("ImagePyramidRescaleSchedule", Numbers(12, 1));
  map.SetNumbers("ImagePyramidSmoothingSchedule", Numbers(12, 0));
  ASSERT_NO_FATAL_FAILURE(RegisterWithBoth(map, Upright));
  const double value = Iteration("real", 2).value;
  ASSERT_GT(value, 1e5 * PrintingError);
  // The value is a square of the first step.
  EXPECT_NEAR(Iteration("ours", 2).value, value, 2 * DerivativeTolerance * value);

  constexpr double gain = 0.01;
  map.SetNumbers("SP_a", { 0, 0.2, gain, 0 });
  map.SetNumbers("LinearityConditionWeight", { 0 });
  ASSERT_NO_FATAL_FAILURE(Register(BuiltProgram("elastix-ocl"), map, Upright, "ours"));
  const Iteration before("ours", 2);
  const double    predicted = std::pow(Norm(before.step), 2) / gain;
  EXPECT_NEAR(before.value - Iteration("ours", 3).value, predicted, 0.01 * predicted);
}

TEST_F(RealElastixComponents, TheOldMetricWithRigidityIsTheSumOfTwo)
{
  WriteInputs(2);
  const std::string both = R"((SP_a 100) (MaximumNumberOfIterations 3) (MovingRigidityImageName rigidity.mha)
    (DilationRadiusMultiplier 0.2) (FinalGridSpacingInPhysicalUnits 9))";
  const std::string sum =
    "(Metric AdvancedMattesMutualInformation TransformRigidityPenalty) (Metric0Weight 1) (Metric1Weight 4)";
  const std::string old = "(Metric MattesMutualInformationWithRigidityPenalty) (RigidityPenaltyWeight 4)";
  ASSERT_NO_FATAL_FAILURE(
    Register(InstalledProgram("elastix"), Settings(both + sum, "BSplineTransform", 2), Upright, "real"));
  ASSERT_NO_FATAL_FAILURE(
    Register(BuiltProgram("elastix-ocl"), Settings(both + old, "BSplineTransform", 2), Upright, "ours"));
  EXPECT_LE(Norm(Difference(ResultIn("ours"), ResultIn("real"))), DerivativeTolerance * Norm(ResultIn("real")));
}

TEST_F(RealElastixComponents, TheTopsOfTheVolumes)
{
  WriteInputs(3);
  OclParameterMap map = Settings(R"((Metric AdvancedMeanSquares) (SP_a 0) (AutomaticTransformInitialization true)
    (AutomaticTransformInitializationMethod GeometryTop))",
                                 "AffineTransform",
                                 3);
  map.Erase("CenterOfRotationPoint");
  ASSERT_NO_FATAL_FAILURE(RegisterWithBoth(map, "-fMask smallMask.mha"));
  for (const char * key : { "TransformParameters", "CenterOfRotationPoint" })
  {
    EXPECT_LT(Norm(Difference(OclParameterMap::Read("ours/TransformParameters.0.txt").GetNumbers(key),
                              OclParameterMap::Read("real/TransformParameters.0.txt").GetNumbers(key))),
              1e-5)
      << key;
  }
}

// Each of these takes the same path in both programs, but for round-off. The bound is a hundredth of a pixel.
TEST_F(RealElastixComponents, Optimizers)
{
  WriteInputs(2);
  for (const std::string optimizer :
       { "(Optimizer Powell) (MaximumNumberOfIterations 20) (MaximumStepLength 2) (StepTolerance 0.0001)",
         "(Optimizer ConjugateGradient) (MaximumNumberOfIterations 30) (StopIfWolfeNotSatisfied false) (StepLength "
         "0.01)",
         "(Optimizer FiniteDifferenceGradientDescent) (MaximumNumberOfIterations 5) (SP_a 0.01) (SP_c 0.5)",
         "(Optimizer AdaptiveStochasticGradientDescent) (AutomaticParameterEstimation false) (SP_a 0.03) (SP_A 2) "
         "(SP_alpha 0.7) (MaximumNumberOfIterations 5)",
         "(Optimizer FullSearch) (FullSearchSpace0 x 1 -1 4 1) (FullSearchSpace1 y 2 -3 3 0.5 x 1 1 2.2 0.4) "
         "(FullSearchSpace2 angle 0 0 0.15 0.01)" })
  {
    SCOPED_TRACE(optimizer);
    ASSERT_NO_FATAL_FAILURE(RegisterWithBoth(Settings("(Metric AdvancedMeanSquares)" + optimizer, "EulerTransform", 2),
                                             "-fMask smallMask.mha"));
    Numbers difference = Difference(ResultIn("ours"), ResultIn("real"));
    difference[0] *= std::sqrt(MatrixScale);
    EXPECT_LT(Norm(difference), 0.01) << testing::PrintToString(ResultIn("real"));
    EXPECT_GT(Norm(ResultIn("real")), 0.5);
  }
}

// The two draw other random numbers, and so must end at the same optimum, which Powell's search finds.
TEST_F(RealElastixComponents, TheEvolutionStrategyFindsTheOptimum)
{
  WriteInputs(2);
  const std::string metric = "(Metric AdvancedMeanSquares) (MaximumNumberOfIterations 40)";
  const std::string mask = "-fMask smallMask.mha";
  ASSERT_NO_FATAL_FAILURE(
    Register(InstalledProgram("elastix"),
             Settings(metric + "(Optimizer Powell) (MaximumStepLength 2) (StepTolerance 0.0001)", "EulerTransform", 2),
             mask,
             "real"));
  ASSERT_NO_FATAL_FAILURE(Register(BuiltProgram("elastix-ocl"),
                                   Settings(metric + "(Optimizer CMAEvolutionStrategy)", "EulerTransform", 2),
                                   mask,
                                   "ours"));
  Numbers difference = Difference(ResultIn("ours"), ResultIn("real"));
  difference[0] *= std::sqrt(MatrixScale);
  EXPECT_LT(Norm(difference), 0.01);
}

TEST_F(RealElastixComponents, SplinesThroughLandmarksTakeTheSameSteps)
{
  const std::string metric = "(Metric AdvancedMeanSquares) (SplineRelaxationFactor 0.5)";
  ExpectAgreement(metric, "SplineKernelTransform", 2, "-fp fixed.txt -mp moving.txt");
  ExpectAgreement(metric + "(SplineKernelType ElasticBodySpline) (SplinePoissonRatio 0.2)",
                  "SplineKernelTransform",
                  3,
                  "-ipp fixed.txt");

  // As an initial transform. It goes the wrong way, so that there is something left to do.
  WriteInputs(2);
  Register(InstalledProgram("elastix"),
           Settings(metric + "(SP_a 0)", "SplineKernelTransform", 2),
           "-fp moving.txt -mp fixed.txt",
           "first");
  ExpectAgreement("(Metric AdvancedMeanSquares)", "AffineTransform", 2, "-t0 first/TransformParameters.0.txt");
}

// Debian's elastix lacks these. Each takes three steps of a set length, and all run in one process, which is slow to
// start.
TEST_F(RealElastixComponents, AgreeWithTheCurrentRelease)
{
  const char * const python = std::getenv("ITK_OCL_ELASTIX_PYTHON");
  if (!python)
  {
    GTEST_SKIP() << "ITK_OCL_ELASTIX_PYTHON does not name a Python that has itk-elastix";
  }
  const std::string steps = "(Optimizer RegularStepGradientDescent) (MaximumStepLength 0.2) (MinimumStepLength 0)";
  const std::string kappa = steps + "(Metric AdvancedKappaStatistic) (BSplineInterpolationOrder 1)";
  const std::string squares = "(Metric AdvancedMeanSquares)";
  const std::string scales = "(Scales 400 400 400 400 400 400 400 400 400 1 -1 1)";
  const std::vector<std::tuple<std::string, std::string, unsigned int>> cases{
    { kappa, "BSplineTransform", 3 },
    { kappa + "(UseForegroundValue false) (UseComplement false)", "AffineTransform", 2 },
    { steps + "(Metric DisplacementMagnitudePenalty)", "BSplineTransform", 3 },
    { steps + squares + scales, "AffineDTITransform", 3 },
    { steps + squares + "(Scales 400 400 400 400 400 1 1)", "AffineDTITransform", 2 },
    { steps + squares + scales, "AffineLogTransform", 3 },
    { squares + "(Optimizer Simplex) (MaximumNumberOfIterations 15) (InitialSimplexDelta 20 1 2)", "EulerTransform", 2 }
  };

  std::string folders;
  for (std::size_t number = 0; number < cases.size(); ++number)
  {
    const auto & [entries, transform, dimension] = cases[number];
    const std::string folder = "case" + std::to_string(number);
    const bool        isKappa = entries.find("Kappa") != std::string::npos;
    const bool        hasInitial = entries.find("Penalty") != std::string::npos;
    hasInitial ? WriteInitialTransform(dimension) : WriteInputs(dimension);
    const std::string fixed = isKappa ? "fixedLabel.mha" : "fixed.mha";
    const std::string moving = isKappa ? "movingLabel.mha" : "moving.mha";
    const std::string initial = hasInitial ? " -t0 first/TransformParameters.1.txt" : "";
    ASSERT_NO_FATAL_FAILURE(Register(BuiltProgram("elastix-ocl"),
                                     Settings(entries, transform, dimension),
                                     ("-f0 " + fixed).append(" -m0 ").append(moving).append(initial),
                                     folder));
    std::filesystem::copy(fixed, folder + "/fixed.mha");
    std::filesystem::copy(moving, folder + "/moving.mha");
    std::filesystem::copy("parameters.txt", folder);
    folders.append(" ").append(folder).append(initial);
  }
  const auto outcome = RunProgram(python, "'" + BuiltFile("share/scripts/current_elastix.py").string() + "'" + folders);
  ASSERT_EQ(outcome.Status, 0) << outcome.Errors;
  for (std::size_t number = 0; number < cases.size(); ++number)
  {
    const std::string folder = "case" + std::to_string(number);
    EXPECT_LT(Norm(Difference(ResultIn(folder), ResultIn(folder + "/real"))), 0.6 * DerivativeTolerance)
      << std::get<0>(cases[number]);
  }
}

TEST_F(RealElastixComponents, SplinesThroughLandmarks)
{
  Save("points.txt", "point\n2\n3 -4 5\n-11 8 2.5\n");
  Save("plane.txt", "point\n2\n3 -4\n-11 8\n");
  for (const std::string kind :
       { "ThinPlateSpline", "VolumeSpline", "ElasticBodySpline", "ElasticBodyReciprocalSpline", "2D" })
  {
    SCOPED_TRACE(kind);
    OclParameterMap map = OclParameterMap::Parse(R"((Transform SplineKernelTransform) (NumberOfParameters 18)
      (FixedImageLandmarks 0 0 0 20 1 0 0 18 2 1 1 15 -12 -9 4 7 8 -13) (SplineRelaxationFactor 0.5)
      (TransformParameters 1 0 2 21 3 0 0 16 2 2 1 17 -10 -9 3 7 9 -13) (SplinePoissonRatio 0.2)
      (FixedInternalImagePixelType float) (MovingInternalImagePixelType float) (UseDirectionCosines true))");
    const bool      isPlane = kind == "2D";
    map.Set("SplineKernelType", { isPlane ? "ThinPlateSpline" : kind });
    for (const char * key : { "FixedImageDimension", "MovingImageDimension" })
    {
      map.SetNumbers(key, { isPlane ? 2.0 : 3.0 });
    }
    map.SetNumbers("Size", Numbers(isPlane ? 2 : 3, 4));
    map.SetNumbers("Spacing", Numbers(isPlane ? 2 : 3, 7));
    map.SetNumbers("Origin", Numbers(isPlane ? 2 : 3, 2));
    map.Write("spline.txt");
    std::filesystem::create_directory("real");
    const std::string flags = std::string("-tp spline.txt -def ") + (isPlane ? "plane.txt" : "points.txt");
    ASSERT_EQ(RunProgram(InstalledProgram("transformix"), flags + " -out real").Status, 0);
    ASSERT_EQ(RunProgram(BuiltProgram("transformix-ocl"), flags + " -out ours").Status, 0);
    EXPECT_EQ(itk::ocl::apps_test::Load("ours/outputpoints.txt"), itk::ocl::apps_test::Load("real/outputpoints.txt"));

    // The device's field and Jacobian, beside ITK's points.
    ASSERT_EQ(RunProgram(BuiltProgram("transformix-ocl"), "-tp spline.txt -def all -jacmat all -out ours").Status, 0);
    const itk::OclTransformChain chain(std::filesystem::path("spline.txt"));
    const unsigned int           dimension = chain.GetDimension();
    const auto                   field = itk::ocl::io::ReadImage("ours/deformationField.mhd");
    const auto                   slopes = itk::ocl::io::ReadImage("ours/fullSpatialJacobian.mhd");
    for (std::size_t value = 0; value < field.GetNumberOfPixels() * dimension * dimension; ++value)
    {
      constexpr double  step = 1e-4;
      const std::size_t pixel = value / dimension / dimension;
      const std::size_t row = value / dimension % dimension;
      const auto        moved = [&](double shift) {
        ocl::Coordinates point{ 7.0 * (pixel % 4) + 2,
                                7.0 * (pixel / 4 % 4) + 2,
                                isPlane ? 0 : 7.0 * (pixel / 16 % 4) + 2 };
        point[value % dimension] += shift;
        return Apply(*chain.GetAnyTransform(), point)[row] - point[row];
      };
      ASSERT_NEAR(reinterpret_cast<const float *>(field.GetBuffer())[value / dimension], moved(0), 1e-4);
      ASSERT_NEAR(reinterpret_cast<const float *>(slopes.GetBuffer())[value],
                  (row == value % dimension) + (moved(step) - moved(-step)) / (2 * step),
                  1e-4);
    }
  }
}
} // namespace
} // namespace test::registration
