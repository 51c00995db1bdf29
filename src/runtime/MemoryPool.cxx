// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "runtime/MemoryPool.h"

#include "runtime/Counters.h"
#include "runtime/Device.h"
#include "runtime/Errors.h"
#include "runtime/EvictableVolume.h"

#include <map>

namespace itk::ocl
{
namespace
{
constexpr std::size_t Granule = 256;


/** Drivers allocate at first use. Touching the buffer makes a shortage show here, not in a later launch. */
cl_int
CreateResident(const Device & device, std::size_t bytes, cl::Buffer & handle)
{
  cl_int status = CL_SUCCESS;
  handle = cl::Buffer(device.context, CL_MEM_READ_WRITE, bytes, nullptr, &status);
  const cl_uint zero = 0;
  return status != CL_SUCCESS ? status : device.queue.enqueueWriteBuffer(handle, CL_TRUE, 0, sizeof(zero), &zero);
}
} // namespace

std::uint64_t
MemoryPool::GetBudget() const
{
  const std::uint64_t limit = OclRuntime::GetMemoryLimit();
  const std::uint64_t memory = m_Device.info.GlobalMemoryBytes;
  return (limit == 0 ? memory / 10 * 9 : std::min(limit, memory)) / m_Device.laneCount;
}

std::shared_ptr<Buffer>
MemoryPool::Take(const Job & job, const Layout & layout, Lifetime lifetime)
{
  job.RequireAllocatable(layout);
  const std::size_t       bytes = (std::max<std::size_t>(layout.Bytes(), 1) + Granule - 1) / Granule * Granule;
  cl_int                  status = CL_SUCCESS;
  std::shared_ptr<Buffer> buffer = this->TryTake(bytes, lifetime, status);
  if (!buffer && (status == CL_SUCCESS || IsOutOfMemory(status)) && this->GetRoom(bytes) >= bytes)
  {
    for (const auto & evictable : this->ListEvictables())
    {
      if (!buffer && evictable->GetUnusedBytes() > 0)
      {
        evictable->EvictIfUnused();
        buffer = this->TryTake(bytes, lifetime, status);
      }
    }
    // The room may have been an evictable volume's that has left by itself.
    buffer = buffer || status != CL_SUCCESS ? buffer : this->TryTake(bytes, lifetime, status);
  }
  if (!buffer)
  {
    job.Check(status, "allocating " + layout.Describe());
    job.RefuseForMemory("a buffer of " + layout.Describe() + " does not fit in the " +
                        FormatBytes(this->GetRoom(bytes)) + " that are left of the budget of " +
                        FormatBytes(this->GetBudget()) + ". Raise ITK_OCL_MEMORY_LIMIT, or request a smaller region.");
  }
  return buffer;
}

std::shared_ptr<Buffer>
MemoryPool::TryTake(std::size_t bytes, Lifetime lifetime, cl_int & status)
{
  const std::uint64_t budget = this->GetBudget();
  std::unique_lock    lock(m_Mutex);
  if (m_LiveBytes + bytes > budget)
  {
    return {};
  }
  // The budget may have been lowered since the last call.
  this->TrimIdle(budget - m_LiveBytes);

  // Scratch may borrow an oversized buffer, unless the waste could crowd out a later request.
  const bool mayWaste = lifetime == Lifetime::Scratch && m_LiveBytes + m_IdleBytes <= budget / 2;
  auto       buffer = this->FindIdle(
    bytes, mayWaste ? std::uint64_t{ bytes } * 64 : std::min<std::uint64_t>(bytes + bytes / 64, budget - m_LiveBytes));
  if (buffer == m_Idle.end())
  {
    status = this->AddIdle(bytes, budget);
    if (status != CL_SUCCESS)
    {
      return {};
    }
    buffer = std::prev(m_Idle.end());
  }
  m_Live.splice(m_Live.end(), m_Idle, buffer);
  m_IdleBytes -= buffer->bytes;
  m_LiveBytes += buffer->bytes;
  m_LargestLiveBytes = std::max(m_LargestLiveBytes, m_LiveBytes);
  Counters::Update([&](OclStatistics & values) {
    values.IdleBytes -= buffer->bytes;
    values.LiveBytes += buffer->bytes;
  });
  lock.unlock();
  return { &*buffer, [this, buffer](Buffer *) { this->GiveBack(buffer); } };
}

std::uint64_t
MemoryPool::GetRoom(std::uint64_t enough)
{
  const std::uint64_t budget = this->GetBudget();
  const auto          countLive = [this] {
    const std::lock_guard lock(m_Mutex);
    return m_LiveBytes;
  };
  std::uint64_t live = countLive();
  if (live <= budget && budget - live >= enough)
  {
    return budget - live;
  }
  std::uint64_t unused = 0;
  // Evictable volumes are downloaded and dropped with no MemoryLock. One that leaves during the count would pass for
  // used.
  for (std::uint64_t before = UINT64_MAX; live < before; before = std::exchange(live, countLive()))
  {
    unused = 0;
    for (const auto & evictable : this->ListEvictables())
    {
      unused += evictable->GetUnusedBytes();
    }
  }
  return budget - std::min(live - std::min(unused, live), budget);
}

auto
MemoryPool::AddEvictable() -> EvictableList::iterator
{
  const std::lock_guard lock(m_Mutex);
  return m_Evictables.emplace(m_Evictables.end());
}

void
MemoryPool::SetEvictable(EvictableList::iterator entry, const std::shared_ptr<EvictableVolume> & evictable)
{
  const std::lock_guard lock(m_Mutex);
  *entry = evictable;
  m_EvictablesChanged.notify_all();
}

void
MemoryPool::RemoveEvictable(EvictableList::iterator entry) noexcept
{
  const std::lock_guard lock(m_Mutex);
  m_Evictables.erase(entry);
  m_EvictablesChanged.notify_all();
}

std::vector<std::shared_ptr<EvictableVolume>>
MemoryPool::ListEvictables()
{
  // An evictable volume's destructor takes the lock, so none may be held under it.
  std::unique_lock    lock(m_Mutex);
  const EvictableList entries = m_Evictables;
  lock.unlock();

  std::multimap<std::uint64_t, std::shared_ptr<EvictableVolume>> byAge;
  for (const auto & entry : entries)
  {
    if (const auto evictable = entry.lock())
    {
      byAge.emplace(evictable->GetLastUse(), evictable);
    }
  }
  std::vector<std::shared_ptr<EvictableVolume>> evictables;
  evictables.reserve(byAge.size());
  for (const auto & [age, evictable] : byAge)
  {
    evictables.push_back(evictable);
  }

  // One that is being destroyed is not listed, and must have given its buffer back.
  lock.lock();
  m_EvictablesChanged.wait(lock, [this] {
    return std::none_of(
      m_Evictables.begin(), m_Evictables.end(), std::mem_fn(&std::weak_ptr<EvictableVolume>::expired));
  });
  return evictables;
}

void
MemoryPool::ReleaseIdle()
{
  const std::lock_guard lock(m_Mutex);
  this->TrimIdle(0);
  m_LargestLiveBytes = m_LiveBytes;
}

auto
MemoryPool::FindIdle(std::size_t bytes, std::uint64_t largestAcceptable) -> BufferList::iterator
{
  auto best = m_Idle.end();
  for (auto candidate = m_Idle.begin(); candidate != m_Idle.end(); ++candidate)
  {
    if (candidate->bytes >= bytes && candidate->bytes <= largestAcceptable)
    {
      best = candidate;
      largestAcceptable = candidate->bytes;
    }
  }
  return best;
}

cl_int
MemoryPool::AddIdle(std::size_t bytes, std::uint64_t budget)
{

  // Images of ever new sizes must not fill the device with idle buffers.
  const std::uint64_t needed = m_LiveBytes + bytes;
  this->TrimIdle(std::min(budget, 2 * std::max(m_LargestLiveBytes, needed)) - needed);

  cl::Buffer handle;
  cl_int     status = CreateResident(m_Device, bytes, handle);
  if (IsOutOfMemory(status))
  {
    this->TrimIdle(0);
    status = CreateResident(m_Device, bytes, handle);
  }
  if (status == CL_SUCCESS)
  {
    m_Idle.push_back({ &m_Device, std::move(handle), bytes });
    m_IdleBytes += bytes;
    Counters::Add(&OclStatistics::IdleBytes, bytes);
  }
  return status;
}

void
MemoryPool::TrimIdle(std::uint64_t bytesToKeep)
{
  if (m_IdleBytes > bytesToKeep)
  {
    // The driver frees nothing that queued commands still use.
    m_Device.Drain();
  }
  while (m_IdleBytes > bytesToKeep)
  {
    const std::size_t bytes = m_Idle.front().bytes;
    m_Idle.pop_front();
    m_IdleBytes -= bytes;
    Counters::Update([bytes](OclStatistics & values) { values.IdleBytes -= bytes; });
  }
}

void
MemoryPool::GiveBack(BufferList::iterator buffer) noexcept
{
  // No OpenCL call here: this can run during exit or in a forked child.
  const std::lock_guard lock(m_Mutex);
  m_Idle.splice(m_Idle.end(), m_Live, buffer);
  m_LiveBytes -= buffer->bytes;
  m_IdleBytes += buffer->bytes;
  Counters::Update([&](OclStatistics & values) {
    values.LiveBytes -= buffer->bytes;
    values.IdleBytes += buffer->bytes;
  });
}
} // namespace itk::ocl
