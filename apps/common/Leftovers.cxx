// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "common/Leftovers.h"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <thread>

namespace itk::ocl::apps
{
namespace
{
namespace fs = std::filesystem;

struct LeftoverList
{
  std::mutex         Mutex;
  std::set<fs::path> Folders;
  pid_t              Child{};
};

std::atomic<int>   stopSignal{ 0 };
std::array<int, 2> stopPipe{};

extern "C" void
NoteStopSignal(int signal)
{
  const int savedError = errno;
  stopSignal = signal;
  [[maybe_unused]] const auto written = write(stopPipe[1], &signal, sizeof(signal));
  errno = savedError;
}

/** The caller holds the list's mutex. */
[[noreturn]] void
CleanUpAndStop(const LeftoverList & list, int signal)
{
  if (list.Child > 0)
  {
    kill(list.Child, SIGKILL);
    waitpid(list.Child, nullptr, 0);
  }
  for (const fs::path & folder : list.Folders)
  {
    // Another thread may still be adding a file.
    std::error_code error;
    if (fs::remove_all(folder, error); error)
    {
      fs::remove_all(folder, error);
    }
  }
  std::signal(signal, SIG_DFL);
  std::raise(signal);
  // The first process of a container is immune to its own signals.
  _exit(128 + signal);
}

LeftoverList *
WatchStopSignals()
{
  if (pipe(stopPipe.data()) != 0)
  {
    throw std::system_error(errno, std::generic_category(), "cannot open a pipe");
  }
  fcntl(stopPipe[1], F_SETFL, O_NONBLOCK);

  // Never destroyed, because the thread runs until the process ends.
  auto * const list = new LeftoverList;
  std::thread([list] {
    int signal = 0;
    while (read(stopPipe[0], &signal, sizeof(signal)) < 0 && errno == EINTR)
    {}
    const std::lock_guard lock(list->Mutex);
    CleanUpAndStop(*list, signal);
  }).detach();

  struct sigaction note = {};
  note.sa_handler = NoteStopSignal;
  note.sa_flags = SA_RESTART;
  for (const int signal : { SIGHUP, SIGINT, SIGTERM })
  {
    struct sigaction previous = {};
    sigaction(signal, nullptr, &previous);
    if (previous.sa_handler != SIG_IGN)
    {
      sigaction(signal, &note, nullptr);
    }
  }
  return list;
}

LeftoverList &
TheLeftoverList()
{
  static LeftoverList * const list = WatchStopSignals();
  return *list;
}
} // namespace

Leftovers::Leftovers()
  : m_Lock(TheLeftoverList().Mutex)
{
  if (const int signal = stopSignal)
  {
    CleanUpAndStop(TheLeftoverList(), signal);
  }
}

std::set<fs::path> &
Leftovers::Folders()
{
  return TheLeftoverList().Folders;
}

pid_t &
Leftovers::Child()
{
  return TheLeftoverList().Child;
}
} // namespace itk::ocl::apps
