// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "support/Simulation.h"

#include "support/NewProcess.h"
#include "support/Resources.h"

#include "itkOclRuntime.h"

#include <cstdlib>

namespace test
{
std::string
UnderProfile(const std::string & profile)
{
  return "env -u ITK_OCL_DEVICE ITK_OCL_TEST_PROFILE=" + profile + " LD_PRELOAD='" +
         BuiltFile("lib/libOclImagingDeviceLayer.so").string() + "' ";
}

bool
RunsUnder(const std::string & profile)
{
  if (const char * const current = std::getenv("ITK_OCL_TEST_PROFILE"); current && current == profile)
  {
    return true;
  }
  const testing::TestInfo & test = *testing::UnitTest::GetInstance()->current_test_info();
  const auto [status, output] =
    RunOwnTest(std::string(test.test_case_name()) + '.' + test.name(), UnderProfile(profile));
  EXPECT_EQ(status, 0) << "Under " << profile << ":\n" << output;
  return false;
}

bool
IsSimulated()
{
  return itk::OclRuntime::GetDevice().Name.find("(simulated)") != std::string::npos;
}
} // namespace test
