// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/Batch.h"

#include <sstream>

namespace test::registration
{
TEST_F(Batch, EachPairGetsTheResultOfARunOfItsOwn)
{
  ASSERT_EQ(Elastix(pair + "-p rigid.txt -out forth").Errors, "");
  ASSERT_EQ(Elastix("-f moving.mha -m fixed.mha -p rigid.txt -out back").Errors, "");
  const Outcome outcome =
    RunTable("fixed.mha,moving.mha\nmoving.mha,fixed.mha\nfixed.mha,moving.mha,again\n", "-jobs 3");
  EXPECT_EQ(outcome.Status, 0);
  EXPECT_EQ(outcome.Errors, "");
  EXPECT_TRUE(Mentions(outcome.Output, { "3 at a time", "3 registered, 0 skipped and 0 failed" }));
  EXPECT_EQ(NamesIn("out"), (Names{ "again", "elastix.log", "fixed-to-moving", "moving-to-fixed" }));
  for (const auto & [folder, alone] :
       { std::pair("out/moving-to-fixed", "forth"), { "out/again", "forth" }, { "out/fixed-to-moving", "back" } })
  {
    EXPECT_EQ(ParametersIn(folder), ParametersIn(alone));
    EXPECT_EQ(Load(fs::path(folder) / "result.0.raw"), Load(fs::path(alone) / "result.0.raw"));
  }
  EXPECT_NE(ParametersIn("forth"), ParametersIn("back"));
}

TEST_F(Batch, BadPairsStopNoOthersAndARerunDoesOnlyThem)
{
  const std::string image = Load("moving.mha");
  Save("cut.mha", image.substr(0, image.size() / 2));
  Save("noise.dcm", std::string(128, '\0') + "DICM" + std::string(400, '\xfe'));
  const std::string table = "fixed,moving\nfixed.mha,absent.mha\nfixed.mha,cut.mha\nfixed.mha,noise.dcm\nfixed.mha\n"
                            "fixed.mha,moving.mha\n";
  const Outcome     first = RunTable(table);
  EXPECT_EQ(first.Status, 1);
  EXPECT_TRUE(Mentions(first.Errors, { "line 2", "absent.mha", "line 3", "line 4", "line 5", "4 of 5 pairs failed" }));
  EXPECT_TRUE(Mentions(first.Output, { "1 registered, 0 skipped and 4 failed" }));

  Save("absent.mha", image);
  Save("cut.mha", image);
  EXPECT_TRUE(Mentions(RunTable(table).Output, { "2 registered, 1 skipped and 2 failed" }));
  EXPECT_EQ(ParametersIn("out/cut-to-fixed"), ParametersIn("out/moving-to-fixed"));
}

TEST_F(Batch, APairIsFinishedOnlyWhileItsInputsAndResultsStand)
{
  const auto expectRedone = [this](const char * why) {
    EXPECT_TRUE(Mentions(RunTable("fixed.mha moving.mha p").Output, { "1 registered, 0 skipped" })) << why;
    EXPECT_TRUE(Mentions(RunTable("fixed.mha moving.mha p").Output, { "0 registered, 1 skipped" })) << why;
  };
  expectRedone("a first run");
  fs::remove("out/p/result.0.raw");
  expectRedone("a lost result");
  Save("out/p/result.0.raw", "");
  expectRedone("an emptied result");
  fs::last_write_time("moving.mha", fs::last_write_time("moving.mha") - std::chrono::hours(1));
  expectRedone("another image");
  Stage("rigid", "(MaximumNumberOfIterations 7)").Write("rigid.txt");
  expectRedone("other parameters");

  Save("rigid.txt", "// Saved again\n" + Load("rigid.txt"));
  fs::rename("moving.mha", "away.mha");
  EXPECT_EQ(RunTable("fixed.mha moving.mha p").Status, 1);
  fs::rename("away.mha", "moving.mha");
  EXPECT_TRUE(Mentions(RunTable("fixed.mha moving.mha p").Output, { "1 skipped" }));

  EXPECT_EQ(RunTable("fixed.mha moving.mha p", "-p rigid.txt").Errors, "");
  EXPECT_TRUE(fs::exists("out/p/TransformParameters.1.txt"));
  expectRedone("fewer stages");
  EXPECT_FALSE(fs::exists("out/p/TransformParameters.1.txt"));
}

TEST_F(Batch, ResumesWhatVersion010Finished)
{
  // As that version wrote it with GCC's library, with @ for the folder.
  std::string finished = R"(-f '@/fixed.mha'
  '@/fixed.mha', 5901 bytes, time -4737664000000000000
-m '@/a, b.mha'
  '@/a, b.mha', 5901 bytes, time -4737664000000000000
-p
(Registration "MultiResolutionRegistration")
(FixedImagePyramid "FixedSmoothingImagePyramid")
(MovingImagePyramid "MovingSmoothingImagePyramid")
(Metric "AdvancedMattesMutualInformation")
(NumberOfHistogramBins 32)
(Optimizer "AdaptiveStochasticGradientDescent")
(MaximumNumberOfIterations 500)
(MaximumNumberOfSamplingAttempts 8)
(ImageSampler "RandomCoordinate")
(NumberOfSpatialSamples 2048)
(NewSamplesEveryIteration "true")
(Interpolator "LinearInterpolator")
(ErodeMask "false")
(ResampleInterpolator "FinalBSplineInterpolator")
(FinalBSplineInterpolationOrder 3)
(ResultImagePixelType "float")
(Transform "TranslationTransform")
(NumberOfResolutions 4)
(AutomaticTransformInitialization "true")
(AutomaticScalesEstimation "true")
-p
(Transform "TranslationTransform")
(Metric "AdvancedMeanSquares")
(Optimizer "StandardGradientDescent")
(ImageSampler "Full")
(NumberOfResolutions 1)
(MaximumNumberOfIterations 5)
(SP_a 1e-04)
(WriteIterationInfo "false")
-report ''
Results:
24827 IterationInfo.0.R0.txt
772 TransformParameters.0.txt
24310 IterationInfo.0.R1.txt
24294 IterationInfo.0.R3.txt
24302 IterationInfo.0.R2.txt
282 result.0.mhd
5760 result.0.raw
2880 result.1.raw
282 result.1.mhd
846 TransformParameters.1.txt
)";
  for (std::size_t at = 0; (at = finished.rfind("'@/")) != std::string::npos;)
  {
    finished.replace(at + 1, 1, fs::current_path());
  }
  const fs::path folder = "out/a, b-to-fixed";
  fs::create_directories(folder);
  Save(folder / "finished.txt", finished);
  // A finished pair's files are not opened, so only their sizes and times matter.
  std::istringstream results(finished.substr(finished.find("Results:\n") + 9));
  std::string        name;
  for (std::size_t size = 0; results >> size >> name;)
  {
    Save(folder / name, std::string(size, ' '));
  }
  for (const char * image : { "fixed.mha", "a, b.mha" })
  {
    Save(image, std::string(5901, ' '));
    fs::last_write_time(image, fs::file_time_type(fs::file_time_type::duration(-4737664000000000000)));
  }
  Save("pairs.csv", "Study 7;;\r\nFixed Image;Moving Image;out\r\nfixed.mha;\"a, b.mha\";\r\n");
  Save("p.toml", R"(Transform = "TranslationTransform"
Metric = "AdvancedMeanSquares"
Optimizer = "StandardGradientDescent"
ImageSampler = "Full"
NumberOfResolutions = 1
MaximumNumberOfIterations = 5
SP_a = 0.0001
WriteIterationInfo = false
)");

