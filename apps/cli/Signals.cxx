// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "cli/Signals.h"

#include "io/ForkServer.h"
#include "io/TemporaryFolder.h"

#include "itkDataObject.h"
#include "itkImageSourceCommon.h"
#include "itkMetaImageIO.h"
#include "itkOutputWindow.h"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <system_error>
#include <thread>

namespace itk::ocl::apps
{
namespace
{
std::array<int, 2> signalPipe{};

extern "C" void
PassOnStopSignal(int signal)
{
  const int savedError = errno;
  io::NoteInterruption();
  [[maybe_unused]] const auto written = write(signalPipe[1], &signal, sizeof(signal));
  errno = savedError;
}

/** On a thread of its own, so that it works whatever the others are doing. */
[[noreturn]] void
CleanUpAfterSignal()
{
  int signal = 0;
  while (read(signalPipe[0], &signal, sizeof(signal)) < 0 && errno == EINTR)
  {}
  io::StopForkServer();
  io::RemoveTemporaryFolders();
  std::signal(signal, SIG_DFL);
  std::raise(signal);
  // The first process of a container is immune to its own signals.
  _exit(128 + signal);
}

/** ITK enters each of its globals in one map at its first use, and does not lock that map against our threads. */
void
CreateItkGlobals()
{
  DataObject::GetGlobalReleaseDataFlag();
  ImageSourceCommon::GetGlobalDefaultSplitter();
  MetaImageIO::New();
  Object::GetGlobalWarningDisplay();
  OutputWindow::GetInstance();
}
} // namespace

void
PrepareProcess()
{
  // A file size limit is then a failed write like any other.
  std::signal(SIGXFSZ, SIG_IGN);
  io::StartForkServer();
  CreateItkGlobals();

  if (pipe(signalPipe.data()) != 0)
  {
    throw std::system_error(errno, std::generic_category(), "cannot open a pipe");
  }
  fcntl(signalPipe[1], F_SETFL, O_NONBLOCK);
  std::thread(CleanUpAfterSignal).detach();

  struct sigaction action = {};
  action.sa_handler = PassOnStopSignal;
  action.sa_flags = SA_RESTART;
  for (const int signal : { SIGHUP, SIGINT, SIGTERM })
  {
    struct sigaction previous = {};
    sigaction(signal, nullptr, &previous);
    if (previous.sa_handler != SIG_IGN)
    {
      sigaction(signal, &action, nullptr);
    }
  }
}
} // namespace itk::ocl::apps
