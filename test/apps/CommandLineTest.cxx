// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "ProgramTest.h"
#include "StockItk.h"

namespace itk::ocl::apps_test
{
using CommandLine = ProgramTest;

TEST_F(CommandLine, ProgramsGetTheDeviceOfTheTests)
{
  const OclDeviceInfo device = OclRuntime::GetDevice();
  EXPECT_TRUE(Mentions(Itkocl("devices").Output, { "Chosen: " + std::to_string(device.Index) + ", " + device.Name }));
}

TEST_F(CommandLine, DevicesListsWhatItFindsAndWhatItChooses)
{
  const Outcome outcome = Itkocl("devices", "ITK_OCL_DEVICE=0");
  ASSERT_EQ(outcome.Status, 0) << outcome.Errors;
  ASSERT_EQ(outcome.Output.rfind("0: ", 0), 0U) << outcome.Output;
  const std::string name = outcome.Output.substr(3, outcome.Output.find('\n') - 3);
  EXPECT_TRUE(Mentions(outcome.Output, { "Chosen: 0, " + name + " (ITK_OCL_DEVICE=0)" }));
}

TEST_F(CommandLine, DevicesSaysWhatToInstallOrSet)
{
  ExpectRefusal("devices", "pocl-opencl-icd", 1, WithoutDrivers);
  ExpectRefusal("devices", "ITK_OCL_DEVICE", 1, "ITK_OCL_DEVICE=no-such-card");
}

TEST_F(CommandLine, WithoutADeviceItFallsBackUnlessThatIsForbidden)
{
  WriteNoise("in.mha", { 9, 8, 7 });
  ExpectRefusal("smooth in.mha out.mha --sigma 2", "pocl-opencl-icd", 1, WithoutDrivers);
  ExpectRefusal("pyramid in.mha out --levels 2", "pocl-opencl-icd", 1, WithoutDrivers);

  const Outcome outcome =
    Itkocl("smooth in.mha out.mha --sigma 2", WithoutDrivers + std::string(" ITK_OCL_FALLBACK=warn"));
  ASSERT_EQ(outcome.Status, 0) << outcome.Errors;
  EXPECT_TRUE(Mentions(outcome.Errors, { "pocl-opencl-icd" }));
  EXPECT_EQ(outcome.Errors.find('\n'), outcome.Errors.size() - 1) << outcome.Errors;
  EXPECT_TRUE(Match(ReadWithItk("out.mha"), SmoothWithItk("in.mha", { 2, 2, 2 }), 1e-5 * NoiseRange));
}

TEST_F(CommandLine, HelpNamesEverySubcommand)
{
  const Outcome outcome = Itkocl("--help");
  EXPECT_EQ(outcome.Status, 0);
  for (const char * subcommand : { "devices", "smooth", "pyramid", "resample" })
  {
    EXPECT_TRUE(Mentions(outcome.Output, { subcommand }));
  }
}

TEST_F(CommandLine, AMistakeIsNamedAndGivesStatus2)
{
  WriteNoise("in.mha", { 9, 8 });
  for (const auto & [arguments, cause] :
       std::map<std::string, std::string>{ { "", "subcommand" },
                                           { "smoth in.mha out.mha", "smoth" },
                                           { "smooth in.mha out.mha", "--sigma" },
                                           { "smooth in.mha out.mha --sigma wide", "--sigma" },
                                           { "smooth in.mha out.mha --sigma=-1", "0 or more" },
                                           { "smooth in.mha out.mha --sigma nan", "0 or more" },
                                           { "smooth in.mha out.mha --sigma 1 --pixel-type bool", "uint8" },
                                           { "pyramid in.mha out --levels 0", "--levels" },
                                           { "pyramid in.mha out --levels 2 --kind fancy", "generic" },
                                           { "pyramid in.mha out --levels 2 --format a/b", "--format" } })
  {
    ExpectRefusal(arguments, cause, 2);
  }
}
} // namespace itk::ocl::apps_test