  const Outcome outcome = Elastix("-batch pairs.csv -p translation -p p.toml -out out");
  EXPECT_EQ(outcome.Errors, "");
  EXPECT_TRUE(Mentions(outcome.Output, { "0 registered, 1 skipped and 0 failed" }));
  EXPECT_EQ(Load(folder / "finished.txt"), finished);
}

TEST_F(Batch, PairsReadAndWriteItkTransformsAtOnce)
{
  const std::string exports = "(WriteITKCompositeTransform true) (WriteResultImage false)";
  Stage("rigid", exports).Write("rigid.txt");
  ASSERT_EQ(Elastix(pair + "-p rigid.txt -out first").Errors, "");
  Save("start.txt", "(Transform File) (TransformFileName \"first/TransformParameters.0-Composite.h5\")");
  Stage("rigid", exports + "(MaximumNumberOfIterations 0)").Write("rigid.txt");

  ASSERT_EQ(RunTable("moving.mha,a\nmoving.mha,b\nmoving.mha,c\n", "-f fixed.mha -t0 start.txt -jobs 3").Errors, "");
  for (const fs::path folder : { "out/a", "out/b", "out/c" })
  {
    EXPECT_NEAR(Apply(*itk::OclReadTransformFile(folder / "TransformParameters.0-Composite.h5"), {})[0], 3, 0.1);
  }
}

