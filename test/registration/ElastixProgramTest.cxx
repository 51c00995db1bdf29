// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/ElastixProgram.h"

#include "io/formats/GridImageIO.h"

#include "support/Files.h"

namespace test::registration
{
TEST_F(ElastixProgram, WritesTheFilesOfElastixBehindItsName)
{
  Stage(
    "rigid",
    R"((Resampler DefaultResampler) (WriteTransformParametersEachResolution true) (WriteResultImageAfterEachResolution false true)
    (WriteTransformParametersEachIteration true) (MaximumNumberOfIterations 12 2) (MaximumNumberOfSamplingAttempts 0))")
    .Write("first.txt");
  Stage("bspline",
        "(Resampler DefaultResampler) (ResultImageFormat nii) (FinalGridSpacingInVoxels 11) "
        "(MaximumNumberOfSamplingAttempts 0)")
    .Write("second.txt");
  const std::string arguments = pair + "-p first.txt -p second.txt -threads 1 -priority high -out ";
  fs::create_symlink(BuiltProgram("elastix-ocl"), "elastix");
  fs::create_directory("real");
  const Outcome ours = RunProgram("./elastix", arguments + "new/ours");
  ASSERT_EQ(RunProgram(InstalledProgram("elastix"), arguments + "real").Status, 0);
  EXPECT_EQ(ours.Status, 0);
  EXPECT_EQ(ours.Errors, "");
  EXPECT_EQ(NamesIn("new/ours"), NamesIn("real"));

  const auto headOf = [](const std::string & text) { return text.substr(0, text.find('\n')); };
  EXPECT_EQ(headOf(Load("new/ours/IterationInfo.1.R0.txt")), headOf(Load("real/IterationInfo.1.R0.txt")));
  for (const std::string & log : { ours.Output, Load("new/ours/elastix.log"), Load("real/elastix.log") })
  {
    EXPECT_TRUE(Mentions(log,
                         { "Final metric value  = -",
                           "Resolution: 1",
                           "Stopping condition: Maximum number of iterations",
                           "Total time elapsed: " }));
  }
  for (const char * name : { "TransformParameters.1.txt", "TransformParameters.0.txt" })
  {
    const auto real = OclParameterMap::Read(fs::path("real") / name);
    const auto own = OclParameterMap::Read(fs::path("new/ours") / name);
    for (const OclParameterMap::Entry & entry : real.GetEntries())
    {
      EXPECT_EQ(own.Count(entry.Key), entry.Values.size()) << entry.Key;
    }
  }
}

TEST_F(ElastixProgram, StartsFromAnEarlierResultAndExportsIt)
{
  const std::string exports = "(WriteITKCompositeTransform true) (ITKTransformOutputFileNameExtension h5)";
  Stage("rigid", exports).Write("first.toml");
  Stage("rigid", exports + "(MaximumNumberOfIterations 0)").Write("still.txt");
  ASSERT_EQ(Elastix(pair + "-p first.toml -out first -report report.png").Errors, "");
  EXPECT_EQ(io::ReadImage("first/report.png").GetPixelFormat().Components, 3);
  Save("file.txt", "(Transform \"File\")\n(TransformFileName \"first/TransformParameters.0-Composite.h5\")\n");

  for (const std::string initial : { "first/TransformParameters.0.txt", "file.txt" })
  {
    ASSERT_EQ(Elastix(pair + "-p still.txt -out second -t0 " + initial).Errors, "");
    EXPECT_EQ(PixelsOf("second/result.0.mhd"), PixelsOf("first/result.0.mhd"));
    EXPECT_NEAR(Apply(*itk::OclTransformChain("second/TransformParameters.0.txt").GetAnyTransform(), {})[0], 3, 0.1);
    EXPECT_NEAR(Apply(*itk::OclReadTransformFile("second/TransformParameters.0-Composite.h5"), {})[0], 3, 0.1);
  }
  const std::string before = Load("first/TransformParameters.0.txt");
  EXPECT_TRUE(Mentions(Elastix(pair + "-p still.txt -out first -t0 first/TransformParameters.0.txt").Errors,
                       { "error: ", "TransformParameters.0.txt" }));
  EXPECT_EQ(Load("first/TransformParameters.0.txt"), before);
}

TEST_F(ElastixProgram, OtherFormatsAnOddFolderAndAClosedPipe)
{
  Stage("rigid", "(OutputTransformParameterFileFormat toml) (ITKTransformOutputFileNameExtension tfm)")
    .Write("first.txt");
  Stage("rigid", "(MaximumNumberOfIterations 0)").Write("still.txt");
  Elastix(pair + "-p first.txt -p still.txt -out 'a \" b' | true");
  EXPECT_NEAR(Apply(*itk::OclReadTransformFile("a \" b/TransformParameters.0.tfm"), {})[0], 3, 0.1);
  const itk::OclTransformChain chain("a \" b/TransformParameters.1.txt");
  EXPECT_EQ(chain.GetFiles().front().extension(), ".toml");
  EXPECT_NEAR(Apply(*chain.GetAnyTransform(), {})[0], 3, 0.1);
  EXPECT_TRUE(Mentions(Load("a \" b/elastix.log"), { "Final metric value  = -", "Final metric value  = 0.000000" }));
}

TEST_F(ElastixProgram, AnInterruptionLeavesItsOwnLog)
{
  Stage("rigid", "(MaximumNumberOfIterations 1e9)").Write("endless.txt");
  fs::create_directory("out");
  Save("out/elastix.log", "Final metric value  = 1");
  Elastix(pair + "-p endless.txt -out out >/dev/null & for _ in $(seq 300); do grep -q Resolution out/elastix.log && "
                 "break; sleep 0.1; done; kill $!; wait");
  EXPECT_EQ(NamesIn("out"), std::set<std::string>{ "elastix.log" });
  EXPECT_TRUE(Mentions(Load("out/elastix.log"), { "Resolution: 0" }));
  EXPECT_EQ(Load("out/elastix.log").find("Final metric"), std::string::npos);
}

TEST_F(ElastixProgram, RefusesBeforeAnyWork)
{
  Stage("rigid", "(ResultImageFormat png)").Write("png.txt");
  Stage("rigid", "(Optimizer Annealing)").Write("unknown.txt");
  Save("points.txt", "point\n1\n0 0 0\n");
  const std::tuple<std::string, const char *, int> cases[]{ { "-fmask fixed.mha", "the nearest is -fMask", 2 },
                                                            { "-f0 moving.mha", "given twice", 2 },
                                                            { "-fp a.txt -ipp b.txt", "another name for -fp", 2 },
                                                            { "-m2 moving.mha", "not all numbers", 2 },
                                                            { "-report a/b.png", "no folder", 2 },
                                                            { "-m1 moving.mha", "for 2 metrics", 1 },
                                                            { "-mMask none.mha", "none.mha", 1 },
                                                            { "-fp points.txt", "points.txt", 1 },
                                                            { "-p png.txt", "result.1.png", 1 },
                                                            { "-p unknown.txt", "'unknown.txt', line", 1 } };
  for (const auto & [more, cause, status] : cases)
  {
    const Outcome outcome = Elastix(pair + "-p rigid -out out " + more);
    EXPECT_EQ(outcome.Status, status) << more;
    EXPECT_TRUE(Mentions(outcome.Errors, { "error: ", cause }));
    EXPECT_EQ(outcome.Output.find("Resolution"), std::string::npos);
    EXPECT_FALSE(fs::exists("out"));
  }
  EXPECT_TRUE(Mentions(Elastix(pair + "-p rigid -out out", WithoutDrivers).Errors, { "error: ", "Install" }));
}

TEST_F(ElastixProgram, NamesTheFileThatDoesNotSuitASeries)
{
  for (const auto & [name, frames] : { std::pair("single.nii", 1U), std::pair("volumes.nii", 2U) })
  {
    io::AnyImage image(io::MakePlainGrid({ 8, 8, 4, frames }), { ocl::ScalarType::UInt8 });
    std::fill_n(image.GetBuffer(), image.GetSizeInBytes(), std::byte{});
    io::WriteImage(image, name, {});
  }
  const std::string stack = "(Transform TranslationStackTransform) (Metric VarianceOverLastDimensionMetric)";
  Stage("rigid", stack).Write("stack.txt");
  Stage("rigid", stack + "(FixedImageDimension 3)").Write("planes.txt");
  Save("3d.txt", "(Size 8 8 4)\n(Transform TranslationTransform)\n(TransformParameters 1 2 0)\n");
  Save("4d.txt", "(Size 8 8 4 2)\n(Transform TranslationTransform)\n(TransformParameters 1 2 3 0)\n");
  Save(
    "3d.tfm",
    "#Insight Transform File V1.0\nTransform: TranslationTransform_double_3_3\nParameters: 1 2 0\nFixedParameters:\n");

  const std::string                          single = "-f single.nii -m single.nii ";
  const std::string                          volumes = "-f volumes.nii -m volumes.nii ";
  const std::pair<std::string, const char *> cases[]{
    { single + "-p stack.txt", "'single.nii' is one frame" },
    { single + "-p planes.txt -t0 3d.txt", "'3d.txt', line 2: Transform: TranslationTransform cannot be a stage" },
    { single + "-p planes.txt -t0 3d.tfm", "'3d.tfm': the images are series of 2D frames" },
    { volumes + "-p stack.txt -t0 3d.txt", "'3d.txt': the images are series of 3D frames" },
    { volumes + "-p stack.txt -t0 4d.txt", "'4d.txt', line 2: Transform: TranslationTransform cannot be a stage" },
    { volumes + "-p stack.txt -labels single.nii", "give a series of labels, with 2 frames" },
    { volumes + "-p translation", "choose a stack transform" },
    { pair + "-p rigid -t0 3d.txt", "'3d.txt': the transform is 3D, but the images are 2D" }
  };
  for (const auto & [arguments, cause] : cases)
  {
    EXPECT_TRUE(Mentions(Elastix(arguments + " -out out").Errors, { "error: ", cause }));
  }

  Save("longer.txt",
       "(Transform TranslationStackTransform) (Size 8 8 4 3) (NumberOfSubTransforms 3) (StackOrigin 0) (StackSpacing "
       "1) (TransformParameters 0 0 0 0 0 0 0 0 0)");
  EXPECT_TRUE(Mentions(Elastix(volumes + "-p stack.txt -t0 longer.txt -out out", WithoutDrivers).Errors,
                       { "warning: 'longer.txt' is for a series of 3 frames, and the images have 2" }));
}

TEST_F(ElastixProgram, WarnsOfARigidityImageThatKeepsNothingRigid)
{
  Stage("bspline", R"((Metric MattesMutualInformationWithRigidityPenalty) (MovingRigidityImageName bones.mha)
    (NumberOfResolutions 1) (MaximumNumberOfIterations 1) (GridSpacingSchedule 1))")
    .Write("rigidity.txt");
  const auto warningsFor = [this](int rigidity, double origin) {
    io::AnyImage bones({ { 8, 1, origin, { 1, 0 } }, { 8, 1, 0, { 0, 1 } } }, { ocl::ScalarType::UInt8 });
    std::fill_n(bones.GetBuffer(), bones.GetSizeInBytes(), static_cast<std::byte>(rigidity));
    io::WriteImage(bones, "bones.mha", {});
    return Elastix(pair + "-p rigidity.txt -out out").Errors;
  };
  EXPECT_TRUE(
    Mentions(Elastix(pair + "-p rigidity.txt -out out").Errors, { "rigidity image 'bones.mha'", "not found" }));
  EXPECT_EQ(warningsFor(1, 28), "");
  EXPECT_TRUE(Mentions(warningsFor(0, 28), { "warning: ", "'bones.mha' has no value above 0" }));
  EXPECT_TRUE(Mentions(warningsFor(1, 33), { "warning: ", "MovingRigidityImageName", "outside the moving image" }));
}

TEST_F(ElastixProgram, RealTransformixGivesOurImageOnObliqueSlices)
{
  WriteTurnedBrainSlice("fixed.mha", {}, itk::Math::pi / 6);
  WriteTurnedBrainSlice("moving.mha", { 13, 17 }, itk::Math::pi / 6);
  for (const std::string entries :
       { "(NumberOfResolutions 3)",
         "(NumberOfResolutions 3) (UseDirectionCosines false) (HowToCombineTransforms Add)" })
  {
    Stage("rigid", entries).Write("rigid.txt");
    Stage("bspline", entries + "(FinalGridSpacingInVoxels 40) (Transform RecursiveBSplineTransform)")
      .Write("bspline.txt");
    ASSERT_EQ(Elastix(pair + "-p rigid.txt -p bspline.txt -out out").Errors, "");
    ASSERT_EQ(RealTransformix("out/TransformParameters.1.txt", "-in", "moving.mha").Status, 0);

    const std::vector<double> ours = PixelsOf("out/result.1.mhd");
    const std::vector<double> real = PixelsOf("result.mhd");
    const std::vector<double> fixed = PixelsOf("fixed.mha");
    ASSERT_EQ(ours.size(), real.size());
    double fromReal = 0;
    double fromFixed = 0;
    for (std::size_t pixel = 0; pixel < ours.size(); ++pixel)
    {
      fromReal = std::max(fromReal, std::abs(ours[pixel] - real[pixel]));
      fromFixed += std::abs(ours[pixel] - fixed[pixel]) / ours.size();
    }
    EXPECT_LT(fromReal, 1e-4 * 255);
    EXPECT_LT(fromFixed, 1);
  }
}

TEST_F(ElastixProgram, AThreeSliceVolumeRegisters)
{
  WriteBrainSlab("fixed.mha", 3, 0);
  WriteBrainSlab("moving.mha", 3, 4);
  Stage("rigid", "(AutomaticTransformInitialization false) (WriteResultImage false) (NumberOfResolutions 3)")
    .Write("rigid.txt");

  ASSERT_EQ(Elastix(pair + "-p rigid.txt -out out").Errors, "");
  const Coordinates mapped =
    Apply(*itk::OclTransformChain("out/TransformParameters.0.txt").GetAnyTransform(), { 90, 100, 1 });
  EXPECT_LT(std::hypot(mapped[0] - 94, mapped[1] - 100, mapped[2] - 1), 0.1);
}

TEST_F(ElastixProgram, MatchesElastixOnTheLungs)
{
  SKIP_WITHOUT_TEST_DATA("images/lung3d");
  const std::string images = TestData("images/lung3d/");
  const std::string parameters = " -p " + TestData("params/elastix-testing").string() + "/parameters.3D.";
  ASSERT_EQ(Elastix("-out out -f " + images + "3DCT_lung_baseline.mha -m " + images + "3DCT_lung_followup.mha -fMask " +
                    images + "3DCT_lung_baseline_mask.mha" + parameters + "NC.affine.ASGD.001.txt" + parameters +
                    "MI.bspline.ASGD.001.txt")
              .Errors,
            "");

  constexpr double elastixError = 1.71;
  EXPECT_LT(MeanMiss("out/TransformParameters.1.txt",
                     images + "CT_3D_lung_fixed_point_set_corrected.txt",
                     images + "CT_3D_lung_moving_point_set_corrected.txt",
                     3),
            1.05 * elastixError);
}

TEST_F(ElastixProgram, FinePresetBeatsElastixOnTheLungsWithoutFolding)
{
  SKIP_WITHOUT_TEST_DATA("images/lung3d");
  const std::string images = TestData("images/lung3d/");
  const std::string presets = " -p " + BuiltFile("share/presets").string();
  ASSERT_EQ(Elastix("-out out -f " + images + "3DCT_lung_baseline.mha -m " + images + "3DCT_lung_followup.mha -fMask " +
                    images + "3DCT_lung_baseline_mask.mha" + presets + "/fine-affine.txt" + presets +
                    "/fine-bspline.txt")
              .Errors,
            "");

  constexpr double elastixBest = 1.59;
  EXPECT_LT(MeanMiss("out/TransformParameters.1.txt",
                     images + "CT_3D_lung_fixed_point_set_corrected.txt",
                     images + "CT_3D_lung_moving_point_set_corrected.txt",
                     3),
            elastixBest);
  ASSERT_EQ(RealTransformix("out/TransformParameters.1.txt", "-jac", "all").Status, 0);
  const std::vector<double> growth = PixelsOf("spatialJacobian.mhd");
  EXPECT_GT(*std::min_element(growth.begin(), growth.end()), 0);
}
} // namespace test::registration
