// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "pairs/Batch.h"

#include "io/Messages.h"
#include "io/TransformFiles.h"
#include "io/Warnings.h"
#include "pairs/PairQueue.h"

#include "detail/itkOclDeviceScope.h"
#include "itkMultiThreaderBase.h"
#include "itkOclException.h"
#include "itkOclRuntime.h"
#include "runtime/ChosenDevices.h"

#include <fmt/core.h>

#include <chrono>
#include <future>
#include <mutex>
#include <set>
#include <utility>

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

/** One registration keeps only a small part of a GPU busy, but each takes a share of its memory. A CPU needs a second
 * one just to hide the files. */
unsigned int
ChooseJobCount(const Flags & flags, const OclDeviceInfo & device)
{
  constexpr std::uint64_t ampleBytes = std::uint64_t{ 30 } << 30;
  const unsigned int      usual = !device.IsGpu ? 2 : device.GlobalMemoryBytes >= ampleBytes ? 8 : 4;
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
    const DeviceScope scope(m_Program.FindDevice());
    m_Devices = ChooseDevices();
    m_Devices.resize(std::min(m_Devices.size(), std::max<std::size_t>(m_Pairs.size(), 1)));
    const std::size_t pairsPerDevice = (m_Pairs.size() + m_Devices.size() - 1) / m_Devices.size();

    std::vector<unsigned int> lanes;
    std::vector<std::string>  shares;
    for (const OclDeviceInfo & device : m_Devices)
    {
      lanes.push_back(std::min<std::size_t>(ChooseJobCount(flags, device), pairsPerDevice));
      shares.push_back(fmt::format("{}, {} at a time", device.Name, lanes.back()));
    }
    m_Log.StartFile(std::filesystem::path(flags.Get("-out")) / m_Program.LogName);
    m_Log.Inform(fmt::format("Registering {} pairs on {}", m_Pairs.size(), Join(shares, ", and on ")));

    std::vector<const ListedPair *> all(m_Pairs.size());
    std::transform(m_Pairs.begin(), m_Pairs.end(), all.begin(), [](const ListedPair & pair) { return &pair; });
    this->RunLanes(all, lanes);
    if (!m_TooLargeForLane.empty())
    {
      OclRuntime::ReleaseIdleMemory();
      this->RunLanes(std::exchange(m_TooLargeForLane, {}), std::vector(m_Devices.size(), 1U));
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
  /** `lanes` has a count for each device. */
  void
  RunLanes(const std::vector<const ListedPair *> & pairs, const std::vector<unsigned int> & lanes)
  {
    PairQueue                      queue(pairs, m_Devices.size());
    std::vector<std::future<void>> workers;
    for (std::size_t device = 0; device < m_Devices.size(); ++device)
    {
      for (unsigned int lane = 0; lane < lanes[device]; ++lane)
      {
        workers.push_back(std::async(std::launch::async, [&, device, lane] {
          const DeviceScope deviceScope(m_Devices[device].Index);
          const LaneScope   laneScope(lane, lanes[device]);
          while (const ListedPair * const pair = queue.Take(device))
          {
            this->Handle(*pair, queue, device, lanes[device] > 1);
          }
        }));
      }
    }
    std::for_each(workers.begin(), workers.end(), [](std::future<void> & worker) { worker.get(); });
  }

  void
  Handle(const ListedPair & pair, PairQueue & queue, std::size_t device, bool sharesDevice)
  {
    const auto                  start = Clock::now();
    const std::filesystem::path folder = pair.Arguments.Get("-out");
    const std::string place = Quote(pair.Arguments.Get("-batch")) + ", line " + std::to_string(pair.Line) + ": ";
    const std::string onDevice = "device " + std::to_string(m_Devices[device].Index);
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
        this->Count(m_Registered,
                    "Finished " + Quote(folder) + " in " + FormatTimeSince(start) +
                      (m_Devices.size() > 1 ? " on " + onDevice : ""));
      }
      else
      {
        this->Count(m_Skipped, "Skipped " + Quote(folder) + ", which is finished" + outcome.Remark);
      }
      queue.Finish(pair, device);
    }
    catch (const std::exception & error)
    {
      if (!dynamic_cast<const OclUnsupportedError *>(&error))
      {
        queue.Finish(pair, device);
      }
      else if (queue.GiveBack(pair, device))
      {
        this->WarnOnce(place, onDevice + " failed, so another takes the pair: " + DescribeError(error));
        return;
      }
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
  std::vector<OclDeviceInfo>      m_Devices;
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
