// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/Batch.h"

#include "support/Simulation.h"

namespace test::registration
{
namespace
{
class BatchOnTwoDevices : public Batch
{
protected:
  /** Registers the same pair into so many folders, on a PoCL that offers two devices. */
  Outcome
  RunCopies(int count, const std::string & setup) const
  {
    std::string table;
    for (int row = 0; row < count; ++row)
    {
      table += "fixed.mha,moving.mha," + std::to_string(row) + '\n';
    }
    return RunTable(table, "-jobs 1", "export POCL_DEVICES='pthread basic'; " + setup);
  }

  static void
  ExpectEqualResults(int count)
  {
    const std::vector<double> first = ParametersIn("out/0");
    for (int row = 1; row < count; ++row)
    {
      const std::vector<double> other = ParametersIn("out/" + std::to_string(row));
      ASSERT_EQ(other.size(), first.size());
      for (std::size_t parameter = 0; parameter < first.size(); ++parameter)
      {
        EXPECT_NEAR(other[parameter], first[parameter], 1e-3) << row;
      }
    }
  }
};

TEST_F(BatchOnTwoDevices, SpreadsOverThoseThatAreChosen)
{
  const Outcome both = RunCopies(4, "ITK_OCL_DEVICE=Portable");
  EXPECT_EQ(both.Errors, "");
  EXPECT_TRUE(Mentions(both.Output, { "s on device 0", "s on device 1", "4 registered" }));
  ExpectEqualResults(4);

  EXPECT_TRUE(Mentions(RunCopies(4, "ITK_OCL_DEVICE=0,1").Output, { "1 at a time, and on", "4 skipped" }));
  EXPECT_FALSE(Mentions(RunCopies(4, "ITK_OCL_DEVICE=pthread").Output, { "and on" }));
}

TEST_F(BatchOnTwoDevices, GoesOnWhenOneIsLost)
{
  const Outcome outcome = RunCopies(6, "ITK_OCL_TEST_LOST_DEVICE=100 " + UnderProfile("amd-rx570"));
  EXPECT_EQ(outcome.Status, 0) << outcome.Errors;
  EXPECT_TRUE(Mentions(outcome.Errors, { "warning: ", "failed, so another takes the pair", "CL_OUT_OF_RESOURCES" }));
  EXPECT_TRUE(Mentions(outcome.Output, { "6 registered, 0 skipped and 0 failed" }));
  ExpectEqualResults(6);
}

TEST_F(BatchOnTwoDevices, APairThatNoneCanDoFailsOnce)
{
  const Outcome outcome = RunCopies(5, "ITK_OCL_DEVICE=Portable ITK_OCL_MEMORY_LIMIT=100K");
  EXPECT_EQ(outcome.Status, 1);
  EXPECT_TRUE(Mentions(outcome.Output, { "0 registered, 0 skipped and 5 failed" }));
}
} // namespace
} // namespace test::registration
