// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef test_apps_ProgramTest_h
#define test_apps_ProgramTest_h

#include "support/Resources.h"
#include "support/Settings.h"

#include <filesystem>
#include <map>
#include <string>

namespace itk::ocl::apps_test
{
using ::test::BuiltProgram;
using ::test::Mentions;

struct Outcome
{
  int         Status{};
  std::string Output;
  std::string Errors;
};

std::string
Load(const std::filesystem::path & file);

void
Save(const std::filesystem::path & file, const std::string & bytes);

/** Runs programs as a user does, in an empty current folder and with fall-back forbidden, except for wide pixels
 * on a device without double. */
class ProgramTest : public ::testing::Test
{
protected:
  void
  SetUp() override;
  void
  TearDown() override;

  /** `setup` is shell text that goes before the program's name: variables, or commands that end in ";". */
  Outcome
  RunProgram(const std::string & program, const std::string & arguments, const std::string & setup = "") const;

  Outcome
  Itkocl(const std::string & arguments, const std::string & setup = "") const
  {
    return RunProgram(BuiltProgram("itkocl"), arguments, setup);
  }

  /** Exit status 0, and nothing on stderr. */
  ::testing::AssertionResult
  Succeeds(const std::string & arguments, const std::string & setup = "") const;

  /** Expects the status, one line of error that holds `cause`, and no file made or changed. */
  void
  ExpectRefusal(const std::string & arguments,
                const std::string & cause,
                int                 status = 1,
                const std::string & setup = "") const;

  /** A `setup` under which the ICD loader finds no driver. */
  static constexpr const char * WithoutDrivers = "unset OCL_ICD_FILENAMES; OCL_ICD_VENDORS=\"$TMPDIR\"";

private:
  std::map<std::filesystem::path, std::string>
  Snapshot() const;

  std::filesystem::path m_Root;
  std::filesystem::path m_PreviousFolder;
};
} // namespace itk::ocl::apps_test

#endif
