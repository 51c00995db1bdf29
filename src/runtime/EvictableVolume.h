// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_runtime_EvictableVolume_h
#define OclImaging_runtime_EvictableVolume_h

#include "itkOclVolume.h"

#include <atomic>
#include <list>
#include <mutex>

namespace itk::ocl
{
class Device;
class GuardedBuffer;

/** Pixels that stay on a device between uses. The pool takes their memory back when it runs short, on whichever
 * thread that happens, so this class never calls its owner. */
class EvictableVolume
{
public:
  /** When the pixels are evicted, they move to the guarded buffer, or else to memory from the allocator. With neither,
   * they are dropped. An access to the guarded buffer evicts them. */
  static std::shared_ptr<EvictableVolume>
  Create(Volume volume, const HostAllocator * allocator, const std::shared_ptr<GuardedBuffer> & guarded = nullptr);

  EvictableVolume(Volume volume, const HostAllocator * allocator, std::shared_ptr<GuardedBuffer> guarded);
  EvictableVolume(const EvictableVolume &) = delete;
  EvictableVolume &
  operator=(const EvictableVolume &) = delete;
  ~EvictableVolume();

  /** It has no buffer after an eviction. While any copy of it lives, there is no eviction. */
  Volume
  Use();

  /** Takes the pixels off the device. The caller owns the result, which is the allocator's, or null if they went to
   * the guarded buffer. */
  void *
  MoveOut(bool downloads = true);

  bool
  IsOnDevice() const;

  /** What an eviction would free. */
  std::size_t
  GetUnusedBytes() const;

  std::uint64_t
  GetLastUse() const
  {
    return m_LastUse;
  }

  void
  EvictIfUnused();

private:
  void
  Evict(bool downloads);

  Device &                                            m_Device;
  const HostAllocator *                               m_Allocator;
  std::shared_ptr<GuardedBuffer>                      m_Guarded;
  std::list<std::weak_ptr<EvictableVolume>>::iterator m_Entry;
  std::atomic<std::uint64_t>                          m_LastUse;
  mutable std::mutex                                  m_Mutex;
  Volume                                              m_Volume;
  std::unique_ptr<void, void (*)(void *)>             m_Evicted{ nullptr, nullptr };
};
} // namespace itk::ocl

#endif
