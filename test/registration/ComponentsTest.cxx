// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/Phantom.h"

// Each component finds a known map. The images start 4 pixels apart, or more.

namespace test::registration
{
namespace
{
const PointMap rigid = Similarity(0.1, 1, { 3, -2.5 });

Coordinates
Wavy(const Coordinates & point)
{
  return { point[0] + 1 + 2 * std::sin(point[1] / 12), point[1] + 2 * std::cos(point[0] / 11), point[2] };
}

std::vector<ocl::RegistrationStatus>
IterationsOf(const ocl::RegistrationRequest & request)
{
  ocl::Registrar                       registrar(request);
  std::vector<ocl::RegistrationStatus> iterations;
  registrar.Run([&](ocl::Registrar::Event event) {
    if (event == ocl::Registrar::Event::Iteration)
    {
      iterations.push_back(registrar.GetStatus());
    }
  });
  return iterations;
}
} // namespace

TEST(Components, LinearTransformsInThreeDimensions)
{
  EXPECT_LT(Pair(3, Similarity(0.1, 1, { 3, -2.5, 2 })).ErrorOf({ Stage("rigid") }), 0.2);
  EXPECT_LT(Pair(3, Similarity(0.1, 1.06, { 3, -2.5, 2 }))
              .ErrorOf({ Stage("affine", "(Metric AdvancedNormalizedCorrelation)") }),
            0.3);
}

TEST(Components, Optimizers)
{
  const Pair pair(2, rigid);
  for (const std::string entries :
       { "",
         "(ASGDParameterEstimationMethod DisplacementDistribution)",
         "(ASGDParameterEstimationMethod DisplacementDistribution) (MaximumDisplacementEstimationMethod 95percentile)",
         "(ASGDParameterEstimationMethod OriginalButSigmoidToDefault)",
         "(AutomaticParameterEstimation false) (SP_a 10)",
         "(Optimizer StandardGradientDescent) (SP_a 10)",
         R"((Optimizer RegularStepGradientDescent) (ImageSampler Full) (Scales 20) (AutomaticScalesEstimation false)
            (MaximumStepLength 0.2) (MinimumStepLength 0.0001) (RelaxationFactor 0.9))",
         "(Optimizer QuasiNewtonLBFGS) (ImageSampler Full) (NewSamplesEveryIteration false)",
         "(Optimizer ConjugateGradient) (ImageSampler Full) (MaximumNumberOfIterations 15)",
         "(Optimizer Simplex) (ImageSampler Full) (InitialSimplexDelta 20 1 1) (MaximumNumberOfIterations 150)" })
  {
    EXPECT_LT(pair.ErrorOf({ Stage("rigid", entries) }), 0.1) << entries;
  }
}

TEST(Components, KappaAlignsBinaryImages)
{
  Pair pair(2, rigid);
  for (Picture * image : { &pair.fixed, &pair.moving })
  {
    std::transform(image->pixels.begin(), image->pixels.end(), image->pixels.begin(), [](float value) {
      return value > 60 ? 7 : 0;
    });
  }
  const auto stage = Stage("translation", R"((Metric AdvancedKappaStatistic) (ForegroundValue 7) (ImageSampler Full)
    (NumberOfResolutions 1) (ImagePyramidSchedule 0 0) (MaximumNumberOfIterations 60))");
  const auto iterations = IterationsOf(pair.Request({ stage }));
  EXPECT_GT(iterations.front().metricValue, 0.2);
  EXPECT_LT(iterations.back().metricValue, iterations.front().metricValue / 1.5);
}

TEST(Components, TheDisplacementsMagnitudeInvertsTheInitialTransform)
{
  const Pair               pair(2, [](const Coordinates & point) { return point; });
  ocl::RegistrationRequest request =
    pair.Request({ Stage("affine", "(Metric DisplacementMagnitudePenalty) (MaximumNumberOfIterations 200)") });
  request.initialTransform =
    itk::OclMakeTransform("AffineTransform_double_2_2", { 0, 0 }, { 1.05, 0.08, -0.06, 0.97, 2, -1.5 });
  EXPECT_LT(pair.ErrorOf(request), 0.01);
}

