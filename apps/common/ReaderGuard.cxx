// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "common/ReaderGuard.h"

#include "common/Messages.h"

#include <fcntl.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <system_error>

namespace itk::ocl::apps
{
namespace
{
int         standardError = -1;
std::string crashLine;

extern "C" void
ReportCrash(int)
{
  [[maybe_unused]] const auto written = write(standardError, crashLine.data(), crashLine.size());
  _exit(EXIT_FAILURE);
}
} // namespace

ReaderGuard::ReaderGuard(const std::string & crashMessage)
{
  // A pipe works when the disk is full. It does not block, so what it cannot hold is dropped.
  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0)
  {
    throw std::system_error(errno, std::generic_category(), "cannot open a pipe");
  }
  fcntl(ends[0], F_SETFL, O_NONBLOCK);
  fcntl(ends[1], F_SETFL, O_NONBLOCK);
  m_Collected = ends[0];

  std::fflush(nullptr);
  m_StandardOutput = dup(STDOUT_FILENO);
  standardError = dup(STDERR_FILENO);
  dup2(ends[1], STDOUT_FILENO);
  dup2(ends[1], STDERR_FILENO);
  close(ends[1]);

  crashLine = ErrorLine(crashMessage);
  struct sigaction action = {};
  action.sa_handler = ReportCrash;
  for (std::size_t i = 0; i < CrashSignals.size(); ++i)
  {
    sigaction(CrashSignals[i], &action, &m_PreviousActions[i]);
  }
}

ReaderGuard::~ReaderGuard()
{
  for (std::size_t i = 0; i < CrashSignals.size(); ++i)
  {
    sigaction(CrashSignals[i], &m_PreviousActions[i], nullptr);
  }
  std::fflush(nullptr);
  dup2(m_StandardOutput, STDOUT_FILENO);
  dup2(standardError, STDERR_FILENO);
  close(m_StandardOutput);
  close(standardError);
  close(m_Collected);
  // A full pipe leaves the streams in a failed state.
  std::cout.clear();
  std::cerr.clear();
}

std::string
ReaderGuard::TakeOutput()
{
  std::fflush(nullptr);
  std::string            output;
  std::array<char, 4096> block{};
  for (ssize_t count = 0; (count = read(m_Collected, block.data(), block.size())) > 0;)
  {
    output.append(block.data(), count);
  }
  return output;
}
} // namespace itk::ocl::apps
