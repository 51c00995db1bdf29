// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "support/Resources.h"
#include "support/Settings.h"
#include "support/Simulation.h"

#include "itkMacro.h"

#include <cstdlib>

namespace
{
class SettingsRestorer : public testing::EmptyTestEventListener
{
  void
  OnTestStart(const testing::TestInfo &) override
  {
    test::RestoreSettings();
  }
};

bool
IsChildOfDeathTest()
{
  // The flag's namespace depends on GoogleTest's version, and ITK 5.2 bundles an old one.
  using namespace testing;
  using namespace testing::internal;
  return !GTEST_FLAG(internal_run_death_test).empty();
}

std::string
NameOfDevice()
{
  const bool hasProfile = std::getenv("ITK_OCL_TEST_PROFILE") != nullptr;
  // Some profiles are meant to leave no usable device.
  const bool  hasNone = hasProfile && itk::OclRuntime::GetDevices().empty();
  std::string name = hasNone ? "none" : itk::OclRuntime::GetDevice().Name;
  if (hasProfile && !hasNone && !test::IsSimulated())
  {
    itkGenericExceptionMacro("ITK_OCL_TEST_PROFILE is set, but the device layer is not loaded. Name it in LD_PRELOAD.");
  }
  return name;
}
} // namespace

int
main(int argc, char ** argv)
{
  // GoogleTest starts the child of a death test by this name, and does not search the PATH for it.
  std::string program = test::LocateTestProgram(argv[0]);
  argv[0] = program.data();
  testing::InitGoogleTest(&argc, argv);
  const std::string error = test::ErrorOf([] {
    test::RestoreSettings();
    // The child of a death test may be meant to find no device.
    if (!IsChildOfDeathTest())
    {
      const std::string name = NameOfDevice();
      std::cout << "Device: " << name << '\n';
    }
  });
  if (!error.empty())
  {
    std::cerr << error << '\n';
    return EXIT_FAILURE;
  }
  testing::UnitTest::GetInstance()->listeners().Append(new SettingsRestorer);
  const int status = RUN_ALL_TESTS();
  // A filter that matches nothing must not pass.
  return testing::UnitTest::GetInstance()->test_to_run_count() == 0 ? EXIT_FAILURE : status;
}
