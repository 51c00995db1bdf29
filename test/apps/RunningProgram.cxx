// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "RunningProgram.h"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <fstream>

namespace itk::ocl::apps_test
{
namespace
{
namespace fs = std::filesystem;

/** The end to read, and the end to write. */
std::array<int, 2>
OpenChannel(RunningProgram::Stderr kind)
{
  std::array ends{ -1, -1 };
  if (kind == RunningProgram::Stderr::Terminal)
  {
    ends[0] = posix_openpt(O_RDWR | O_NOCTTY);
    if (ends[0] >= 0 && grantpt(ends[0]) == 0 && unlockpt(ends[0]) == 0)
    {
      ends[1] = open(ptsname(ends[0]), O_WRONLY | O_NOCTTY);
    }
  }
  if (kind == RunningProgram::Stderr::Terminal ? ends[1] < 0 : pipe(ends.data()) != 0)
  {
    throw std::system_error(errno, std::generic_category(), "cannot open the program's stderr");
  }
  return ends;
}

bool
HasTemporaryFile(std::size_t bytes)
{
  // Folders come and go meanwhile.
  std::error_code error;
  for (fs::recursive_directory_iterator entry(".", error), end; !error && entry != end; entry.increment(error))
  {
    std::error_code noFile;
    if (entry->path().string().find("/.partial-") != std::string::npos && entry->file_size(noFile) >= bytes && !noFile)
    {
      return true;
    }
  }
  return false;
}
} // namespace

RunningProgram::RunningProgram(const std::string & command, Stderr errors, const std::string & setup)
{
  const std::string script = "unset ITK_OCL_LOG; export ITK_OCL_FALLBACK=forbid; " + setup + " exec " + command;
  const auto [reading, writing] = OpenChannel(errors);
  m_Errors = reading;
  m_Process = fork();
  if (m_Process == 0)
  {
    setpgid(0, 0);
    for (const int signal : { SIGHUP, SIGINT, SIGTERM })
    {
      std::signal(signal, SIG_DFL);
    }
    dup2(open("/dev/null", O_WRONLY), STDOUT_FILENO);
    dup2(writing, STDERR_FILENO);
    execl("/bin/sh", "sh", "-c", script.c_str(), nullptr);
    _exit(EXIT_FAILURE);
  }
  if (m_Process < 0)
  {
    throw std::system_error(errno, std::generic_category(), "cannot start " + command);
  }
  setpgid(m_Process, m_Process);
  close(writing);
}

RunningProgram::~RunningProgram()
{
  if (m_Process > 0)
  {
    SignalGroup(SIGKILL);
    waitpid(m_Process, nullptr, 0);
  }
  close(m_Errors);
}

bool
RunningProgram::SuspendOnceItHasWritten(std::size_t bytes) const
{
  for (siginfo_t ended{}; ended.si_pid == 0; waitid(P_PID, m_Process, &ended, WEXITED | WNOHANG | WNOWAIT))
  {
    if (HasTemporaryFile(bytes))
    {
      Signal(SIGSTOP);
      return true;
    }
    usleep(1000);
  }
  return false;
}

void
RunningProgram::Signal(int signal) const
{
  if (m_Process > 0)
  {
    kill(m_Process, signal);
  }
}

void
RunningProgram::SignalGroup(int signal) const
{
  if (m_Process > 0)
  {
    killpg(m_Process, signal);
  }
}

RunningProgram::End
RunningProgram::Wait()
{
  End                   end;
  std::array<char, 256> block{};
  for (ssize_t count = 0; (count = read(m_Errors, block.data(), block.size())) > 0;)
  {
    end.Errors.append(block.data(), count);
  }
  rusage usage{};
  wait4(m_Process, &end.WaitStatus, 0, &usage);
  m_Process = 0;
  end.PeakBytes = 1024 * static_cast<double>(usage.ru_maxrss);
  return end;
}

void
WriteSparseImage(const std::string & mhaFile, std::size_t width, std::size_t height, std::size_t depth)
{
  std::ofstream(mhaFile) << "NDims = 3\nDimSize = " << width << ' ' << height << ' ' << depth
                         << "\nBinaryData = True\nElementType = MET_FLOAT\nElementDataFile = LOCAL\n";
  fs::resize_file(mhaFile, fs::file_size(mhaFile) + width * height * depth * sizeof(float));
}
} // namespace itk::ocl::apps_test
