// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "runtime/Staging.h"

#include "itkMultiThreaderBase.h"

#include <atomic>
#include <future>

#ifdef __linux__
#  include <sys/mman.h>
#endif

namespace itk::ocl
{
namespace
{
constexpr std::size_t HugePageBytes = std::size_t{ 2 } << 20;
constexpr std::size_t SlotBytes = HugePageBytes;
constexpr std::size_t SmallChunkBytes = SlotBytes / 4;
constexpr std::size_t MostLanes = 12;

struct Chunk
{
  std::size_t offset{};
  std::size_t bytes{};
};
} // namespace

/** Deals the pieces of a transfer to the threads. Those of a large one end at the host's huge pages, so that no two
 * threads fault on one page. */
class Staging::Chunks
{
public:
  Chunks(const HostBlock & host, std::size_t lanes)
    : m_Bytes(host.GetBytes())
    , m_ChunkBytes(m_Bytes < 2 * lanes * SlotBytes ? SmallChunkBytes : SlotBytes)
    , m_Lead(reinterpret_cast<std::uintptr_t>(host.GetFirstByte()) % m_ChunkBytes)
  {}

  /** Empty once all are dealt. */
  Chunk
  Next()
  {
    const std::size_t number = m_Dealt++;
    const std::size_t begin = this->Start(number);
    return { begin, this->Start(number + 1) - begin };
  }

private:
  std::size_t
  Start(std::size_t number) const
  {
    return number == 0 ? 0 : std::min(number * m_ChunkBytes - m_Lead, m_Bytes);
  }

  std::size_t              m_Bytes;
  std::size_t              m_ChunkBytes;
  std::size_t              m_Lead;
  std::atomic<std::size_t> m_Dealt{ 0 };
};

cl_int
Staging::Slot::Wait()
{
  const cl::Event pending = std::exchange(transfer, {});
  return pending.get() ? pending.wait() : CL_SUCCESS;
}

std::size_t
Staging::PrepareLanes(const HostBlock & host)
{
  const std::size_t worthwhile = std::max<std::size_t>(host.GetBytes() / SlotBytes, host.CountRows() > 1 ? 1 : 0);
  const std::size_t wanted =
    std::min({ worthwhile, MostLanes, std::size_t{ MultiThreaderBase::GetGlobalDefaultNumberOfThreads() } });
  while (m_Lanes.size() < wanted)
  {
    Lane lane;
    for (Slot & slot : lane)
    {
      cl_int status = CL_SUCCESS;
      slot.buffer = cl::Buffer(m_Context, CL_MEM_ALLOC_HOST_PTR, SlotBytes, nullptr, &status);
      if (status == CL_SUCCESS)
      {
        slot.pinned = m_Queue.enqueueMapBuffer(
          slot.buffer, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, SlotBytes, nullptr, nullptr, &status);
      }
      if (status != CL_SUCCESS)
      {
        // Pinned memory is scarce on some systems. Fewer lanes are only slower.
        return m_Lanes.size();
      }
    }
    m_Lanes.push_back(std::move(lane));
  }
  return wanted;
}

template <typename TWork>
cl_int
Staging::RunLanes(std::size_t count, const TWork & work)
{
  const auto run = [this, &work](std::size_t index) {
    cl_int status = work(m_Lanes[index]);
    for (Slot & slot : m_Lanes[index])
    {
      status = std::min(status, slot.Wait());
    }
    return status;
  };
  // Not ITK's thread pool: a download can be asked for from inside it.
  std::vector<std::future<cl_int>> others;
  for (std::size_t index = 1; index < count; ++index)
  {
    others.push_back(std::async(std::launch::async | std::launch::deferred, run, index));
  }
  // Every failure is below CL_SUCCESS.
  cl_int status = run(0);
  for (auto & other : others)
  {
    status = std::min(status, other.get());
  }
  return status;
}

cl_int
Staging::Upload(const HostBlock & host, const cl::Buffer & buffer)
{
  const std::lock_guard lock(m_Mutex);
  const std::size_t     lanes = this->PrepareLanes(host);
  if (lanes == 0)
  {
    std::vector<char> dense(host.CountRows() > 1 ? host.GetBytes() : 0);
    host.Read(0, dense.size(), dense.data());
    return m_Queue.enqueueWriteBuffer(
      buffer, CL_TRUE, 0, host.GetBytes(), dense.empty() ? host.GetFirstByte() : dense.data());
  }

  Chunks chunks(host, lanes);
  return this->RunLanes(lanes, [&](Lane & lane) {
    cl_int status = CL_SUCCESS;
    for (Chunk chunk = chunks.Next(); chunk.bytes != 0 && status == CL_SUCCESS; chunk = chunks.Next())
    {
      Slot & slot = lane[0];
      host.Read(chunk.offset, chunk.bytes, slot.pinned);
      status =
        m_Queue.enqueueWriteBuffer(buffer, CL_FALSE, chunk.offset, chunk.bytes, slot.pinned, nullptr, &slot.transfer);
      m_Queue.flush();
      std::swap(lane[0], lane[1]);
      status = std::min(status, lane[0].Wait());
    }
    return status;
  });
}

cl_int
Staging::Download(const cl::Buffer & buffer, const HostBlock & host)
{
  const std::lock_guard lock(m_Mutex);
  const std::size_t     lanes = this->PrepareLanes(host);
  if (lanes == 0)
  {
    std::vector<char> dense(host.CountRows() > 1 ? host.GetBytes() : 0);
    const cl_int      status = m_Queue.enqueueReadBuffer(
      buffer, CL_TRUE, 0, host.GetBytes(), dense.empty() ? host.GetFirstByte() : dense.data());
    host.Write(0, dense.size(), dense.data());
    return status;
  }

  Chunks chunks(host, lanes);
  return this->RunLanes(lanes, [&](Lane & lane) {
    cl_int status = CL_SUCCESS;
    Chunk  arriving;
    do
    {
      const Chunk next = chunks.Next();
      if (next.bytes != 0)
      {
        status = m_Queue.enqueueReadBuffer(
          buffer, CL_FALSE, next.offset, next.bytes, lane[1].pinned, nullptr, &lane[1].transfer);
        m_Queue.flush();
      }
      status = std::min(status, lane[0].Wait());
      host.Write(arriving.offset, arriving.bytes, lane[0].pinned);
      std::swap(lane[0], lane[1]);
      arriving = next;
    } while (arriving.bytes != 0 && status == CL_SUCCESS);
    return status;
  });
}

void
AdviseHugePages([[maybe_unused]] void * host, [[maybe_unused]] std::size_t bytes)
{
#ifdef MADV_HUGEPAGE
  if (std::align(HugePageBytes, HugePageBytes, host, bytes))
  {
    madvise(host, bytes / HugePageBytes * HugePageBytes, MADV_HUGEPAGE);
  }
#endif
}
} // namespace itk::ocl
