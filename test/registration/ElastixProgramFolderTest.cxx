// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/ElastixProgram.h"

#include "io/FolderLock.h"

namespace test::registration
{
namespace
{
Coordinates
MoveBy(const fs::path & file)
{
  return Apply(*itk::OclTransformChain(file).GetAnyTransform(), { 5, -7 });
}
} // namespace

TEST_F(ElastixProgram, AFolderCanBeMovedWithWhatItStartsFrom)
{
  Stage("bspline", "(FinalGridSpacingInVoxels 20) (MaximumNumberOfIterations 10) (WriteITKCompositeTransform true)")
    .Write("bspline.txt");
  ASSERT_EQ(Elastix(pair + "-p rigid.txt -p bspline.txt -def all -out start").Errors, "");
  ASSERT_EQ(
    RunProgram(BuiltProgram("transformix-ocl"), "-tp start/TransformParameters.1.txt -export t.tfm -out start").Errors,
    "");
  Save("start/field.txt",
       "(Transform DeformationFieldTransform) (DeformationFieldFileName deformationField.mhd) "
       "(DeformationFieldInterpolationOrder 1)");
  Save("start/file.toml", "Transform = 'File'\nTransformFileName = 't.tfm'");
  const Coordinates expected = MoveBy("start/TransformParameters.1.txt");
  Save("from.txt", "point 1 5 -7");
  Save("to.txt", "point 1 " + std::to_string(expected[0]) + ' ' + std::to_string(expected[1]));

  Stage("rigid", "(MaximumNumberOfIterations 0) (WriteResultImage false)").Write("still.txt");
  for (const std::string initial :
       { "TransformParameters.1.txt", "TransformParameters.1-Composite.h5", "t.tfm", "field.txt", "file.toml" })
  {
    ASSERT_EQ(Elastix(pair + "-p still.txt -p still.txt -out out -t0 start/" + initial).Errors, "") << initial;
    fs::rename("start", "away");
    fs::rename("out", "moved");
    EXPECT_LT(MeanMiss("moved/TransformParameters.1.txt", "from.txt", "to.txt", 2), 1e-5) << initial;
    const Outcome ours = RunProgram(BuiltProgram("transformix-ocl"),
                                    "-tp ../moved/TransformParameters.1.txt -def ../from.txt -out ..",
                                    "env -C away");
    EXPECT_EQ(ours.Errors, "");
    EXPECT_TRUE(Mentions(Load("outputpoints.txt"), { "OutputPoint = [ " + std::to_string(expected[0]).substr(0, 6) }));
    fs::rename("away", "start");
    fs::remove_all("moved");
  }
}

TEST_F(ElastixProgram, AbsolutePathsLetOldTransformixRunAnywhere)
{
  const std::string absolute = "ITK_OCL_ABSOLUTE_PATHS=1";
  ASSERT_EQ(Elastix(pair + "-p rigid.txt -def all -out start").Errors, "");
  Stage("rigid", "(MaximumNumberOfIterations 0)").Write("still.txt");
  ASSERT_EQ(Elastix(pair + "-p still.txt -p still.txt -t0 start/TransformParameters.0.txt -out out", absolute).Errors,
            "");
  const Coordinates expected = MoveBy("start/TransformParameters.0.txt");
  fs::remove_all("start");

  Save("from.txt", "point 1 5 -7");
  const std::string flags = "-out . -def from.txt -tp ";
  const std::string point = "OutputPoint = [ " + std::to_string(expected[0]).substr(0, 5);
  ASSERT_EQ(RunProgram(InstalledProgram("transformix"), flags + "out/TransformParameters.1.txt").Status, 0);
  EXPECT_TRUE(Mentions(Load("outputpoints.txt"), { point }));
  fs::remove("outputpoints.txt");
  fs::rename("out", "moved");
  ASSERT_EQ(RunProgram(BuiltProgram("transformix-ocl"), flags + "moved/TransformParameters.1.txt").Status, 0);
  EXPECT_TRUE(Mentions(Load("outputpoints.txt"), { point }));

  const Outcome refused = Elastix(pair + "-p still.txt -p still.txt -out 'a\"b'", absolute);
  EXPECT_TRUE(Mentions(refused.Errors, { "cannot hold a quotation mark" }));
  EXPECT_EQ(refused.Output.find("Resolution"), std::string::npos);
}

TEST_F(ElastixProgram, ARerunLeavesOnlyItsOwnFilesAndTheUsers)
{
  Stage("rigid",
        "(ResultImageName warped) (ResultImageFormat nhdr) (WriteITKCompositeTransform true) "
        "(OutputTransformParameterFileFormat TOML) (WriteTransformParametersEachResolution true)")
    .Write("other.txt");
  ASSERT_EQ(Elastix(pair + "-p rigid.txt -out fresh").Errors, "");
  ASSERT_EQ(
    Elastix(
      pair +
      "-p other.txt -p rigid.txt -p other.txt -t0 fresh/TransformParameters.0.txt -report 'a\nb.png' -jac all -out out")
      .Errors,
    "");
  EXPECT_TRUE(fs::exists("out/TransformParameters.2.toml"));

  Names kept = NamesIn("fresh");
  for (const char * name : { "notes.txt",
                             "result.1.png",
                             "TransformParameters.1.labels.txt",
                             "TransformParameters.3.txt",
                             "InitialTransform.1.txt" })
  {
    fs::copy("fresh/TransformParameters.0.txt", "out" / fs::path(*kept.insert(name).first));
  }
  kept.insert({ "result.1.mhd", "result.1.raw" });
  ASSERT_EQ(Elastix("-f fixed.mha -m out/result.1.mhd -p rigid.txt -out out").Errors, "");
  EXPECT_EQ(NamesIn("out"), kept);

  ASSERT_EQ(Elastix(pair + "-p rigid.txt -t0 out/TransformParameters.3.txt -out out").Errors, "");
  EXPECT_EQ(Load("out/InitialTransform.1.txt"), Load("out/notes.txt"));
  EXPECT_NEAR(MoveBy("out/TransformParameters.0.txt")[0], 8, 0.1);
}

TEST_F(ElastixProgram, ARerunRemovesTheStagesOfRealElastix)
{
  Stage("rigid", "(Resampler DefaultResampler) (MaximumNumberOfIterations 2) (ResultImageFormat nii.gz)")
    .Write("real.txt");
  fs::create_directory("out");
  ASSERT_EQ(RunProgram(InstalledProgram("elastix"), pair + "-p real.txt -p real.txt -threads 1 -out out").Status, 0);
  ASSERT_EQ(Elastix(pair + "-p rigid.txt -out out").Errors, "");
  ASSERT_EQ(Elastix(pair + "-p rigid.txt -out fresh").Errors, "");
  EXPECT_EQ(NamesIn("out"), NamesIn("fresh"));
}

TEST_F(ElastixProgram, ARunThatStopsInALaterStageChangesOnlyTheLog)
{
  ASSERT_EQ(Elastix("-f moving.mha -m fixed.mha -p rigid.txt -p rigid.txt -out out").Errors, "");
  const auto before = ResultsIn("out");
  Stage("rigid", "(Optimizer StandardGradientDescent) (SP_a 1e9)").Write("wild.txt");
  EXPECT_EQ(Elastix(pair + "-p rigid.txt -p wild.txt -out out").Status, 1);
  EXPECT_TRUE(Mentions(Load("out/elastix.log"), { "error: ", "SP_a" }));
  EXPECT_EQ(ResultsIn("out"), before);

  Stage("rigid", "(MaximumNumberOfIterations 1e9)").Write("endless.txt");
  Elastix(pair + "-p rigid.txt -p endless.txt -out out >/dev/null & for _ in $(seq 600); do grep -q 'file 1: .endless' "
                 "out/elastix.log && break; sleep 0.1; done; kill $!; wait");
  EXPECT_TRUE(Mentions(Load("out/elastix.log"), { "file 1: 'endless" }));
  EXPECT_EQ(ResultsIn("out"), before);
}

TEST_F(ElastixProgram, AFolderInUseIsLeftAlone)
{
  const io::FolderLock lock("out/p");
  Save("out/p/elastix.log", "of the other run");
  Save("pairs.csv", "fixed.mha,moving.mha,p");
  for (const std::string & arguments :
       { pair + "-out out/p", { "-batch pairs.csv -out out/p" }, { "-batch pairs.csv -out out" } })
  {
    const Outcome outcome = Elastix(arguments + " -p rigid.txt");
    EXPECT_EQ(outcome.Status, 1);
    EXPECT_TRUE(Mentions(outcome.Errors, { "another run", "out/p" }));
    EXPECT_EQ(Load("out/p/elastix.log"), "of the other run");
  }
}

TEST_F(ElastixProgram, NoFolderNameReachesATransformFile)
{
  Stage("rigid", "(OutputTransformParameterFileFormat TOML) (WriteResultImage false)").Write("toml.txt");
  const std::string odd = "caf\xE9 \"(a)\\ =\n";
  ASSERT_EQ(Elastix(pair + "-p toml.txt -p toml.txt -out '" + odd + "//1'").Errors, "");
  const Outcome outcome =
    Elastix(pair + "-p toml.txt -out '" + odd + "/2' -t0 '" + odd + "/1/TransformParameters.1.toml'");
  EXPECT_EQ(outcome.Errors, "");
  EXPECT_EQ(outcome.Output.find("=\n"), std::string::npos);
  EXPECT_NEAR(MoveBy(odd + "/2/TransformParameters.0.toml")[0], 8, 0.1);
}

TEST_F(ElastixProgram, AChainPastTheLimitIsRefusedAtOnce)
{
  for (int stage = 0; stage < 1000; ++stage)
  {
    Save(std::to_string(stage) + ".txt",
         "(Transform TranslationTransform) (TransformParameters 0 0) (InitialTransformParameterFileName " +
           (stage == 0 ? "NoInitialTransform)" : std::to_string(stage - 1) + ".txt)"));
  }
  EXPECT_TRUE(Mentions(Elastix("-f absent.mha -m absent.mha -p rigid -t0 999.txt -out out").Errors,
                       { "'999.txt' has 1000 stages", "limit" }));
  EXPECT_FALSE(fs::exists("out"));
}

TEST_F(ElastixProgram, TooManyBSplinesBeforeAStageAreRefusedAtOnce)
{
  std::string flags = "-f fixed.mha -m moving.mha -out out -p rigid";
  for (int stage = 0; stage < 65; ++stage)
  {
    flags += " -p bspline";
  }
  EXPECT_TRUE(Mentions(Elastix(flags + " -p rigid.txt").Errors, { "'rigid.txt'", "65 B-splines", "the limit is 64" }));
  EXPECT_FALSE(fs::exists("out"));
}
} // namespace test::registration
