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
}


/** \class OclDataManager
 * \brief Knows where one buffer's pixels are: on the host or on a device, never both.
 *
 * Writes on the host cannot be seen, so a device copy beside a host buffer could never be trusted.
 * When the device runs short of memory, pixels that no filter is using move to the host by themselves.
 * Any number of threads may read the pixels, or ask for them on the host, at once.
 *
 * \ingroup OclImaging
 */
class OclImaging_EXPORT OclDataManager
{
public:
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
      this->Download();
    }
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

  /** Frees the host's buffer, and records how many bytes of pixels are elsewhere. */
  virtual void
  FreeHostBuffer(std::size_t bytesOnDevice) = 0;

  /** Takes over a buffer that the allocator made. */
  virtual void
  AdoptHostBuffer(void * pixels) = 0;

private:
  void
  Download();

  const ocl::HostAllocator &                    m_Allocator;
  mutable std::mutex                            m_Mutex;
  mutable std::shared_ptr<ocl::EvictableVolume> m_Evictable;
  mutable std::atomic<bool>                     m_IsAway{ false };
};
} // namespace itk

#endif
