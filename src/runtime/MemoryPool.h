// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_runtime_MemoryPool_h
#define OclImaging_runtime_MemoryPool_h

#include "itkOclJob.h"
#include "detail/itkOclOpenCL.h"

#include <condition_variable>
#include <list>
#include <mutex>

namespace itk::ocl
{
class EvictableVolume;


/** Memory that kernels can reach: from a pool, or borrowed from the host. */
class Buffer
{
public:
  Device *    device;
  cl::Buffer  handle;
  std::size_t bytes;
  bool        isBorrowed{ false };
};

/** Keeps a device's freed buffers for reuse, and all its buffers within the budget. */
class MemoryPool
{
public:
  explicit MemoryPool(Device & device)
    : m_Device(device)
  {}

  /** A buffer for the layout, which returns to the pool with its last owner. To make room, it frees idle buffers
   * and then evicts volumes. Throws OclOutOfMemoryError when that is not enough. */
  std::shared_ptr<Buffer>
  Take(const Job & job, const Layout & layout, Lifetime lifetime);

  /** How many bytes could be taken, counting no further than is enough. */
  std::uint64_t
  GetRoom(std::uint64_t enough);

  std::uint64_t
  GetBudget() const;

  void
  ReleaseIdle();

  using EvictableList = std::list<std::weak_ptr<EvictableVolume>>;

  EvictableList::iterator
  AddEvictable();

  void
  SetEvictable(EvictableList::iterator entry, const std::shared_ptr<EvictableVolume> & evictable);

  void
  RemoveEvictable(EvictableList::iterator entry) noexcept;

private:
  using BufferList = std::list<Buffer>;

  /** Null if the budget has no room, or if the driver refuses, which sets the status. */
  std::shared_ptr<Buffer>
  TryTake(std::size_t bytes, Lifetime lifetime, cl_int & status);

  /** The longest unused first. */
  std::vector<std::shared_ptr<EvictableVolume>>
  ListEvictables();

  BufferList::iterator
  FindIdle(std::size_t bytes, std::uint64_t largestAcceptable);

  cl_int
  AddIdle(std::size_t bytes, std::uint64_t budget);

  void
  TrimIdle(std::uint64_t bytesToKeep);

  void
  GiveBack(BufferList::iterator buffer) noexcept;

  Device &                m_Device;
  std::mutex              m_Mutex;
  BufferList              m_Live;
  BufferList              m_Idle; // The longest unused first.
  EvictableList           m_Evictables;
  std::condition_variable m_EvictablesChanged;
  std::uint64_t           m_LiveBytes{};
  std::uint64_t           m_IdleBytes{};
  std::uint64_t           m_LargestLiveBytes{};
};
} // namespace itk::ocl

#endif
