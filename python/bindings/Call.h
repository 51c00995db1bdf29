// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_bindings_Call_h
#define OclImaging_bindings_Call_h

#include "bindings/Bindings.h"
#include "itkOclJob.h"

#include <chrono>

namespace itk::ocl::python
{
/** Tells Python of a call's progress, and lets it raise KeyboardInterrupt. It needs no GIL. */
class Progress
{
public:
  /** The receiver is None, or takes the share that is done. */
  explicit Progress(nb::handle receiver)
    : m_Receiver(receiver)
  {}

  void
  Report(double share);

private:
  nb::handle                            m_Receiver;
  std::chrono::steady_clock::time_point m_LastReport{ std::chrono::steady_clock::now() };
};

/** Releases the GIL for the work, and then passes its warnings to Python. */
void
RunWithoutGil(const std::function<void()> & work);

template <typename TWork>
auto
WithoutGil(const TWork & work)
{
  std::optional<decltype(work())> result;
  RunWithoutGil([&] { result.emplace(work()); });
  return std::move(result.value());
}

/** The same for work that takes a job. */
template <typename TWork>
auto
OnDevice(const std::string & operation, nb::handle receiver, const TWork & work)
{
  return WithoutGil([&] {
    Progress progress(receiver);
    Job      job(operation);
    job.ObserveProgress([&progress](double share) { progress.Report(share); }, false);
    auto result = work(job);
    job.Finish();
    return result;
  });
}

/** For atexit. Python stops a daemon thread wherever it is, which aborts the process if that is inside a call. */
void
EndCallsAtExit();
} // namespace itk::ocl::python

#endif
