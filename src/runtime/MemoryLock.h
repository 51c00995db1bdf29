// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_runtime_MemoryLock_h
#define OclImaging_runtime_MemoryLock_h

#include <cstdint>
#include <mutex>
#include <shared_mutex>

namespace itk::ocl
{
class Device;

/** Held while a thread has device memory that cannot be evicted. If the thread holds one already, as when
 * a progress observer runs another filter, it does nothing. */
class MemoryLock
{
public:
  enum class Kind : std::uint8_t
  {
    Shared,
    Exclusive ///< No other thread takes memory meanwhile, so the room that the pool reports stays free.
  };

  MemoryLock(Device & device, Kind kind);
  MemoryLock(const MemoryLock &) = delete;
  MemoryLock &
  operator=(const MemoryLock &) = delete;
  ~MemoryLock();

  static bool
  IsHeldByThisThread();

private:
  std::shared_lock<std::shared_mutex> m_Shared;
  std::unique_lock<std::shared_mutex> m_Exclusive;
};
} // namespace itk::ocl

#endif
