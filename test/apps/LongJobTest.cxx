// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "ProgramTest.h"
#include "RunningProgram.h"

#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <set>
#include <sstream>

namespace itk::ocl::apps_test
{
namespace
{
using Stderr = RunningProgram::Stderr;

/** Larger than the samples with which formats are tried. */
constexpr std::size_t realOutputBytes = 1 << 16;

class LongJob : public ProgramTest
{
protected:
  void
  SetUp() override
  {
    ProgramTest::SetUp();
    WriteSparseImage("in.mha", 256, 256, 192);
  }

  static std::string
  CopyTo(const std::string & output)
  {
    return "'" + BuiltProgram("itkocl") + "' smooth in.mha " + output + " --sigma 0 --host-memory 4M";
  }

  static std::set<std::string>
  ListFiles()
  {
    std::set<std::string> names;
    for (const auto & entry : std::filesystem::directory_iterator("."))
    {
      names.insert(entry.path().filename());
    }
    return names;
  }
};

TEST_F(LongJob, ASignalLeavesTheOlderFileAndNothingElse)
{
  Save("out.mha", "older");
  const auto before = ListFiles();
  for (const int signal : { SIGINT, SIGTERM, SIGHUP })
  {
    SCOPED_TRACE(signal);
    RunningProgram program(CopyTo("out.mha"));
    ASSERT_TRUE(program.SuspendOnceItHasWritten(realOutputBytes));
    signal == SIGINT ? program.SignalGroup(signal) : program.Signal(signal);
    program.Signal(SIGCONT);
    const auto end = program.Wait();
    EXPECT_TRUE(WIFSIGNALED(end.WaitStatus) && WTERMSIG(end.WaitStatus) == signal) << end.WaitStatus;
    EXPECT_EQ(end.Errors, "");
    EXPECT_EQ(ListFiles(), before);
    EXPECT_TRUE(Load("out.mha") == "older");
  }
}

TEST_F(LongJob, ASignalEndsTheWritingOfAWholeFile)
{
  const auto     before = ListFiles();
  RunningProgram program("'" + BuiltProgram("itkocl") + "' resample in.mha new/out.nii.gz --size 400");
  ASSERT_TRUE(program.SuspendOnceItHasWritten(realOutputBytes));
  program.Signal(SIGTERM);
  program.Signal(SIGCONT);
  const auto end = program.Wait();
  EXPECT_TRUE(WIFSIGNALED(end.WaitStatus) && WTERMSIG(end.WaitStatus) == SIGTERM) << end.WaitStatus;
  EXPECT_EQ(ListFiles(), before);
}

TEST_F(LongJob, AnIgnoredSignalStaysIgnored)
{
  RunningProgram program(CopyTo("out.mha"), Stderr::Pipe, "trap '' HUP;");
  ASSERT_TRUE(program.SuspendOnceItHasWritten(realOutputBytes));
  program.Signal(SIGHUP);
  program.Signal(SIGCONT);
  EXPECT_EQ(program.Wait().WaitStatus, 0);
  EXPECT_EQ(ListFiles().count("out.mha"), 1U);
}

TEST_F(LongJob, ShowsProgressOnlyOnATerminalAndOnlyWhenLong)
{
  WriteSparseImage("tiny.mha", 4, 4, 4);
  const auto brief =
    RunningProgram("'" + BuiltProgram("itkocl") + "' smooth tiny.mha brief.mha --sigma 0", Stderr::Terminal).Wait();
  EXPECT_EQ(brief.WaitStatus, 0);
  EXPECT_EQ(brief.Errors, "");

  RunningProgram watched(CopyTo("watched.mha"), Stderr::Terminal);
  ASSERT_TRUE(watched.SuspendOnceItHasWritten(realOutputBytes));
  std::filesystem::create_directory("other");
  std::filesystem::current_path("other");
  std::filesystem::create_symlink("../in.mha", "in.mha");
  RunningProgram piped(CopyTo("piped.mha"));
  ASSERT_TRUE(piped.SuspendOnceItHasWritten(realOutputBytes));
  sleep(2);
  watched.Signal(SIGCONT);
  piped.Signal(SIGCONT);

  const auto quiet = piped.Wait();
  EXPECT_EQ(quiet.WaitStatus, 0);
  EXPECT_EQ(quiet.Errors, "");

  const auto shown = watched.Wait();
  EXPECT_EQ(shown.WaitStatus, 0);
  std::istringstream text(shown.Errors);
  std::vector<int>   percents;
  std::string        line;
  while (std::getline(text, line, '\r') && line.rfind("smooth: ", 0) == 0 && line.back() == '%')
  {
    percents.push_back(std::stoi(line.substr(line.find(' '))));
  }
  ASSERT_GT(percents.size(), 5U) << shown.Errors;
  EXPECT_TRUE(std::is_sorted(percents.begin(), percents.end()));
  EXPECT_EQ(percents.back(), 99);
  EXPECT_EQ(line, std::string(std::string("smooth: 99%").size(), ' '));
  EXPECT_EQ(text.peek(), EOF);
}
} // namespace
} // namespace itk::ocl::apps_test
