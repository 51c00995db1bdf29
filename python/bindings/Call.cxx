// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "bindings/Call.h"

#include "io/Warnings.h"

#include <thread>

namespace itk::ocl::python
{
namespace
{
// The GIL guards these.
int               runningCalls = 0;
bool              isExiting = false;
thread_local bool isExitingThread = false;

class RunningCall
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(RunningCall);

  RunningCall() { ++runningCalls; }
  ~RunningCall() { --runningCalls; }
};

void
SleepWithoutGil()
{
  const nb::gil_scoped_release released;
  std::this_thread::sleep_for(std::chrono::milliseconds(10));
}

void
EndDaemonThreadAtExit()
{
  if (isExiting && !isExitingThread)
  {
    PyErr_SetNone(PyExc_SystemExit);
    throw nb::python_error();
  }
}
} // namespace

void
EndCallsAtExit()
{
  isExiting = isExitingThread = true;
  while (runningCalls > 0)
  {
    SleepWithoutGil();
  }
}

void
Progress::Report(double share)
{
  // Taking the GIL may mean waiting for another thread.
  constexpr auto interval = std::chrono::milliseconds(100);
  if (std::chrono::steady_clock::now() - m_LastReport < interval)
  {
    return;
  }
  const nb::gil_scoped_acquire gil;
  EndDaemonThreadAtExit();
  if (PyErr_CheckSignals() != 0)
  {
    throw nb::python_error();
  }
  if (!m_Receiver.is_none())
  {
    m_Receiver(share);
  }
  m_LastReport = std::chrono::steady_clock::now();
}

void
RunWithoutGil(const std::function<void()> & work)
{
  EndDaemonThreadAtExit();
  std::vector<std::string> warnings;
  {
    const RunningCall            call;
    const nb::gil_scoped_release released;
    const io::WarningScope       scope([&warnings](const std::string & text) { warnings.push_back(text); });
    work();
  }
  for (const std::string & text : warnings)
  {
    if (PyErr_WarnFormat(PyExc_UserWarning, 2, "%s", text.c_str()) != 0)
    {
      throw nb::python_error();
    }
  }
}
} // namespace itk::ocl::python
