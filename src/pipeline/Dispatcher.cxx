// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "detail/itkOclDispatcher.h"

#include "detail/itkOclDeviceScope.h"

#include "detail/itkOclResidency.h"
#include "pipeline/Fallback.h"
#include "runtime/Errors.h"
#include "runtime/HostMemory.h"

#include <chrono>
#include <iomanip>
#include <iostream>
#include <optional>
#include <sstream>

namespace itk::ocl
{
namespace
{
using Clock = std::chrono::steady_clock;

/** Stock composite filters make their inner filters with New(), and a factory may make those ours. */
thread_local bool isInStockCode = false;

class StockCodeScope
{
public:
  StockCodeScope()
    : m_Outer(std::exchange(isInStockCode, true))
  {}
  StockCodeScope(const StockCodeScope &) = delete;
  StockCodeScope &
  operator=(const StockCodeScope &) = delete;
  ~StockCodeScope() { isInStockCode = m_Outer; }

private:
  bool m_Outer;
};

/** Calls the work, and passes on its failure as a refusal if the stock code should make up for it. */
void
Attempt(const std::function<void()> & work, const bool & isObserverAtWork = false)
{
  try
  {
    work();
  }
  catch (...)
  {
    if (!isObserverAtWork)
    {
      RefuseOwnFailure();
    }
    throw;
  }
}

void
Log(const Object & filter, const std::string & site, Clock::time_point start, const OclStatistics & moved)
{
  std::ostringstream line;
  line << "[ocl] " << filter.GetNameOfClass() << " on " << site << ": " << std::fixed << std::setprecision(2)
       << std::chrono::duration<double, std::milli>(Clock::now() - start).count() << " ms, "
       << FormatBytes(moved.BytesUploaded) << " up, " << FormatBytes(moved.BytesDownloaded) << " down\n";
  std::cerr << line.str();
}

void
LogDeviceRun(const Object & filter, const Job & job, Clock::time_point start)
{
  if (IsLogging())
  {
    const std::uint64_t points = job.GetStatistics().PointsMappedOnHost;
    Log(filter,
        job.GetDeviceInfo().Name + (points > 0 ? ", " + std::to_string(points) + " points mapped on the host" : ""),
        start,
        job.GetStatistics());
  }
}

void
RunStockCode(const Object & filter, const std::function<void()> & onHost, Clock::time_point start)
{
  RunOnHost(onHost);
  if (!isInStockCode && IsLogging())
  {
    Log(filter, "the host", start, {});
  }
}
} // namespace

void
Dispatcher::Update(const DataObject * output, const std::function<void()> & stockUpdate, unsigned int pieces)
{
  // An observer of the end may read the outputs in any way.
  m_ConsumerReadsDevice = ImageRequest::AcceptsDevice(output) && !m_Filter.HasObserver(EndEvent());
  m_Pieces = pieces;
  const auto                inputs = m_Filter.GetInputs();
  std::vector<DataObject *> updates;
  for (unsigned int piece = 0; piece < pieces; ++piece)
  {
    updates.insert(updates.end(), inputs.begin(), inputs.end());
  }
  const DeviceConsumerScope consumer(std::move(updates));
  try
  {
    stockUpdate();
  }
  catch (...)
  {
    // After a failure upstream, ITK would take this filter to be updating for ever.
    m_Filter.ResetPipeline();
    throw;
  }
}

void
Dispatcher::Generate(const std::function<void(Execution &)> & onDevice, const std::function<void()> & onHost)
{
  try
  {
    std::string reason;
    try
    {
      isInStockCode ? this->GenerateOnHost(onHost) : this->GenerateOnDevice(onDevice);
      return;
    }
    catch (const OclUnsupportedError & error)
    {
      reason = ReasonOf(m_Filter, error);
      ReportFallback(reason);
    }
    try
    {
      this->GenerateOnHost(onHost);
    }
    catch (ExceptionObject & error)
    {
      // A filter with a kernel of its own may have no code for the host, and ITK then says only that.
      error.SetDescription(error.GetDescription() + ("\nThis was the fall-back for " + reason));
      throw;
    }
  }
  catch (...)
  {
    // An output that covers its request would pass for a result.
    for (const auto & output : m_Filter.GetOutputs())
    {
      if (output)
      {
        output->ReleaseData();
      }
    }
    throw;
  }
}

void
Dispatcher::GenerateOnHost(const std::function<void()> & onHost)
{
  const auto start = Clock::now();
  for (const auto & input : m_Filter.GetInputs())
  {
    MoveToHost(input);
  }
  RunStockCode(m_Filter, onHost, start);
  m_LastSite = OclExecutionSite::Host;
}

OclExecutionSite
Dispatch(const Object & worker, const std::function<void(Execution &)> & onDevice, const std::function<void()> & onHost)
{
  const auto start = Clock::now();
  try
  {
    if (!isInStockCode)
    {
      Attempt([&] {
        Execution execution(worker.GetNameOfClass(), false);
        onDevice(execution);
        LogDeviceRun(worker, execution, start);
      });
      return OclExecutionSite::Device;
    }
  }
  catch (const OclUnsupportedError & error)
  {
    ReportFallback(ReasonOf(worker, error));
  }
  RunStockCode(worker, onHost, start);
  return OclExecutionSite::Host;
}

OclExecutionSite
DispatchToHost(const Object & worker, const std::function<void()> & onHost)
{
  RunStockCode(worker, onHost, Clock::now());
  return OclExecutionSite::Host;
}

void
RunOnHost(const std::function<void()> & work)
{
  const StockCodeScope scope;
  work();
}

bool
Dispatcher::IsInStockCode()
{
  return isInStockCode;
}

void
Dispatcher::GenerateOnDevice(const std::function<void(Execution &)> & onDevice)
{
  const auto               start = Clock::now();
  std::optional<Execution> started;
  Attempt([&] { started.emplace(m_Filter.GetNameOfClass(), m_ConsumerReadsDevice); });
  Execution & execution = *started;
  for (const auto & output : m_Filter.GetOutputs())
  {
    // Stale results would take memory from the work that replaces them.
    if (auto * const image = dynamic_cast<DeviceImage *>(output.GetPointer());
        image && image->OwnsPixelsAlone() && image->GetDataManager() && image->GetDataManager()->IsAway())
    {
      image->GetDataManager()->SetDeviceVolume();
    }
  }
  bool       isObserverAtWork = false;
  const auto report = [this, &isObserverAtWork](double fraction) {
    isObserverAtWork = true;
    this->ReportProgress(fraction);
    isObserverAtWork = false;
  };
  execution.ObserveProgress(report, m_Filter.HasObserver(ProgressEvent()));
  try
  {
    const auto work = [&] {
      report(0);
      onDevice(execution);
      execution.Complete();
    };
    Attempt(work, isObserverAtWork);
  }
  catch (const OclUnsupportedError & error)
  {
    if (execution.ReleaseSpoiledInput())
    {
      ThrowError(ReasonOf(m_Filter, error) + " The input was half changed in place, and is released.");
    }
    throw;
  }
  catch (const std::bad_alloc &)
  {
    execution.ReleaseSpoiledInput();
    ThrowHostShortage(m_Filter.GetNameOfClass());
  }
  catch (...)
  {
    execution.ReleaseSpoiledInput();
    throw;
  }
  m_LastSite = execution.MapsOnHost() ? OclExecutionSite::DeviceWithHostMapping : OclExecutionSite::Device;
  m_Filter.UpdateProgress(static_cast<float>(m_Piece + 1) / static_cast<float>(m_Pieces));
  LogDeviceRun(m_Filter, execution, start);
}

void
Dispatcher::ReportProgress(double fraction) const
{
  // The download is still to come when the last kernel is done.
  m_Filter.UpdateProgress(static_cast<float>((m_Piece + 0.95 * fraction) / m_Pieces));
  if (m_Filter.GetAbortGenerateData())
  {
    ProcessAborted aborted(__FILE__, __LINE__);
    aborted.SetDescription(std::string(m_Filter.GetNameOfClass()) + " was aborted on request.");
    throw aborted;
  }
}
} // namespace itk::ocl
