// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "detail/itkOclDispatcher.h"

#include "detail/itkOclDeviceScope.h"

#include "detail/itkOclResidency.h"
#include "runtime/Errors.h"
#include "runtime/HostMemory.h"

#include "itkOutputWindow.h"

#include <cctype>
#include <chrono>
#include <iomanip>
#include <iostream>
#include <set>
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

/** The reason, which starts with the filter's name. */
std::string
ReasonOf(const ProcessObject & filter, const OclUnsupportedError & error)
{
  const std::string name = filter.GetNameOfClass();
  const std::string reason = error.GetDescription();
  return reason.rfind(name, 0) == 0 ? reason : name + ": " + reason;
}

void
WarnOnce(const std::string & reason)
{
  // Reasons that differ only in their sizes are one reason.
  std::string kind = reason;
  kind.erase(std::remove_if(kind.begin(), kind.end(), [](unsigned char letter) { return !std::isalpha(letter); }),
             kind.end());

  static std::mutex   mutex;
  static auto * const reported = new std::set<std::string>;
  std::unique_lock    lock(mutex);
  if (Object::GetGlobalWarningDisplay() && reported->insert(kind).second)
  {
    lock.unlock();
    OutputWindowDisplayWarningText(("WARNING: " + reason + " Running on the CPU instead.\n").c_str());
  }
}

void
Log(const ProcessObject & filter, const std::string & site, Clock::time_point start, const OclStatistics & moved)
{
  std::ostringstream line;
  line << "[ocl] " << filter.GetNameOfClass() << " on " << site << ": " << std::fixed << std::setprecision(2)
       << std::chrono::duration<double, std::milli>(Clock::now() - start).count() << " ms, "
       << FormatBytes(moved.BytesUploaded) << " up, " << FormatBytes(moved.BytesDownloaded) << " down\n";
  std::cerr << line.str();
}
} // namespace

void
Dispatcher::Update(const DataObject * output, const std::function<void()> & stockUpdate)
{
  // An observer of the end may read the outputs in any way.
  m_ConsumerReadsDevice = ImageRequest::AcceptsDevice(output) && !m_Filter.HasObserver(EndEvent());
  const auto                inputs = m_Filter.GetInputs();
  const DeviceConsumerScope consumer({ inputs.begin(), inputs.end() });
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
    try
    {
      isInStockCode ? this->GenerateOnHost(onHost) : this->GenerateOnDevice(onDevice);
      return;
    }
    catch (const OclUnsupportedError & error)
    {
      if (OclRuntime::GetFallback() == OclFallback::Forbid)
      {
        ThrowUnsupported(ReasonOf(m_Filter, error) + " Fall-back to the CPU is forbidden (ITK_OCL_FALLBACK).");
      }
      WarnOnce(ReasonOf(m_Filter, error));
    }
    this->GenerateOnHost(onHost);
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
  const bool isOutermost = !isInStockCode;
  for (const auto & input : m_Filter.GetInputs())
  {
    MoveToHost(input);
  }
  const StockCodeScope scope;
  onHost();
  m_LastSite = OclExecutionSite::Host;
  if (isOutermost && OclRuntime::GetLogging())
  {
    Log(m_Filter, "the host", start, {});
  }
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
  const auto start = Clock::now();
  Execution  execution(m_Filter.GetNameOfClass(), m_ConsumerReadsDevice);
  for (const auto & output : m_Filter.GetOutputs())
  {
    // Stale results would take memory from the work that replaces them.
    if (auto * const image = dynamic_cast<DeviceImage *>(output.GetPointer());
        image && image->OwnsPixelsAlone() && image->GetDataManager() && image->GetDataManager()->IsAway())
    {
      image->GetDataManager()->SetDeviceVolume();
    }
  }
  execution.ObserveProgress([this](double fraction) { this->ReportProgress(fraction); },
                            m_Filter.HasObserver(ProgressEvent()));
  try
  {
    this->ReportProgress(0);
    onDevice(execution);
    execution.Complete();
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
  m_Filter.UpdateProgress(1);
  if (OclRuntime::GetLogging())
  {
    Log(m_Filter,
        execution.GetDeviceInfo().Name + (execution.MapsOnHost() ? ", points mapped on the host" : ""),
        start,
        execution.GetStatistics());
  }
}

void
Dispatcher::ReportProgress(double fraction) const
{
  // The download is still to come when the last kernel is done.
  m_Filter.UpdateProgress(static_cast<float>(0.95 * fraction));
  if (m_Filter.GetAbortGenerateData())
  {
    ProcessAborted aborted(__FILE__, __LINE__);
    aborted.SetDescription(std::string(m_Filter.GetNameOfClass()) + " was aborted on request.");
    throw aborted;
  }
}
} // namespace itk::ocl
