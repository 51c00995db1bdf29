// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclDataManager_h
#define itkOclDataManager_h

#include "itkOclVolume.h"

#include <atomic>
#include <mutex>

namespace itk
{
namespace ocl
{
class EvictableVolume;
class GuardedBuffer;
} // namespace ocl


/** \class OclDataManager
 * \brief Knows where one buffer's pixels are: on the host or on a device, never both.
 *
 * Writes on the host cannot be seen, so a device copy beside a host buffer could never be trusted.
 * When the device runs short of memory, pixels that no filter is using move to the host by themselves.
 * Where the system allows, the host keeps a guarded buffer for pixels that are away, and an access to it downloads
 * them. Any number of threads may read the pixels, or ask for them on the host, at once.
 *
 * \ingroup OclImaging
 */
class OclImaging_EXPORT OclDataManager
{
public:
  /** While it lives, this thread may give a container to another owner without a download. */
  class OclImaging_EXPORT SharingScope
  {
  public:
    SharingScope();
    SharingScope(const SharingScope &) = delete;
    SharingScope &
    operator=(const SharingScope &) = delete;
    ~SharingScope();
  };

  OclDataManager(const OclDataManager &) = delete;
  OclDataManager &
  operator=(const OclDataManager &) = delete;

  bool
  IsOnDevice() const;

  /** Whether the host's buffer lacks the pixels: they are on a device, or were evicted and are not yet handed over. */
  bool
  IsAway() const
  {
    return m_IsAway.load(std::memory_order_acquire);
  }

  /** Downloads the pixels if they are on a device, and frees them there. */
  void
  MoveToHost()
  {
    if (this->IsAway())
    {
      this->TakeBack(true);
    }
  }

  /** Like MoveToHost(), for a caller who will overwrite every pixel. */
  void
  MoveToHostUninitialized()
  {
    this->TakeBack(false);
  }

  /** The pixels on the device. The volume has no buffer while they are on the host. */
  ocl::Volume
  GetDeviceVolume() const;

  /** Makes the volume the only copy of the pixels. With no argument, there are no pixels left. */
  void
  SetDeviceVolume(ocl::Volume volume = {});

protected:
  explicit OclDataManager(const ocl::HostAllocator & allocator)
    : m_Allocator(allocator)
  {}

  virtual ~OclDataManager();

  /** For when the host's buffer is replaced. */
  void
  DropDeviceVolume() const;

  /** A new owner may be a plain image, which would never ask for the pixels. */
  void
  PrepareForNewOwner() noexcept;

  /** For when the container gives up its buffer. True if that is the guarded one, which it then must not delete. */
  bool
  ReleaseIfGuarded(const void * pixels, bool managesMemory);

  /** Frees the host's buffer, and records how many bytes of pixels are elsewhere. */
  virtual void
  FreeHostBuffer(std::size_t bytesOnDevice) = 0;

  /** Takes the guarded buffer, or one that the allocator made. */
  virtual void
  AdoptHostBuffer(void * pixels) = 0;

private:
  void
  TakeBack(bool downloads);

  const ocl::HostAllocator &                    m_Allocator;
  mutable std::mutex                            m_Mutex;
  mutable std::shared_ptr<ocl::EvictableVolume> m_Evictable;
  mutable std::shared_ptr<ocl::GuardedBuffer>   m_Guarded;
  mutable std::atomic<bool>                     m_IsAway{ false };
};
} // namespace itk

#endif
