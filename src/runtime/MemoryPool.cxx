// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "runtime/MemoryPool.h"

#include "runtime/Counters.h"
#include "runtime/Device.h"
#include "runtime/Errors.h"

namespace itk::ocl
{
namespace
{
constexpr std::size_t Granule = 256;

std::uint64_t
BudgetOf(const OclDeviceInfo & info)
{
  const std::uint64_t limit = OclRuntime::GetMemoryLimit();
  return limit == 0 ? info.GlobalMemoryBytes / 10 * 9 : std::min(limit, info.GlobalMemoryBytes);
}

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

std::shared_ptr<Buffer>
MemoryPool::Take(const Job & job, const Layout & layout, Lifetime lifetime)
{
  const std::size_t   bytes = (std::max<std::size_t>(layout.Bytes(), 1) + Granule - 1) / Granule * Granule;
  const std::uint64_t budget = BudgetOf(m_Device.info);

  std::unique_lock lock(m_Mutex);
  if (m_LiveBytes + bytes > budget)
  {
    job.Refuse("a buffer of " + layout.Describe() + " does not fit beside the " + FormatBytes(m_LiveBytes) +
               " in use within the budget of " + FormatBytes(budget) +
               ". Raise ITK_OCL_MEMORY_LIMIT, release images on the device, or request a smaller region.");
  }
  // The budget may have been lowered since the last call.
  this->TrimIdle(budget - m_LiveBytes);

  // Scratch may borrow an oversized buffer, unless the waste could crowd out a later request.
  const bool mayWaste = lifetime == Lifetime::Scratch && m_LiveBytes + m_IdleBytes <= budget / 2;
  auto       buffer = this->FindIdle(bytes, mayWaste ? std::uint64_t{ bytes } * 64 : bytes + bytes / 64);
  if (buffer == m_Idle.end())
  {
    buffer = this->AddIdle(job, layout, bytes, budget);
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

auto
MemoryPool::AddIdle(const Job & job, const Layout & layout, std::size_t bytes, std::uint64_t budget)
  -> BufferList::iterator
{
  job.RequireAllocatable(layout);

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
  if (status != CL_SUCCESS)
  {
    job.Refuse("the driver refused a buffer of " + layout.Describe() + " beside the " + FormatBytes(m_LiveBytes) +
               " in use: " + ExplainStatus(status));
  }
  m_Idle.push_back({ &m_Device, std::move(handle), bytes });
  m_IdleBytes += bytes;
  Counters::Add(&OclStatistics::IdleBytes, bytes);
  return std::prev(m_Idle.end());
}

void
MemoryPool::TrimIdle(std::uint64_t bytesToKeep)
{
  if (m_IdleBytes > bytesToKeep)
  {
    // The driver frees nothing that queued commands still use.
    m_Device.queue.finish();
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
