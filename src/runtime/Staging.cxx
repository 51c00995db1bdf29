// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "runtime/Staging.h"

#include "runtime/HostMemory.h"

#include "itkMultiThreaderBase.h"

namespace itk::ocl
{
namespace
{
constexpr std::size_t SlotBytes = 2 * HugePageBytes;
constexpr std::size_t SmallPieceBytes = HugePageBytes / 4;
constexpr std::size_t MostSlots = 12;
constexpr std::size_t MostThreads = 12;

/** How many transfers are kept queued behind the one that is waited for. */
constexpr std::size_t Lead = 2;
} // namespace

/** Cuts a transfer into spans of a slot each, and those into pieces for the workers. Both end at the host's huge pages.
 */
class Staging::Spans
{
public:
  Spans(const HostBlock & host, std::size_t pieceBytes)
    : m_Bytes(host.GetBytes())
    , m_PieceBytes(pieceBytes)
    , m_Skipped(reinterpret_cast<std::uintptr_t>(host.GetFirstByte()) % HugePageBytes)
  {}

  std::size_t
  Count() const
  {
    return (m_Skipped + m_Bytes + SlotBytes - 1) / SlotBytes;
  }

  std::size_t
  FirstPieceOf(std::size_t span) const
  {
    return span * (SlotBytes / m_PieceBytes);
  }

  std::size_t
  StartOfPiece(std::size_t piece) const
  {
    return std::clamp(piece * m_PieceBytes, m_Skipped, m_Skipped + m_Bytes) - m_Skipped;
  }

  std::size_t
  StartOf(std::size_t span) const
  {
    return this->StartOfPiece(this->FirstPieceOf(span));
  }

  std::size_t
  BytesOf(std::size_t span) const
  {
    return this->StartOf(span + 1) - this->StartOf(span);
  }

private:
  std::size_t m_Bytes;
  std::size_t m_PieceBytes;
  std::size_t m_Skipped;
};

cl_int
Staging::Slot::Wait()
{
  const cl::Event pending = std::exchange(transfer, {});
  return pending.get() ? pending.wait() : CL_SUCCESS;
}

bool
Staging::PrepareSlots(const Spans & spans)
{
  if (spans.StartOf(spans.Count()) < SmallPieceBytes / 2)
  {
    return false;
  }
  // Pinning a slot takes as long as moving dozens, so a short transfer goes round a short ring.
  while (m_Slots.size() < std::min({ spans.Count(), std::max(spans.Count() / 2, Lead + 2), MostSlots }))
  {
    cl_int status = CL_SUCCESS;
    Slot   slot{ cl::Buffer(m_Context, CL_MEM_ALLOC_HOST_PTR, SlotBytes, nullptr, &status), nullptr, {} };
    if (status == CL_SUCCESS)
    {
      slot.pinned = static_cast<char *>(m_Queue.enqueueMapBuffer(
        slot.buffer, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, SlotBytes, nullptr, nullptr, &status));
    }
    if (status != CL_SUCCESS)
    {
      // Pinned memory is scarce on some systems. Fewer slots are only slower.
      return m_Slots.size() > Lead;
    }
    m_Slots.push_back(std::move(slot));
  }
  return true;
}

void
Staging::AssignCopying(const Spans & spans, const std::function<void(std::size_t, std::size_t, char *)> & copy)
{
  const std::size_t threads = std::min<std::size_t>(MostThreads, MultiThreaderBase::GetGlobalDefaultNumberOfThreads());
  m_Workers.Assign(threads, spans.FirstPieceOf(spans.Count()), [this, spans, copy](std::size_t piece) {
    const std::size_t span = piece / spans.FirstPieceOf(1);
    const std::size_t start = spans.StartOfPiece(piece);
    copy(start, spans.StartOfPiece(piece + 1) - start, this->SlotOf(span).pinned + (start - spans.StartOf(span)));
  });
}

cl_int
Staging::Conclude(cl_int status)
{
  m_Workers.Await();
  for (Slot & slot : m_Slots)
  {
    // Every failure is below CL_SUCCESS.
    status = std::min(status, slot.Wait());
  }
  return status;
}

cl_int
Staging::Upload(const HostBlock & host, const cl::Buffer & buffer)
{
  const std::lock_guard lock(m_Mutex);
  const Spans           spans(host, SmallPieceBytes);
  if (!this->PrepareSlots(spans))
  {
    std::vector<char> dense(host.CountRows() > 1 ? host.GetBytes() : 0);
    host.Read(0, dense.size(), dense.data());
    return m_Queue.enqueueWriteBuffer(
      buffer, CL_TRUE, 0, host.GetBytes(), dense.empty() ? host.GetFirstByte() : dense.data());
  }

  this->AssignCopying(
    spans, [&host](std::size_t offset, std::size_t bytes, char * pinned) { host.Read(offset, bytes, pinned); });
  m_Workers.Release(spans.FirstPieceOf(m_Slots.size()));
  cl_int status = CL_SUCCESS;
  for (std::size_t span = 0; span < spans.Count() && status == CL_SUCCESS; ++span)
  {
    m_Workers.Await(spans.FirstPieceOf(span + 1));
    Slot & slot = this->SlotOf(span);
    status = m_Queue.enqueueWriteBuffer(
      buffer, CL_FALSE, spans.StartOf(span), spans.BytesOf(span), slot.pinned, nullptr, &slot.transfer);
    m_Queue.flush();
    if (span >= Lead && span - Lead + m_Slots.size() < spans.Count())
    {
      status = std::min(status, this->SlotOf(span - Lead).Wait());
      m_Workers.Release(spans.FirstPieceOf(span - Lead + m_Slots.size() + 1));
    }
  }
  return this->Conclude(status);
}

cl_int
Staging::Download(const cl::Buffer & buffer, const HostBlock & host)
{
  // Two threads that first touch one huge page would both clear it.
  const std::lock_guard lock(m_Mutex);
  const Spans           spans(host, host.CountRows() == 1 ? HugePageBytes : SmallPieceBytes);
  if (!this->PrepareSlots(spans))
  {
    std::vector<char> dense(host.CountRows() > 1 ? host.GetBytes() : 0);
    const cl_int      status = m_Queue.enqueueReadBuffer(
      buffer, CL_TRUE, 0, host.GetBytes(), dense.empty() ? host.GetFirstByte() : dense.data());
    host.Write(0, dense.size(), dense.data());
    return status;
  }

  this->AssignCopying(
    spans, [&host](std::size_t offset, std::size_t bytes, char * pinned) { host.Write(offset, bytes, pinned); });
  cl_int status = CL_SUCCESS;
  for (std::size_t span = 0; span < spans.Count() + Lead && status == CL_SUCCESS; ++span)
  {
    if (span < spans.Count())
    {
      m_Workers.Await(span < m_Slots.size() ? 0 : spans.FirstPieceOf(span - m_Slots.size() + 1));
      Slot & slot = this->SlotOf(span);
      status = m_Queue.enqueueReadBuffer(
        buffer, CL_FALSE, spans.StartOf(span), spans.BytesOf(span), slot.pinned, nullptr, &slot.transfer);
      m_Queue.flush();
    }
    if (span >= Lead)
    {
      status = std::min(status, this->SlotOf(span - Lead).Wait());
      m_Workers.Release(spans.FirstPieceOf(span - Lead + 1));
    }
  }
  return this->Conclude(status);
}
} // namespace itk::ocl
