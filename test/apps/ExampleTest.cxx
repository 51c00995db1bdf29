// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "ProgramTest.h"
#include "StockItk.h"

namespace itk::ocl::apps_test
{
using Example = ProgramTest;

TEST_F(Example, ReportsAgreementAndDrawsTheLevels)
{
  WriteNoise("in.mha", { 32, 24, 16 });
  const Outcome outcome = RunProgram(BuiltProgram("BrainPyramid"), "in.mha levels.png");
  ASSERT_EQ(outcome.Status, 0) << outcome.Errors;
  for (const char * line : { "Device: ", "OclImaging: ", "Stock ITK: ", " levels.png\n" })
  {
    EXPECT_TRUE(Mentions(outcome.Output, { line }));
  }
  const std::string label = "Largest difference: ";
  ASSERT_TRUE(Mentions(outcome.Output, { label }));
  EXPECT_LE(std::stod(outcome.Output.substr(outcome.Output.find(label) + label.size())), 1e-5 * NoiseRange);

  // The bottom row of the last tile is the first row of the finest level's middle slice.
  const Contents picture = ReadWithItk("levels.png");
  const Contents finest = PyramidWithItk("in.mha", "standard", 4).back();
  ASSERT_EQ(picture.Size, (std::vector<std::size_t>{ 4 * 32, 24, 1, 1 }));
  for (std::size_t x = 0; x < 32; ++x)
  {
    EXPECT_NEAR(picture.Values[(24 * 4 - 1) * 32 + x], finest.Values[8 * 24 * 32 + x], 1.01);
  }
}
} // namespace itk::ocl::apps_test
