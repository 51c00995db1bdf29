// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "support/Settings.h"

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
} // namespace

int
main(int argc, char ** argv)
{
  testing::InitGoogleTest(&argc, argv);
  const std::string error = test::ErrorOf([] {
    test::RestoreSettings();
    // The child of a death test may be meant to find no device.
    if (!IsChildOfDeathTest())
    {
      const std::string name = itk::OclRuntime::GetDevice().Name;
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
