// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/Batch.h"

#include <numeric>

namespace test::registration
{
TEST_F(Batch, ARowWritesOnlyToAFolderOfItsOwnWithinOut)
{
  fs::create_directory("keep");
  fs::create_directory("out");
  fs::create_directory_symlink("../keep", "out/link");
  const std::string row = "fixed.mha,moving.mha,";
  const Outcome     outcome =
    RunTable(row + "../keep\n" + row + "a/../../keep/b\n" + row + fs::absolute("keep/c").string() + '\n' + row +
             "link/d\n" + row + "..\\out2\n" + row + "p/inner\n" + row + "p\n" + row + "x/../group/q\n" + row +
             fs::absolute("out/r").string());
  EXPECT_EQ(outcome.Status, 1);
  EXPECT_TRUE(Mentions(outcome.Errors, { "line 1", "outside 'out'", "within the folder of line 7", "5 of 9" }));
  EXPECT_EQ(NamesIn("keep"), Names{});
  EXPECT_EQ(NamesIn("out"), (Names{ "elastix.log", "group", "link", "p", "r" }));
  EXPECT_FALSE(fs::exists("out2"));

  // Released versions took one row's folder within another's.
  const auto inner = ResultsIn("out/p/inner");
  EXPECT_EQ(inner.at("TransformParameters.0.txt"), Load("out/p/TransformParameters.0.txt"));
  fs::remove("out/p/finished.txt");
  EXPECT_TRUE(Mentions(RunTable(row + "p/inner\n" + row + "p\n").Output, { "1 registered, 1 skipped" }));
  EXPECT_EQ(ResultsIn("out/p/inner"), inner);
}

TEST_F(Batch, ARowLeavesTheInputsOfOtherRows)
{
  const std::string table = "fixed.mha,moving.mha,a\nfixed.mha,out/a/result.0.mhd,b\n";
  EXPECT_EQ(RunTable(table, "-jobs 1").Errors, "");
  EXPECT_TRUE(Mentions(RunTable(table).Output, { "2 skipped" }));

  const auto before = ResultsIn("out/a");
  Stage("rigid", "(MaximumNumberOfIterations 3)").Write("rigid.txt");
  EXPECT_TRUE(Mentions(RunTable(table).Errors, { "line 1: ", "result.0.mhd", "an input of line 2" }));
  EXPECT_EQ(ResultsIn("out/a"), before);

  Stage("rigid", "(MaximumNumberOfIterations 3) (ResultImageFormat nii)").Write("rigid.txt");
  EXPECT_EQ(RunTable(table).Errors, "");
  EXPECT_EQ(Load("out/a/result.0.raw"), before.at("result.0.raw"));
}

TEST_F(Batch, ARowThatStartsWithANumberSignDoesNotVanish)
{
  fs::copy_file("moving.mha", "#A3.mha");
  const Outcome outcome =
    RunTable("#Study 7, final\nout,fixed,moving\n#A2,fixed.mha,moving.mha\n"
             "\"#A4\",fixed.mha,moving.mha\n# A5,fixed.mha,moving.mha\n#A6,lost.mha,lost.mha\n#later\n");
  EXPECT_TRUE(Mentions(outcome.Errors, { "line 3: the line starts with '#A2'", "line 6" }));
  EXPECT_EQ(std::count(outcome.Errors.begin(), outcome.Errors.end(), '\n'), 2);
  EXPECT_EQ(RunTable("#fixed,moving\n#moving.mha,fixed.mha\n#A3.mha,fixed.mha,p\n").Errors, "");
  EXPECT_EQ(NamesIn("out"), (Names{ "#A4", "elastix.log", "p" }));
}

TEST_F(Batch, ExtrasComeAndGoWithoutAnotherRegistration)
{
  io::AnyImage        labels(io::ReadImage("moving.mha").GetGrid(), { ocl::ScalarType::UInt32 });
  std::vector<double> values(labels.GetNumberOfPixels());
  std::iota(values.begin(), values.end(), 576073732);
  labels.SetComponent(0, values.data());
  io::WriteImage(labels, "labels.mha", {});

  const std::string plain = "fixed,moving,out\nfixed.mha,moving.mha,p\n";
  const std::string labelled = "fixed,moving,out,labels\nfixed.mha,moving.mha,p,labels.mha\n";
  ASSERT_EQ(RunTable(plain).Errors, "");
  const auto registered = fs::last_write_time("out/p/TransformParameters.0.txt");
  const auto expectSkipped = [&](const std::string & table, const std::string & flags, const std::string & ending) {
    const Outcome outcome = RunTable(table, flags);
    EXPECT_EQ(outcome.Errors, "");
    EXPECT_TRUE(Mentions(outcome.Output, { "which is finished" + ending + '\n', "0 registered, 1 skipped" })) << flags;
  };
  expectSkipped(plain, "-report r.png", ", but added 'r.png'");
  expectSkipped(plain, "", "");
  expectSkipped(labelled, "-report r.png -jac all", ", but added 'spatialJacobian.mhd', 'resultLabels.mhd'");
  expectSkipped(labelled, "-report r.png -jac all", "");
  fs::remove("out/p/r.png");
  expectSkipped(plain, "", "");
  fs::last_write_time("labels.mha", registered - std::chrono::hours(1));
  expectSkipped(labelled, "-report r.png", ", but added 'resultLabels.mhd', 'r.png'");
  EXPECT_EQ(fs::last_write_time("out/p/TransformParameters.0.txt"), registered);

  ASSERT_EQ(Elastix(pair + "-p rigid.txt -labels labels.mha -jac all -out alone").Errors, "");
  const std::size_t middle = 30 * 64 + 32;
  for (const fs::path folder : { "out/p", "alone" })
  {
    EXPECT_EQ(PixelsOf(folder / "resultLabels.mhd")[middle], values[middle + 3]);
    EXPECT_NEAR(PixelsOf(folder / "spatialJacobian.mhd")[middle], 1, 1e-6);
  }

  Stage("rigid", "(MaximumNumberOfIterations 3)").Write("rigid.txt");
  const Outcome groups = RunTable("fixed,moving,out,labels\nfixed.mha,moving.mha,p,control\n", "-m fixed.mha");
  EXPECT_EQ(groups.Status, 0);
  EXPECT_TRUE(Mentions(groups.Errors, { "'labels' is not used", "-m 'fixed.mha' is not used" }));
  EXPECT_FALSE(fs::exists("out/p/r.png") || fs::exists("out/p/resultLabels.raw") ||
               fs::exists("out/p/spatialJacobian.mhd"));
}

TEST_F(Batch, TheReportOfAReleasedRecordMayBeDroppedOrRenamed)
{
  const std::string table = "fixed.mha,moving.mha,p";
  ASSERT_EQ(RunTable(table, "-report r.png").Errors, "");
  // Both releases name the report above the results, and list it among them.
  std::string       record = Load("out/p/finished.txt");
  const std::string line = "-report 'r.png'\n";
  record.erase(record.find(line), line.size());
  record.replace(record.find("-report ''\n"), 11, line);
  Save("out/p/finished.txt", record);

  for (const char * flags : { "-report r.png", "" })
  {
    EXPECT_TRUE(Mentions(RunTable(table, flags).Output, { "which is finished\n" }));
    EXPECT_EQ(Load("out/p/finished.txt"), record);
  }
  EXPECT_TRUE(Mentions(RunTable(table, "-report s.png").Output, { "but added 's.png'" }));
  // The curves are drawn from 6 decimals.
  const std::vector<double> first = PixelsOf("out/p/r.png");
  const std::vector<double> second = PixelsOf("out/p/s.png");
  EXPECT_LT(std::inner_product(first.begin(), first.end(), second.begin(), 0, std::plus<>(), std::not_equal_to<>()),
            100);
}
} // namespace test::registration