TEST_F(Batch, TablesAsPeopleSaveThem)
{
  fs::copy_file("moving.mha", "a, b.mha");
  ASSERT_EQ(RunTable("fixed.mha,\"a, b.mha\",p\n").Errors, "");
  for (const char * table : { "\uFEFFfixed,moving,out\r\nfixed.mha,\"a, b.mha\",p\r\n",
                              "Study 7;;\n;;\nOutput;Moving Image;Fixed Image\np;a, b.mha;fixed.mha\n;;\n",
                              "#,m,f,out\n#1,\"a, b.mha\",fixed.mha,p\n",
                              "moving_path,fixed_path,out_dir\n\"a, b.mha\",fixed.mha,p\n",
                              "# A comment\n-f\t-m\t-out\nfixed.mha \t a, b.mha\tp",
                              "fixed.mha   \"a, b.mha\"  p\n\n" })
  {
    const Outcome outcome = RunTable(table);
    EXPECT_EQ(outcome.Errors, "") << table;
    EXPECT_TRUE(Mentions(outcome.Output, { "0 registered, 1 skipped and 0 failed" })) << table;
  }
  EXPECT_TRUE(Mentions(RunTable("fixed,moving,age\nfixed.mha,moving.mha,61\n").Errors, { "'age' is not used" }));
  EXPECT_TRUE(Mentions(RunTable("moving.mha,fixed.mha\nfixed,moving\nfixed.mha,moving.mha\n").Errors,
                       { "line 1", "above the header" }));
}

TEST_F(Batch, OneFixedImageAndSubjectsWithOneFileName)
{
  for (const char * subject : { "cohort/s1", "cohort/s2" })
  {
    fs::create_directories(subject);
    fs::copy_file("moving.mha", fs::path(subject) / "t1.mha");
  }
  Save("cohort/list.txt", "s1/t1.mha\ns2\\t1.mha\n");
  EXPECT_EQ(Elastix("-batch cohort/list.txt -f fixed.mha -p rigid.txt -out out").Errors, "");
  EXPECT_EQ(NamesIn("out"), (Names{ "elastix.log", "s1_t1-to-fixed", "s2_t1-to-fixed" }));

  Save("cohort/list.txt", "s1/t1.mha\ns2/t1.mha\n../moving.mha\n");
  EXPECT_TRUE(Mentions(Elastix("-batch cohort/list.txt -f fixed.mha -p rigid.txt -out out").Output,
                       { "1 registered, 2 skipped" }));

  fs::copy_file("moving.mha", "Doe, J 2.mha");
  EXPECT_EQ(RunTable("Doe, J 2.mha\n", "-f fixed.mha").Errors, "");
  EXPECT_TRUE(fs::exists("out/Doe, J 2-to-fixed/finished.txt"));
}

TEST_F(Batch, TablesThatCannotBeTrustedAreRefused)
{
  for (const auto & [table, cause] :
       { std::pair("fixed,moving\n", "lists no pair"),
         { "fixed.mha,moving.mha,p\nmoving.mha,fixed.mha,p/\n", "also the folder of line 1" },
         { "source,target\nmoving.mha,fixed.mha\n", "no known column" },
         { "fixed,moving,Moving image\na,b,c\n", "two columns stand for -m" },
         { "fixed.mha,\"moving.mha\n", "quotation mark is not closed" } })
  {
    const Outcome outcome = RunTable(table);
    EXPECT_EQ(outcome.Status, 1) << table;
    EXPECT_TRUE(Mentions(outcome.Errors, { "pairs.csv", cause }));
    EXPECT_FALSE(fs::exists("out"));
  }
  EXPECT_EQ(RunTable("fixed.mha,moving.mha", "-jobs 0").Status, 2);
}

TEST_F(Batch, AMaskIsNotTakenForAFolder)
{
  const Outcome outcome = RunTable("fixed.mha,moving.mha,fixed.mha\n");
  EXPECT_EQ(outcome.Status, 1);
  EXPECT_TRUE(Mentions(outcome.Errors, { "'fixed.mha' is a file", "fixed mask" }));
}

TEST_F(Batch, APairTooLargeForItsShareRunsAlone)
{
  std::string table;
  for (char name = 'a'; name < 'i'; ++name)
  {
    table += std::string("fixed.mha,moving.mha,") + name + '\n';
  }
  ASSERT_EQ(Elastix(pair + "-p rigid.txt -out small", "ITK_OCL_MEMORY_LIMIT=128K").Status, 1);
  const Outcome outcome = RunTable(table, "-jobs 8", "ITK_OCL_MEMORY_LIMIT=1M");
  EXPECT_EQ(outcome.Errors, "");
  EXPECT_TRUE(Mentions(outcome.Output, { "8 registered" }));
}
} // namespace test::registration
