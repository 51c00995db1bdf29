// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "common/IsolatedWrite.h"

#include "common/Leftovers.h"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <system_error>

namespace itk::ocl::apps
{
namespace
{
// The child's exit status is 0, this, or an errno.
constexpr int writerFailed = 255;

/** Most writers ignore a failed system call, which leaves errno as its only trace. */
[[noreturn]] void
ExitWithStorageErrorOr(int status)
{
  const bool isStorageError =
    errno == ENOSPC || errno == EDQUOT || errno == EFBIG || errno == EIO || errno == ENAMETOOLONG;
  _exit(isStorageError ? errno : status);
}

extern "C" void
ExitAfterWriterCrash(int)
{
  ExitWithStorageErrorOr(writerFailed);
}

[[noreturn]] void
WriteAndExit(const std::function<void()> & write)
{
  const int nowhere = open("/dev/null", O_WRONLY);
  dup2(nowhere, STDOUT_FILENO);
  dup2(nowhere, STDERR_FILENO);
  for (const int crash : { SIGABRT, SIGBUS, SIGFPE, SIGSEGV })
  {
    std::signal(crash, ExitAfterWriterCrash);
  }
  // A file size limit is then a failed write like any other.
  std::signal(SIGXFSZ, SIG_IGN);
  try
  {
    errno = 0;
    write();
    ExitWithStorageErrorOr(EXIT_SUCCESS);
  }
  catch (...)
  {
    ExitWithStorageErrorOr(writerFailed);
  }
}
} // namespace

void
WriteInChildProcess(const std::function<void()> & write)
{
  // A parent that ignores this signal passes that on, and the child's status would be lost.
  std::signal(SIGCHLD, SIG_DFL);
  pid_t child = 0;
  {
    Leftovers leftovers;
    child = leftovers.Child() = fork();
    if (child == 0)
    {
      WriteAndExit(write);
    }
  }
  // The child keeps its number until it is off the list.
  siginfo_t ended{};
  while (child > 0 && waitid(P_PID, child, &ended, WEXITED | WNOWAIT) < 0 && errno == EINTR)
  {}
  Leftovers().Child() = 0;
  int status = 0;
  if (child < 0 || waitpid(child, &status, 0) < 0)
  {
    throw std::system_error(errno, std::generic_category());
  }
  if (!WIFEXITED(status) || WEXITSTATUS(status) == writerFailed)
  {
    throw std::runtime_error("ITK's writer failed; use a format such as .mha or .nrrd");
  }
  if (WEXITSTATUS(status) != EXIT_SUCCESS)
  {
    throw std::system_error(WEXITSTATUS(status), std::generic_category());
  }
}
} // namespace itk::ocl::apps
