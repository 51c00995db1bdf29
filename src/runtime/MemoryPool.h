// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_runtime_MemoryPool_h
#define OclImaging_runtime_MemoryPool_h

#include "itkOclJob.h"
#include "itkOclOpenCL.h"

#include <list>
#include <mutex>

namespace itk::ocl
{
/** Memory that kernels can reach: from a pool, or borrowed from the host. */
class Buffer
{
public:
  Device *    device;
  cl::Buffer  handle;
  std::size_t bytes;
};

/** Keeps a device's freed buffers for reuse, and all its buffers within the budget. */
class MemoryPool
{
public:
  explicit MemoryPool(Device & device)
    : m_Device(device)
  {}

  /** A buffer for the layout, which returns to the pool with its last owner.
   * Throws OclUnsupportedError when it does not fit. */
  std::shared_ptr<Buffer>
  Take(const Job & job, const Layout & layout, Lifetime lifetime);

  void
  ReleaseIdle();

private:
  using BufferList = std::list<Buffer>;

  BufferList::iterator
  FindIdle(std::size_t bytes, std::uint64_t largestAcceptable);

  BufferList::iterator
  AddIdle(const Job & job, const Layout & layout, std::size_t bytes, std::uint64_t budget);

  void
  TrimIdle(std::uint64_t bytesToKeep);

  void
  GiveBack(BufferList::iterator buffer) noexcept;

  Device &      m_Device;
  std::mutex    m_Mutex;
  BufferList    m_Live;
  BufferList    m_Idle; // The longest unused first.
  std::uint64_t m_LiveBytes{};
  std::uint64_t m_IdleBytes{};
  std::uint64_t m_LargestLiveBytes{};
};
} // namespace itk::ocl

#endif
