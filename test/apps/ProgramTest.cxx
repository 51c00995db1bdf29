// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "ProgramTest.h"

#include <sys/wait.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <utility>

namespace itk::ocl::apps_test
{
namespace fs = std::filesystem;

std::string
Load(const fs::path & file)
{
  std::string bytes(fs::file_size(file), '\0');
  std::ifstream(file, std::ios::binary).read(bytes.data(), bytes.size());
  return bytes;
}

void
Save(const fs::path & file, const std::string & bytes)
{
  std::ofstream(file, std::ios::binary) << bytes;
}

void
ProgramTest::SetUp()
{
  m_PreviousFolder = fs::current_path();
  std::string root = fs::absolute(fs::temp_directory_path() / "itkocl-test-XXXXXX");
  ASSERT_NE(mkdtemp(root.data()), nullptr);
  m_Root = root;
  fs::create_directories(m_Root / "files" / "temporary");
  fs::current_path(m_Root / "files");
}

void
ProgramTest::TearDown()
{
  fs::current_path(m_PreviousFolder);
  fs::remove_all(m_Root);
}

Outcome
ProgramTest::RunProgram(const std::string & program, const std::string & arguments, const std::string & setup) const
{
  const auto run = [&](const std::string & fallback) -> Outcome {
    const std::string command = "unset ITK_OCL_LOG; export ITK_OCL_FALLBACK=" + fallback +
                                " TMPDIR=\"$PWD/temporary\"; " + setup + " '" + program + "' " + arguments +
                                " >../output 2>../errors";
    const int status = std::system(command.c_str());
    return { WIFEXITED(status) ? WEXITSTATUS(status) : -1, Load(m_Root / "output"), Load(m_Root / "errors") };
  };
  Outcome outcome = run("forbid");
  if (::test::IsRightlyRefusedForDouble(outcome.Errors))
  {
    // The fall-back must then give the result. Any other warning stays.
    outcome = run("warn");
    std::istringstream lines(std::exchange(outcome.Errors, ""));
    for (std::string line; std::getline(lines, line);)
    {
      outcome.Errors += ::test::IsRightlyRefusedForDouble(line) ? "" : line + '\n';
    }
  }
  return outcome;
}

::testing::AssertionResult
ProgramTest::Succeeds(const std::string & arguments, const std::string & setup) const
{
  const Outcome outcome = Itkocl(arguments, setup);
  return ::testing::AssertionResult(outcome.Status == 0 && outcome.Errors.empty())
         << "itkocl " << arguments << ": status " << outcome.Status << ", " << outcome.Errors;
}

void
ProgramTest::ExpectRefusal(const std::string & arguments,
                           const std::string & cause,
                           int                 status,
                           const std::string & setup) const
{
  SCOPED_TRACE("itkocl " + arguments);
  const auto    before = Snapshot();
  const Outcome outcome = Itkocl(arguments, setup);
  EXPECT_EQ(outcome.Status, status);
  EXPECT_EQ(outcome.Errors.rfind("error: ", 0), 0U) << outcome.Errors;
  EXPECT_EQ(std::count(outcome.Errors.begin(), outcome.Errors.end(), '\n'), 1) << outcome.Errors;
  EXPECT_TRUE(Mentions(outcome.Errors, { cause }));
  EXPECT_TRUE(Snapshot() == before) << "files were made or changed";
}

std::map<fs::path, std::string>
ProgramTest::Snapshot() const
{
  std::map<fs::path, std::string> files;
  for (const auto & entry : fs::recursive_directory_iterator(m_Root / "files"))
  {
    files[entry.path()] = entry.is_regular_file() ? Load(entry.path()) : "";
  }
  return files;
}
} // namespace itk::ocl::apps_test