TEST(Components, LandmarksThatDoNotFixASplineAreRefused)
{
  const Pair pair(2, rigid);
  auto       request =
    pair.Request({ Stage("rigid", "(Transform SplineKernelTransform) (SplineKernelType ThinPlateSpline)") });
  request.fixedPoints.Points = { { 0, 0 }, { 5, 5 }, { 9, 9 }, { -3, -3 } };
  EXPECT_TRUE(Mentions(FailureOf(request), { "on one line", "add one" }));
  request.fixedPoints.Points = { { 0, 0 }, { 5, 1 }, { 2, 9 }, { 5, 1 } };
  EXPECT_TRUE(Mentions(FailureOf(request), { "2 and 4", "the same point" }));
}

TEST(Components, APlanesSplineHasTwoNames)
{
  const Pair pair(2, rigid);
  for (const std::string name : { "ThinPlateSpline", "ThinPlateR2LogRSpline" })
  {
    auto request = pair.Request({ Stage(
      "rigid", "(Transform SplineKernelTransform) (MaximumNumberOfIterations 0) (SplineKernelType " + name + ")") });
    request.fixedPoints.Points = { { 0, 0 }, { 15, 1 }, { 2, 19 }, { -11, -8 } };
    for (const auto & point : request.fixedPoints.Points)
    {
      const Coordinates moved = rigid({ point[0], point[1] });
      request.movingPoints.Points.push_back({ moved[0], moved[1] });
    }
    EXPECT_LT(pair.ErrorOf(request), 0.01) << name;
  }
}

