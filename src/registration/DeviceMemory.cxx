// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/DeviceMemory.h"

#include "runtime/Device.h"

#include <chrono>
#include <condition_variable>
#include <map>
#include <utility>

namespace itk::ocl::reg
{
namespace
{
/** A stage that launches nothing for so long may have an observer that waits for this thread, as for Python's lock. */
constexpr std::chrono::seconds LongestStall{ 60 };

struct Reservations
{
  std::mutex                              mutex;
  std::condition_variable                 released;
  std::map<const Device *, std::uint64_t> bytes;
};

/** Never destroyed, because a thread may still be registering when the program ends. */
Reservations &
GetReservations()
{
  static auto * const reservations = new Reservations;
  return *reservations;
}

/** A stage that an observer runs would wait for ever for the stage that it observes. */
thread_local int reservationsOfThread = 0;
} // namespace

MemoryReservation::MemoryReservation(const Job & job, std::uint64_t bytes)
  : m_Device(job.GetDevice())
  , m_Bytes(bytes)
{
  Reservations &   all = GetReservations();
  std::unique_lock lock(all.mutex);
  std::uint64_t &  reserved = all.bytes[&m_Device];
  const auto       mayStart = [&] {
    return reservationsOfThread > 0 || MemoryLock::IsHeldByThisThread() || reserved == 0 ||
           reserved + bytes <= m_Device.pool.GetBudget();
  };
  for (std::uint64_t launches = OclRuntime::GetStatistics().Launches;
       !all.released.wait_for(lock, LongestStall, mayStart);)
  {
    if (const std::uint64_t now = OclRuntime::GetStatistics().Launches; std::exchange(launches, now) == now)
    {
      break;
    }
  }
  reserved += bytes;
  ++reservationsOfThread;
}

MemoryReservation::~MemoryReservation()
{
  Reservations &        all = GetReservations();
  const std::lock_guard lock(all.mutex);
  all.bytes[&m_Device] -= m_Bytes;
  --reservationsOfThread;
  all.released.notify_all();
}
} // namespace itk::ocl::reg
