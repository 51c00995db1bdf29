// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/ElastixProgram.h"

#include <algorithm>

namespace test::registration
{
TEST_F(ElastixProgram, PrintedParametersGiveTheResultOfTheBuiltInOnes)
{
  Save("printed.txt", Elastix("-print translation").Output);
  ASSERT_EQ(Elastix(pair + "-p printed.txt -out printed").Errors, "");
  ASSERT_EQ(Elastix(pair + "-p translation -out named").Errors, "");
  EXPECT_EQ(Load("printed/TransformParameters.0.txt"), Load("named/TransformParameters.0.txt"));

  EXPECT_EQ(Elastix("-print fine-bspline").Output, Load(BuiltFile("share/presets/fine-bspline.txt")));
  const Outcome preset = Elastix(pair + "-p presets/fine-affine.txt -out preset");
  EXPECT_EQ(preset.Errors, "");
  EXPECT_TRUE(Mentions(preset.Output, { "'presets/fine-affine.txt' (built in)" }));
  EXPECT_TRUE(Mentions(Elastix("-print afine").Errors, { "affine", "fine-affine" }));
}

TEST_F(ElastixProgram, WritesThePyramidsAndEachIterationAsElastixDoes)
{
  Stage("rigid", R"((MaximumNumberOfIterations 2) (ResultImageFormat mha) (ResultImagePixelType float)
    (FixedImagePyramid FixedRecursiveImagePyramid) (Interpolator BSplineInterpolator) (BSplineInterpolationOrder 3)
    (WritePyramidImagesAfterEachResolution true false) (WriteResultImageAfterEachIteration false true))")
    .Write("all.txt");
  fs::create_directory("real");
  ASSERT_EQ(RunProgram(InstalledProgram("elastix"), pair + "-p all.txt -out real").Status, 0);
  ASSERT_EQ(Elastix(pair + "-p all.txt -out ours").Errors, "");
  Names names = NamesIn("ours");
  names.erase(".elastix-ocl-files");
  EXPECT_EQ(names, NamesIn("real"));
  for (const fs::path name : { "FixedImagePyramid0.0.R0.mha", "MovingImagePyramid0.0.R0.mha" })
  {
    const std::vector<double> ours = PixelsOf("ours" / name);
    const std::vector<double> real = PixelsOf("real" / name);
    EXPECT_TRUE(std::equal(ours.begin(),
                           ours.end(),
                           real.begin(),
                           real.end(),
                           [](double one, double other) { return std::abs(one - other) < 0.01; }))
      << name;
  }
  EXPECT_NE(PixelsOf("ours/result.0.R1.It0000000.mha"), PixelsOf("ours/result.0.R1.It0000001.mha"));

  ASSERT_EQ(Elastix(pair + "-p rigid.txt -out ours").Errors, "");
  EXPECT_FALSE(fs::exists("ours/FixedImagePyramid0.0.R0.mha"));
}

TEST_F(ElastixProgram, WritesEachOfItksFormatsAndStartsFromIt)
{
  Stage("rigid", "(MaximumNumberOfIterations 0) (WriteResultImage false)").Write("still.txt");
  for (const std::string extension : { "hdf5", "tfm" })
  {
    Stage("rigid",
          "(WriteResultImage false) (WriteITKCompositeTransform true) (OutputTransformParameterFileFormat \"\") "
          "(ITKTransformOutputFileNameExtension " +
            extension + ')')
      .Write("export.txt");
    ASSERT_EQ(Elastix(pair + "-p export.txt -p export.txt -out first").Errors, "");
    for (const std::string name : { "0.", "1-Composite." })
    {
      ASSERT_EQ(
        Elastix((pair + "-p still.txt -out second -t0 first/TransformParameters.").append(name).append(extension))
          .Errors,
        "");
      EXPECT_NEAR(Apply(*itk::OclTransformChain("second/TransformParameters.0.txt").GetAnyTransform(), {})[0], 3, 0.1);
    }
  }
  Stage("rigid", "(ITKTransformOutputFileNameExtension xfm)").Write("minc.txt");
  EXPECT_TRUE(Mentions(Elastix(pair + "-p minc.txt -out first").Errors, { "\"xfm\" is not supported", "mat" }));
}

TEST_F(ElastixProgram, AMatFileHoldsAChainWithADeformationAsAField)
{
  const std::string keys = "(NumberOfResolutions 1) (MaximumNumberOfIterations 5) (WriteResultImage false) "
                           "(WriteITKCompositeTransform true) (ITKTransformOutputFileNameExtension mat)";
  Stage("rigid", keys).Write("first.txt");
  Stage("bspline", keys).Write("second.txt");
  const Outcome outcome = Elastix(pair + "-p first.txt -p first.txt -p second.txt -out out");
  ASSERT_EQ(outcome.Status, 0) << outcome.Errors;
  EXPECT_TRUE(Mentions(outcome.Errors, { "2-Composite.mat is a displacement field" }));
  for (const std::string stem : { "out/TransformParameters.1", "out/TransformParameters.2" })
  {
    const auto stored = Apply(*itk::OclReadTransformFile(stem + "-Composite.mat"), { 4, -7 });
    const auto wanted = Apply(*itk::OclTransformChain(stem + ".txt").GetAnyTransform(), { 4, -7 });
    EXPECT_NEAR(stored[0], wanted[0], 1e-4);
    EXPECT_NEAR(stored[1], wanted[1], 1e-4);
  }
}

TEST_F(ElastixProgram, WarnsIfTheResultImageMixesLabels)
{
  std::vector<double> values = PixelsOf("moving.mha");
  const double        middle = *std::max_element(values.begin(), values.end()) / 2;
  std::transform(values.begin(), values.end(), values.begin(), [&](double value) { return value > middle ? 7 : 0; });
  io::AnyImage labels(io::ReadImage("moving.mha").GetGrid(), { ocl::ScalarType::UInt8 });
  labels.SetComponent(0, values.data());
  io::WriteImage(labels, "labels.mha", {});
  const auto errorsWith = [&](const std::string & keys) {
    Stage("rigid", "(MaximumNumberOfIterations 1) " + keys).Write("p.txt");
    return Elastix("-f labels.mha -m labels.mha -p p.txt -p p.txt -out out").Errors;
  };
  const std::string errors = errorsWith("");
  EXPECT_TRUE(Mentions(errors, { "warning: 'labels.mha' looks like labels", "-labels" }));
  EXPECT_EQ(errors.find("looks like"), errors.rfind("looks like"));
  for (const char * keys : { "(FinalBSplineInterpolationOrder 0)", "(WriteResultImage false)" })
  {
    EXPECT_EQ(errorsWith(keys).find("looks like"), std::string::npos) << keys;
  }
}

TEST_F(ElastixProgram, CountsThePointsOutsideTheirImage)
{
  Stage("rigid",
        "(Registration MultiMetricMultiResolutionRegistration) (MaximumNumberOfIterations 1) "
        "(Metric AdvancedMeanSquares CorrespondingPointsEuclideanDistanceMetric)")
    .Write("points.txt");
  Save("inside.txt", "point\n2\n-32 -30\n3 4\n");
  Save("ras.txt", "point\n2\n32 30\n-3 -4\n");
  const std::string start = pair + "-p points.txt -out out ";
  EXPECT_EQ(Elastix(start + "-fp inside.txt -mp inside.txt").Errors, "");
  EXPECT_TRUE(Mentions(Elastix(start + "-fp ras.txt -mp inside.txt").Errors,
                       { "1 of the 2 points of 'ras.txt' lies outside the fixed image", "the signs of x and y" }));
  EXPECT_TRUE(Mentions(Elastix(start + "-fp inside.txt -mp ras.txt").Errors, { "outside the moving image" }));
}

TEST_F(ElastixProgram, StartsFromAPlainMatrixInItsConvention)
{
  Stage("rigid", "(MaximumNumberOfIterations 0) (WriteResultImage false) (AutomaticTransformInitialization false)")
    .Write("still.txt");
  Save("shift.mat", "1 0 0 3\n0 1 0 2\n0 0 1 0\n0 0 0 1\n");
  Save("plane.txt", "1 0 3\n0 1 2\n0 0 1\n");
  Save("named.txt", "(Transform File)\n(TransformFileName plane.txt)\n");
  const std::string start = pair + "-p still.txt -out out -t0 ";
  for (const auto & [arguments, x, y] : { std::tuple("shift.mat -convention lps", 3, 2),
                                          std::tuple("shift.mat -convention niftyreg", -3, -2),
                                          std::tuple("shift.mat -convention fsl", 3, -2),
                                          std::tuple("plane.txt -convention greedy", -3, -2),
                                          std::tuple("named.txt -convention greedy", -3, -2) })
  {
    ASSERT_EQ(Elastix(start + arguments).Errors, "") << arguments;
    const auto moved = Apply(*itk::OclTransformChain("out/TransformParameters.0.txt").GetAnyTransform(), {});
    EXPECT_NEAR(moved[0], x, 1e-6) << arguments;
    EXPECT_NEAR(moved[1], y, 1e-6) << arguments;
  }
  for (const char * name : { "shift.mat", "plane.txt", "named.txt" })
  {
    EXPECT_TRUE(Mentions(Elastix(start + name).Errors, { "error: ", "give -convention greedy" }));
  }
  EXPECT_TRUE(
    Mentions(Elastix(pair + "-p still.txt -out out -convention ras").Errors, { "-convention has no effect" }));

  Save("pairs.csv", "fixed,moving,t0\nfixed.mha,moving.mha,shift.mat\n");
  const std::string batch = "-batch pairs.csv -p still.txt -out batch -convention ";
  EXPECT_TRUE(Mentions(Elastix(batch + "ras").Output, { "1 registered" }));
  EXPECT_TRUE(Mentions(Elastix(batch + "ras").Output, { "1 skipped" }));
  EXPECT_TRUE(Mentions(Elastix(batch + "lps").Output, { "1 registered" }));
}

TEST_F(ElastixProgram, ASliceUsedAsAPlaneHasTheDirectionThatTransformixGivesIt)
{
  const io::AnyGrid turned{ { 64, 1, -32, { 0, 1, 0 } }, { 60, 1, -30, { 0, 0, 1 } }, { 1, 1, 5, { 1, 0, 0 } } };
  for (const std::string name : { "fixed", "moving" })
  {
    io::AnyImage slice(turned, { ocl::ScalarType::Float32 });
    slice.SetComponent(0, PixelsOf(name + ".mha").data());
    io::WriteImage(slice, name + ".nrrd", {});
  }
  Stage("rigid", "(FixedImageDimension 2) (FinalBSplineInterpolationOrder 0) (Resampler DefaultResampler)")
    .Write("plane.txt");
  ASSERT_EQ(Elastix(pair + "-p plane.txt -out planes").Errors, "");
  const Outcome outcome = Elastix("-f fixed.nrrd -m moving.nrrd -labels moving.nrrd -p plane.txt -out out");
  EXPECT_TRUE(Mentions(outcome.Errors, { "'fixed.nrrd' is a volume of one slice", "'moving.nrrd' is a volume" }));
  EXPECT_EQ(std::count(outcome.Errors.begin(), outcome.Errors.end(), '\n'), 2);

  const std::string transform = "out/TransformParameters.0.txt";
  EXPECT_EQ(Load(transform), Load("planes/TransformParameters.0.txt"));
  ASSERT_EQ(RealTransformix(transform, "-in", "moving.nrrd").Status, 0);
  for (const Outcome & applied :
       { RunProgram(BuiltProgram("transformix-ocl"), "-in moving.nrrd -out applied -tp " + transform),
         Itkocl("resample moving.nrrd resampled.mha --reference fixed.nrrd --labels --transform " + transform) })
  {
    EXPECT_TRUE(Mentions(applied.Errors, { "warning: 'moving.nrrd' is a volume of one slice" }));
  }
  for (const char * name : { "out/result.0.mhd", "out/resultLabels.mhd", "applied/result.mhd", "resampled.mha" })
  {
    EXPECT_EQ(PixelsOf(name), PixelsOf("result.mhd")) << name;
  }
}

TEST_F(ElastixProgram, SeveralMetricsHaveTheColumnsOfElastix)
{
  Stage(
    "bspline",
    "(Registration MultiMetricMultiResolutionRegistration) (Metric AdvancedMeanSquares TransformBendingEnergyPenalty) "
    "(Resampler DefaultResampler) (NumberOfResolutions 1) (MaximumNumberOfIterations 2) (WriteResultImage false)")
    .Write("two.txt");
  fs::create_directory("real");
  ASSERT_EQ(Elastix(pair + "-p two.txt -out ours").Errors, "");
  ASSERT_EQ(RunProgram(InstalledProgram("elastix"), pair + "-p two.txt -threads 1 -out real").Status, 0);
  const std::string ours = Load("ours/IterationInfo.0.R0.txt");
  const std::string real = Load("real/IterationInfo.0.R0.txt");
  EXPECT_EQ(ours.substr(0, ours.find('\n')), real.substr(0, real.find('\n')));
  EXPECT_EQ(std::count(ours.begin(), ours.end(), '\t'), std::count(real.begin(), real.end(), '\t'));
}

TEST_F(ElastixProgram, AColourImageKeepsItsColours)
{
  const io::AnyImage  grey = io::ReadImage("moving.mha");
  std::vector<double> values = PixelsOf("moving.mha");
  io::AnyImage        colour(grey.GetGrid(), { ocl::ScalarType::Float32, 3, itk::IOPixelEnum::RGB });
  for (unsigned int channel = 0; channel < 3; ++channel)
  {
    colour.SetComponent(channel, values.data());
    std::transform(values.begin(), values.end(), values.begin(), [](double value) { return value / 2; });
  }
  io::WriteImage(colour, "colour.nrrd", {});
  EXPECT_TRUE(
    Mentions(Elastix("-f fixed.mha -m colour.nrrd -p rigid.txt -out out").Errors, { "warning: ", "colour.nrrd" }));
  const std::vector<double> red = PixelsOf("out/result.0.mhd", 0);
  const std::vector<double> blue = PixelsOf("out/result.0.mhd", 2);
  const std::size_t         middle = 30 * 64 + 32;
  EXPECT_NEAR(red[middle], PixelsOf("fixed.mha")[middle], 0.05 * red[middle]);
  EXPECT_FLOAT_EQ(blue[middle], red[middle] / 4);
}
} // namespace test::registration
