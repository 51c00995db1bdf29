// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/Phantom.h"
#include "support/Resources.h"


namespace test::registration
{
namespace
{
const Picture blank({ 40, 40, 40 }, { 1, 1, 1 });

ocl::RegistrationRequest
BlankRequest(const std::vector<OclParameterMap> & maps)
{
  return { maps, { blank }, { blank }, {}, {}, {}, {}, {}, {} };
}
} // namespace

TEST(Keys, WhatCannotBeDoneIsNamedBeforeAnyWork)
{
  const std::pair<const char *, const char *> cases[]{
    { "(Metric PatternIntensity)", "PatternIntensity" },
    { "(Optimizer SimultaneousPerturbation)", "SimultaneousPerturbation" },
    { "(Optimizer Powell) (FinalGridSpacingInVoxels 1)", "at most 5000" },
    { "(Optimizer FullSearch)", "FullSearchSpace0" },
    { "(Optimizer FullSearch) (NumberOfResolutions 1) (FullSearchSpace0 x 9999999 0 1 1)", "numbered from 0" },
    { "(Metric TransformRigidityPenalty) (BSplineTransformSplineOrder 2)", "cubic B-spline" },
    { "(Metric TransformRigidityPenalty) (MovingRigidityImageName bones.mha)", "SetRigidityImage" },
    { "(Metric SumSquaredTissueVolumeDifference) (AirValue 100)", "AirValue" },
    { "(Transform AffineLogTransform) (Scales 1)", "12 parameters" },
    { "(Transform BSplineTransformWithDiffusion)", "BSplineTransformWithDiffusion" },
    { "(Transform BSplineStackTransform)", "these images are series" },
    { "(ImageSampler random)", "the nearest is Random" },
    { "(Interpolator RayCastInterpolator)", "RayCastInterpolator" },
    { "(FixedImagePyramid MovingSmoothingImagePyramid)", "FixedImagePyramid" },
    { "(Registration MultiResolutionRegistrationWithFeatures)", "WithFeatures" },
    { "(ResampleInterpolator FinalRayCastInterpolator)", "FinalRayCastInterpolator" },
    { "(Resampler RayCastResampler)", "RayCastResampler" },
    { "(UseJacobianPreconditioning false true)", "UseJacobianPreconditioning" },
    { "(Metric0FiniteDifferenceDerivative true)", "FiniteDifferenceDerivative" },

    { "(TransformParameters 0 0)", "-t0" },
    { "(NumberOfSpatialSamples 2000 0)", "NumberOfSpatialSamples" },
    { "(NumberOfHistogramBins 32 1e5)", "512" },
    { "(MaximumStepLength 1 -1)", "above 0" },
    { "(FinalGridSpacingInVoxels 1e-3)", "FinalGridSpacingInVoxels: the grid" },
    { "(FinalGridSpacingInVoxels 0.2)", "FinalGridSpacingInVoxels: the grid" },
    { "(NumberOfSpatialSamples 1e9)", "NumberOfSpatialSamples" },
    { "(NumberOfResolutions 1000)", "NumberOfResolutions" },
    { "(FinalGridSpacingInPhysicalUnits 5)", "only one" },
    { "(GridSpacingSchedule 1)", "GridSpacingSchedule" },
    { "(Transform AffineTransform) (Scales 1 2)", "12 parameters" },
    { "(PassiveEdgeWidth 50)", "PassiveEdgeWidth" },
    { "(Transform AffineTransform) (Scales 0)", "Scales" },
    { "(Metric AdvancedMeanSquares AdvancedMeanSquares)", "MultiMetricMultiResolutionRegistration" },
    { "(Metric CorrespondingPointsEuclideanDistanceMetric)", "-fp" },
    { "(FixedImageDimension 2)", "3D" },
    { "(UseDirectionCosines false)", "all stages" },
    { "(OpenCLDeviceID 99)", "itkocl devices" },
    { "(OpenCLDeviceType FPGA)", "GPU, CPU" }
  };
  for (const auto & [entries, cause] : cases)
  {
    EXPECT_TRUE(Mentions(FailureOf(BlankRequest({ Stage("rigid"), Stage("bspline", entries) })), { cause })) << entries;
  }
  EXPECT_EQ(OclRuntime::GetStatistics().Launches, 0);
}

TEST(Keys, AnImageWithoutMassHasNoCentreOfGravity)
{
  EXPECT_TRUE(
    Mentions(FailureOf(BlankRequest({ Stage("rigid", "(AutomaticTransformInitializationMethod CenterOfGravity)") })),
             { "AutomaticTransformInitializationMethod", "no centre of gravity", "GeometricalCenter" }));
}

TEST(Keys, WhatIsIgnoredGetsOneWarning)
{
  const auto warningsOf = [](const char * entries) {
    return ocl::Registrar(BlankRequest({ Stage("bspline", entries) })).GetWarnings();
  };
  for (const auto & [entries, text] :
       { std::pair("(NumberOfSpacialSamples 5)", "the nearest is NumberOfSpatialSamples"),
         std::pair("(ImagePyramidSchedule 2 2 1 1)", "ignored"),
         std::pair("(GridSpacingSchedule 4 2 1)", "the first are used"),
         std::pair("(ShowExactMetricValue true)", "not written"),
         std::pair("(ImagePyramidSchedule 2 2 2 1 1 0.5)", "is read as 0"),
         std::pair("(ImagePyramidSchedule 2 2) (PrintErrorMessages false)", "the rest keep their defaults"),
         std::pair("(FixedImagePyramid FixedGenericImagePyramid) (FixedImagePyramidSmoothingSchedule 1 1 1 1 1 2)",
                   "rises"),
         std::pair("(FixedImagePyramid FixedGenericImagePyramid) (FixedImagePyramidSmoothingSchedule 0 0 0 0 0 0)",
                   "all sigmas are 0"),
         std::pair("(FixedImagePyramid FixedGenericImagePyramid) (FixedImagePyramid0Schedule 2 2 2 1 1 1)",
                   "does not read Schedule"),
         std::pair("(Transform TranslationTransform) (Scales 5 5 5)", "no scales"),
         std::pair("(Metric0NumberOfSpatialSamples 100)", "does not read NumberOfSpatialSamples"),
         std::pair("(NumberOfSamplesForCenteredTransformInitialization 10)", "all pixels"),
         std::pair("(Weight 2)", "unknown key"),
         std::pair("(Metric1Weight 2)", "Metric1Weight") })
  {
    const std::vector<std::string> warnings = warningsOf(entries);
    ASSERT_EQ(warnings.size(), 1) << entries;
    EXPECT_TRUE(Mentions(warnings[0], { text }));
  }
  EXPECT_EQ(
    warningsOf(
      R"((UseFastAndLowMemoryVersion false) (UseAllPixels false) (ShowExactMetricValue "False") (Metric0Weight 1) (Metric0Use true)
    (ErodeFixedMask0 true) (ImagePyramidSchedule 4 4 4 2 2 2 1 1 1))"),
    std::vector<std::string>());
}

TEST(Keys, ThoseWithoutEffectAreListedForEachStage)
{
  const std::string        idle = "(NumberOfResolutions 1) (MaximumNumberOfIterations 0)";
  const Pair               pair(2, Similarity(0, 1, {}));
  ocl::Registrar           registrar(pair.Request({ Stage("rigid", idle + "(SP_a 5) (NumberOfHistogramBins 32 64)"),
                                                    Stage("rigid", idle + "(PassiveEdgeWidth 1)") }));
  std::vector<std::string> lists;
  registrar.Run([&](ocl::Registrar::Event event) {
    if (event == ocl::Registrar::Event::StageStart)
    {
      lists.push_back(registrar.GetStatus().unusedKeys);
    }
  });
  EXPECT_TRUE(Mentions(lists.at(0), { "SP_a", "NumberOfHistogramBins after value 1" }));
  EXPECT_TRUE(Mentions(lists.at(1), { "PassiveEdgeWidth" }));
  EXPECT_EQ(lists.at(1).find("NumberOf"), std::string::npos) << lists.at(1);
}

TEST(Keys, InputsThatNoMetricReadsGetAWarning)
{
  const auto twoMetrics = [](const std::string & second) {
    return Stage("bspline",
                 "(Registration MultiMetricMultiResolutionRegistration) (Metric AdvancedMeanSquares " + second + ')');
  };
  auto request = BlankRequest({ Stage("rigid") });
  request.fixedPoints = request.movingPoints = itk::OclPointFile{ false, { { 1, 2, 3 } } };
  EXPECT_TRUE(Mentions(ocl::Registrar(request).GetWarnings().at(0), { "-fp and -mp", "ignored" }));
  request.maps.push_back(twoMetrics("CorrespondingPointsEuclideanDistanceMetric"));
  EXPECT_EQ(ocl::Registrar(request).GetWarnings(), std::vector<std::string>());

  request = BlankRequest({ twoMetrics("TransformBendingEnergyPenalty") });
  request.moving.push_back(blank);
  EXPECT_TRUE(Mentions(ocl::Registrar(request).GetWarnings().at(0), { "moving image 1 (-m1)", "ignored" }));
  request.maps = { Stage("rigid") };
  EXPECT_TRUE(Mentions(FailureOf(request), { "for 2 metrics" }));
}

TEST(Keys, OnlyOneStageChoosesTheDevice)
{
  const auto first = Stage("rigid", "(OpenCLDeviceID 0)");
  EXPECT_TRUE(ocl::Registrar(BlankRequest({ Stage("rigid"), first, first })).GetWarnings().empty());
  EXPECT_TRUE(
    Mentions(ocl::Registrar(BlankRequest({ first, Stage("rigid", "(OpenCLDeviceID 1)") })).GetWarnings().at(0),
             { "OpenCLDeviceID", "earlier stage" }));
}

TEST(Keys, TheDeviceIsCountedWithinItsType)
{
  EXPECT_EQ(ocl::Registrar::FindDevice({ Stage("rigid", "(OpenCLDeviceID -1)") }), std::nullopt);
  const std::string type = OclRuntime::GetDevice().IsGpu ? "GPU" : "CPU";
  const auto        index = ocl::Registrar::FindDevice(
    { Stage("rigid"), Stage("rigid", "(OpenCLDeviceID 0) (OpenCLDeviceType " + type + ")") });
  ASSERT_TRUE(index);
  EXPECT_EQ(OclRuntime::GetDevices().at(index.value_or(0)).IsGpu, type == "GPU");
}

TEST(Keys, SlicersPresetsAreAcceptedOrRefusedByName)
{
  SKIP_WITHOUT_TEST_DATA("params/slicerelastix");
  Picture volume({ 20, 20, 20 }, { 1, 1, 1 });
  Picture plane({ 20, 20 }, { 1, 1 });
  volume.Fill(Phantom);
  plane.Fill(Phantom);

  int accepted = 0;
  for (const auto & entry : std::filesystem::directory_iterator(TestData("params/slicerelastix")))
  {
    if (entry.path().extension() != ".txt")
    {
      continue;
    }
    const std::string error = ErrorOf([&] {
      const auto               map = OclParameterMap::Read(entry.path());
      const Picture &          image = map.GetNumber("FixedImageDimension", 3) == 2 ? plane : volume;
      const itk::OclPointFile  points{ false, { std::vector<double>(image.dimension) } };
      ocl::RegistrationRequest request{ { map }, { image }, { image }, {}, {}, points, points, {}, {} };
      for (const std::string & name : ocl::Registrar::ListRigidityImages(request.maps))
      {
        request.rigidityImages[name] = image;
      }
      static_cast<void>(ocl::Registrar(request));
    });
    EXPECT_TRUE(error.empty() || Mentions(error, { "has another value" }) ||
                Mentions(error, { "NormalizedGradientCorrelation" }))
      << error;
    accepted += error.empty();
  }
  EXPECT_EQ(accepted, 100);
}
} // namespace test::registration
