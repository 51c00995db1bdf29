// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "pairs/Batch.h"

#include "io/Messages.h"
#include "io/TransformFiles.h"
#include "io/Warnings.h"

#include "detail/itkOclDeviceScope.h"
#include "itkMultiThreaderBase.h"
#include "itkOclException.h"
#include "itkOclRuntime.h"

#include <fmt/core.h>

#include <atomic>
#include <chrono>
#include <future>
#include <mutex>
#include <set>

namespace itk::ocl::apps
{
using namespace io;

namespace
{
using Clock = std::chrono::steady_clock;

std::string
FormatTimeSince(Clock::time_point start)
{
  return fmt::format("{:.2f} s", std::chrono::duration<double>(Clock::now() - start).count());
}

/** One registration keeps only a small part of a GPU busy, and four keep its driver busy with their launches. A CPU
 * needs a second one just to hide the files. */
unsigned int
ChooseJobCount(const Flags & flags)
{
  const unsigned int usual = OclRuntime::GetDevice().IsGpu ? 4 : 2;
  return flags.Has("-jobs") ? flags.GetCount("-jobs") : usual;
}

class Batch
{
public:
  Batch(const Flags & flags, const BatchProgram & program, Log & log)
    : m_Log(log)
    , m_Program(program)
    , m_Pairs(ReadPairList(flags, log))
  {}

  void
  Run(const Flags & flags)
  {
    const auto        start = Clock::now();
    const auto        device = m_Program.FindDevice();
    const DeviceScope scope(device);
    const auto        lanes = static_cast<unsigned int>(std::min<std::size_t>(ChooseJobCount(flags), m_Pairs.size()));
    m_Log.StartFile(std::filesystem::path(flags.Get("-out")) / m_Program.LogName);
    m_Log.Inform(
      fmt::format("Registering {} pairs on {}, {} at a time", m_Pairs.size(), OclRuntime::GetDevice().Name, lanes));

    std::atomic<std::size_t>       next{ 0 };
    std::vector<std::future<void>> workers;
    for (unsigned int lane = 0; lane < lanes; ++lane)
    {
      workers.push_back(std::async(std::launch::async, [&, lane] {
        const DeviceScope ownScope(device);
        const LaneScope   laneScope(lane, lanes);
        for (std::size_t index = next++; index < m_Pairs.size(); index = next++)
        {
          this->Handle(m_Pairs[index], lanes > 1);
        }
      }));
    }
    std::for_each(workers.begin(), workers.end(), [](std::future<void> & worker) { worker.get(); });

    for (const ListedPair * pair : m_TooLargeForLane)
    {
      OclRuntime::ReleaseIdleMemory();
      this->Handle(*pair, false);
    }
    m_Log.Inform(fmt::format(
      "{} registered, {} skipped and {} failed, in {}", m_Registered, m_Skipped, m_Failed, FormatTimeSince(start)));
    if (m_Failed > 0)
    {
      throw std::runtime_error(
        fmt::format("{} of {} pairs failed; mend them and run the command again, which skips the others",
                    m_Failed,
                    m_Pairs.size()));
    }
  }

private:
  void
  Handle(const ListedPair & pair, bool sharesDevice)
  {
    const auto                  start = Clock::now();
    const std::filesystem::path folder = pair.Arguments.Get("-out");
    const std::string place = Quote(pair.Arguments.Get("-batch")) + ", line " + std::to_string(pair.Line) + ": ";
    Log log(pair.Arguments.Get("-loglevel"), [&](const std::string & warning) { this->WarnOnce(place, warning); });
    const WarningScope warnings([&](const std::string & warning) { log.Warn(warning); });
    try
    {
      if (!pair.Fault.empty())
      {
        throw std::runtime_error(pair.Fault);
      }
      if (const PairOutcome outcome = m_Program.Handle(pair, log); outcome.WasRegistered)
      {
        this->Count(m_Registered, "Finished " + Quote(folder) + " in " + FormatTimeSince(start));
      }
      else
      {
        this->Count(m_Skipped, "Skipped " + Quote(folder) + ", which is finished" + outcome.Remark);
      }
    }
    catch (const std::exception & error)
    {
      const std::lock_guard lock(m_Mutex);
      if (sharesDevice && dynamic_cast<const OclOutOfMemoryError *>(&error))
      {
        m_TooLargeForLane.push_back(&pair);
        return;
      }
      ++m_Failed;
      log.Fail(DescribeError(error));
      m_Log.Fail(place + DescribeError(error));
    }
  }

  void
  Count(std::size_t & counter, const std::string & message)
  {
    const std::lock_guard lock(m_Mutex);
    ++counter;
    m_Log.Inform(fmt::format("[{}/{}] {}", m_Registered + m_Skipped + m_Failed, m_Pairs.size(), message));
  }

  /** Most warnings are about the parameter files, and so are the same for every pair. */
  void
  WarnOnce(const std::string & place, const std::string & warning)
  {
    const std::lock_guard lock(m_Mutex);
    if (m_Warnings.insert(warning).second)
    {
      m_Log.Warn(place + warning);
    }
  }

  Log &                           m_Log;
  const BatchProgram &            m_Program;
  const std::vector<ListedPair>   m_Pairs;
  std::mutex                      m_Mutex; ///< For the log and all below.
  std::vector<const ListedPair *> m_TooLargeForLane;
  std::set<std::string>           m_Warnings;
  std::size_t                     m_Registered{};
  std::size_t                     m_Skipped{};
  std::size_t                     m_Failed{};
};
} // namespace

std::filesystem::path
GetWritableFolder(const ListedPair & pair)
{
  return pair.FolderFault.empty() ? pair.Arguments.Get("-out") : throw std::runtime_error(pair.FolderFault);
}

void
RunBatch(const Flags & flags, const BatchProgram & program, Log & log)
{
  // A fork stops ITK's pool under the feet of other threads, and drivers fork to compile.
  MultiThreaderBase::SetGlobalDefaultThreader(MultiThreaderBase::ThreaderEnum::Platform);
  // ITK's list of factories must not grow while other threads search it.
  RegisterTransformTypes();
  Batch(flags, program, log).Run(flags);
}
} // namespace itk::ocl::apps