TEST(Components, StandardDescentFollowsItsGains)
{
  const auto iterations = IterationsOf(Pair(2, rigid).Request({ Stage("rigid", R"((NumberOfResolutions 1)
    (Optimizer StandardGradientDescent) (SP_a 7) (SP_A 30) (SP_alpha 0.7) (MaximumNumberOfIterations 600))") }));
  ASSERT_EQ(iterations.size(), 600);
  for (const ocl::RegistrationStatus & status : iterations)
  {
    EXPECT_NEAR(status.stepSize * std::pow(31 + status.iteration, 0.7), 7, 1e-4);
  }
}

TEST(Components, Samplers)
{
  const Pair pair(2, rigid);
  Picture    ring({ 100, 100 }, { 0.7, 0.7 });
  ring.Fill([](const Coordinates & point) { return std::abs(std::hypot(point[0], point[1]) - 16) < 9; });
  for (const std::string entries : { "(ImageSampler Random)",
                                     "(ImageSampler RandomSparseMask)",
                                     "(ImageSampler MultiInputRandomCoordinate)",
                                     "(ImageSampler Grid) (SampleGridSpacing 3 3 1 2)",
                                     "(ImageSampler Full)",
                                     "(UseRandomSampleRegion true) (SampleRegionSize 45)" })
  {
    ocl::RegistrationRequest request = pair.Request({ Stage("rigid", entries) });
    EXPECT_LT(pair.ErrorOf(request), 0.15) << entries;
    request.fixedMasks = { ring };
    EXPECT_LT(pair.ErrorOf(request), 0.15) << entries << " in a mask";
  }
}

TEST(Components, SamplesAreEvenInASparseMask)
{
  // Against a black image, the mean square tells how many samples fall on each spot.
  Picture mask({ 400, 300 }, { 1, 1 });
  Picture fixed = mask;
  Picture black = mask;
  for (const int pixel : { 3, 50'001, 50'002, 50'003 })
  {
    mask.pixels[pixel] = 1;
  }
  fixed.pixels[3] = 2;

  const auto request = [&](const char * entries) {
    const auto map =
      Stage("rigid",
            R"((Transform SimilarityTransform) (Metric AdvancedMeanSquares) (ImageSampler RandomSparseMask)
      (NumberOfResolutions 1) (ImagePyramidSchedule 0 0) (NumberOfSpatialSamples 4000) (MaximumNumberOfIterations 1))" +
              std::string(entries));
    return ocl::RegistrationRequest{ { map }, { fixed }, { black }, { mask }, {}, {}, {}, {}, {} };
  };
  EXPECT_NEAR(IterationsOf(request("")).front().metricValue, 1, 0.1);
  EXPECT_TRUE(Mentions(FailureOf(request("(ErodeMask true)")), { "leaves nothing", "(ErodeMask \"false\")" }));
}

TEST(Components, ErosionFollowsTheSchedule)
{
  // Of a bar 20 pixels wide, the mean square of x tells how much is left.
  Picture mask({ 40, 10 }, { 1, 1 });
  Picture ramp = mask;
  Picture black = mask;
  mask.Fill([](const Coordinates & point) { return std::abs(point[0]) < 10; });
  ramp.Fill([](const Coordinates & point) { return point[0]; });
  const auto map = Stage(
    "rigid", R"((Transform SimilarityTransform) (Metric AdvancedMeanSquares) (ImageSampler Full) (NumberOfResolutions 1)
    (ErodeMask true) (MaximumNumberOfIterations 1) (ImagePyramidSchedule 1 1) (FixedImagePyramid FixedShrinkingImagePyramid) (CheckNumberOfSamples false))");
  const auto meanSquareOf = [](double width) { return (width * width - 1) / 12; };
  EXPECT_NEAR(IterationsOf({ { map }, { ramp }, { black }, { mask }, {}, {}, {}, {}, {} })[0].metricValue,
              meanSquareOf(16),
              1e-4);
  EXPECT_NEAR(IterationsOf({ { map }, { ramp }, { black }, {}, { mask }, {}, {}, {}, {} })[0].metricValue,
              meanSquareOf(14),
              1e-4);
}

TEST(Components, Pyramids)
{
  // With the last level shrunken too, a misplaced grid would show.
  const Pair pair(2, rigid);
  for (const std::string kind : { "Smoothing", "Recursive", "Shrinking", "Generic" })
  {
    for (const std::string entries :
         { "(ImagePyramidSchedule 4 4 2 2)", "(ImagePyramidSchedule 4 3 3 2) (ImagePyramidUseShrinkImageFilter true)" })
    {
      OclParameterMap map = Stage("rigid", entries);
      map.Set("FixedImagePyramid", { "Fixed" + kind + "ImagePyramid" });
      map.Set("MovingImagePyramid", { "Moving" + kind + "ImagePyramid" });
      EXPECT_LT(pair.ErrorOf({ map }), 0.15) << kind << entries;
    }
  }
}

TEST(Components, OpenClPyramidsRunWhereTheyAreTold)
{
  const Pair        pair(2, rigid);
  const std::string names =
    R"((FixedImagePyramid OpenCLFixedGenericImagePyramid) (MovingImagePyramid OpenCLMovingGenericImagePyramid)
    (ImagePyramidSchedule 4 3 2 1) (ImagePyramidSmoothingSchedule 3 0 1 1) (MaximumNumberOfIterations 1) (ImageSampler Full))";
  OclRuntime::SetForceSeparateMemory(true);
  const auto   onDevice = IterationsOf(pair.Request({ Stage("rigid", names) }));
  const double uploadedWhole = OclRuntime::GetStatistics().BytesUploaded;
  EXPECT_EQ(uploadedWhole, sizeof(float) * (pair.fixed.pixels.size() + pair.moving.pixels.size()));

  OclRuntime::ResetStatistics();
  const auto onHost =
    IterationsOf(pair.Request({ Stage("rigid", names + R"((OpenCLFixedGenericImagePyramidUseOpenCL false)
    (OpenCLMovingGenericImagePyramidUseOpenCL false))") }));
  // The device still checks the whole images' pixels.
  EXPECT_NEAR(OclRuntime::GetStatistics().BytesUploaded / uploadedWhole, 1 + 1.0 / 12 + 1.0 / 2, 0.01);
  EXPECT_NEAR(onHost.front().metricValue, onDevice.front().metricValue, 1e-4);
  EXPECT_NEAR(onHost.back().metricValue, onDevice.back().metricValue, 1e-4);
}

TEST(Components, InterpolatorsAndInternalPixels)
{
  const Pair pair(2, rigid);
  for (const std::string entries :
       { "(Interpolator NearestNeighborInterpolator)",
         "(Interpolator BSplineInterpolator) (BSplineInterpolationOrder 3) (FixedImageBSplineInterpolationOrder 3)",
         "(FixedInternalImagePixelType short) (MovingInternalImagePixelType short)" })
  {
    EXPECT_LT(pair.ErrorOf({ Stage("rigid", entries) }), 0.1) << entries;
  }
}

TEST(Components, BSplineAfterAffine)
{
  const Pair pair(2, Wavy);
  EXPECT_GT(pair.ErrorOf({ Stage("rigid") }), 0.7);
  EXPECT_LT(
    pair.ErrorOf({ Stage("rigid"), Stage("bspline", "(FinalGridSpacingInVoxels 14) (MaximumNumberOfIterations 400)") }),
    0.3);
}

TEST(Components, AFinerGridKeepsTheDeformation)
{
  const Pair     pair(2, Wavy);
  ocl::Registrar registrar(
    pair.Request({ Stage("bspline", "(MaximumNumberOfIterations 100 0) (GridSpacingSchedule 3 2 1 1.2)") }));
  std::vector<itk::OclTransformChain> chains;
  registrar.Run([&](ocl::Registrar::Event event) {
    if (event == ocl::Registrar::Event::LevelEnd)
    {
      chains.emplace_back(std::vector{ registrar.GetCurrentTransformMap() });
    }
  });
  EXPECT_LT(pair.ErrorOf(*chains[0].GetAnyTransform()), 1);

  // The two agree exactly at the finer grid's nodes.
  const OclParameterMap &   fine = chains[1].GetMaps().front();
  const std::vector<double> size = fine.GetNumbers("GridSize");
  const std::vector<double> spacing = fine.GetNumbers("GridSpacing");
  const Picture inner({ std::lround(size[0]) - 4, std::lround(size[1]) - 4 }, { spacing[0], spacing[1] }, 0.3);
  ASSERT_GT(inner.pixels.size(), 20);
  for (std::size_t node = 0; node < inner.pixels.size(); ++node)
  {
    const Coordinates before = Apply(*chains[0].GetAnyTransform(), inner.PointOf(node));
    const Coordinates after = Apply(*chains[1].GetAnyTransform(), inner.PointOf(node));
    EXPECT_LT(std::hypot(after[0] - before[0], after[1] - before[1]), 1e-6);
  }
}

TEST(Components, DerivativeScalesHoldAnAxis)
{
  const auto shift = ParametersOf(Pair(2, rigid).Request(
    { Stage("translation", "(MovingImageDerivativeScales 1 0) (AutomaticTransformInitialization false)") }));
  EXPECT_GT(shift[0], 1);
  EXPECT_EQ(shift[1], 0);
}

TEST(Components, Initialisation)
{
  Pair pair(2, Similarity(0, 1, { 3, -2.5 }));
  pair.moving.Shift({ 500, -300 });
  const auto startOf = [&](const std::string & method) {
    return ParametersOf(pair.Request({ Stage(
      "translation", "(MaximumNumberOfIterations 0) (AutomaticTransformInitializationMethod " + method + ")") }));
  };
  EXPECT_NEAR(startOf("GeometricalCenter")[0], 500, 1e-9);
  EXPECT_NEAR(startOf("CenterOfGravity")[0], 503, 0.1);
  EXPECT_NEAR(startOf("CenterOfGravity")[1], -302.5, 0.1);
  EXPECT_NEAR(startOf("\" Origins\"")[1], pair.moving.PointOf(0)[1] - pair.fixed.PointOf(0)[1], 1e-9);
}

TEST(Components, FarOriginsCostNoPrecision)
{
  const Pair near(2, rigid);
  Pair       far = near;
  far.fixed.Shift({ 1e6, -2e6 });
  far.moving.Shift({ -3e6, 1e6 });
  far.truth = [](const Coordinates & point) {
    const Coordinates mapped = rigid({ point[0] - 1e6, point[1] + 2e6 });
    return Coordinates{ mapped[0] - 3e6, mapped[1] + 1e6 };
  };
  EXPECT_NEAR(far.ErrorOf({ Stage("rigid") }), near.ErrorOf({ Stage("rigid") }), 0.02);
}

TEST(Components, WithoutDirectionCosinesTheTransformIsStillTrue)
{
  // The images' axes then look parallel, where they truly are half a radian apart.
  const Pair pair(2, Similarity(-0.42, 1, { 2, 1 }));
  EXPECT_LT(pair.ErrorOf({ Stage("rigid", "(UseDirectionCosines false)") }), 0.1);
}

TEST(Components, EachMetricHasItsOwnPair)
{
  // Stripes along y show only the shift along x, and the reverse.
  const Pair           pair(2, Similarity(0, 1, { 2, -1.5 }));
  std::vector<Picture> fixed(2, pair.fixed);
  std::vector<Picture> moving(2, pair.moving);
  for (const int axis : { 0, 1 })
  {
    fixed[axis].Fill([&](const Coordinates & point) { return Phantom({ pair.truth(point)[axis] }); });
    moving[axis].Fill([&](const Coordinates & point) { return Phantom({ point[axis] }); });
  }
  ocl::RegistrationRequest request =
    pair.Request({ Stage("translation", R"((Registration MultiMetricMultiResolutionRegistration)
    (Metric AdvancedMattesMutualInformation AdvancedMattesMutualInformation) (Metric1NumberOfHistogramBins 24))") });
  request.fixed.assign(fixed.begin(), fixed.end());
  request.moving.assign(moving.begin(), moving.end());
  EXPECT_LT(pair.ErrorOf(request), 0.1);
}

TEST(Components, Weights)
{
  const auto firstOf = [pair = Pair(2, rigid)](const std::string & entries) {
    return IterationsOf(
             pair.Request({ Stage("translation",
                                  R"((Registration MultiMetricMultiResolutionRegistration) (MaximumNumberOfIterations 1)
      (Metric AdvancedMattesMutualInformation AdvancedMattesMutualInformation) (Optimizer StandardGradientDescent) (SP_a 0))" +
                                    entries) }))
      .front();
  };
  const ocl::RegistrationStatus halves = firstOf("");
  EXPECT_DOUBLE_EQ(halves.metricValue, halves.metricValues[0]);
  ASSERT_EQ(halves.gradientMagnitudes.size(), 2);
  EXPECT_NEAR(halves.gradientMagnitudes[0] / halves.gradientMagnitude, 1, 1e-5);
  EXPECT_EQ(firstOf("(Metric0Weight 2) (Metric1Use false)").gradientMagnitudes, halves.gradientMagnitudes);
  EXPECT_NEAR(
    firstOf("(Metric0Weight 2) (Metric1Weight 0.25)").gradientMagnitude / halves.gradientMagnitude, 2.25, 1e-5);
  EXPECT_NEAR(firstOf("(Metric1Use false)").gradientMagnitude / halves.gradientMagnitude, 0.5, 1e-5);

  const std::string relative = "(UseRelativeWeights true) (Metric1NumberOfHistogramBins 6) (Metric0RelativeWeight 0)";
  EXPECT_NEAR(
    firstOf(relative + "(Metric1RelativeWeight 0.3)").gradientMagnitude / halves.gradientMagnitude, 0.3, 1e-5);
}

TEST(Components, KernelsStayInBounds)
{
  Picture fixed({ 15, 14 }, { 3, 3 }, 0.3);
  Picture moving({ 14, 16 }, { 3, 3 }, -0.2);
  Picture mask = fixed;
  mask.Fill([](const Coordinates & point) { return point[0] < 12; });
  fixed.Fill([](const Coordinates & point) { return point[0] < 18 ? Phantom(point) : NAN; });
  moving.Fill(Phantom).pixels[100] = 1e6;
  ocl::RegistrationRequest request;
  for (const std::string entries : { "(ASGDParameterEstimationMethod DisplacementDistribution)",
                                     "(Optimizer RegularStepGradientDescent) (MaximumStepLength 0.1)",
                                     "(Optimizer QuasiNewtonLBFGS)" })
  {
    request.maps.push_back(Stage("translation", entries + R"((NumberOfResolutions 1) (MaximumNumberOfIterations 2)
      (Metric AdvancedMeanSquares) (ImageSampler Grid) (SampleGridSpacing 3) (NewSamplesEveryIteration false)
      (NumberOfJacobianMeasurements 8) (NumberOfSamplesForExactGradient 20) (ImagePyramidSchedule 0 0))"));
  }
  request.maps.front().Set("AutomaticTransformInitializationMethod", { "CenterOfGravity" });
  request.fixed = { fixed };
  request.moving = { moving };
  request.fixedMasks = { mask };
  EXPECT_NE(ParametersOf(request), std::vector<double>(2));
}
} // namespace test::registration
