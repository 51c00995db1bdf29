// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "detail/itkOclDataManager.h"

#include "runtime/EvictableVolume.h"

namespace itk
{
OclDataManager::~OclDataManager() = default;

bool
OclDataManager::IsOnDevice() const
{
  const std::lock_guard lock(m_Mutex);
  return m_Evictable && m_Evictable->IsOnDevice();
}

ocl::Volume
OclDataManager::GetDeviceVolume() const
{
  const std::lock_guard lock(m_Mutex);
  return m_Evictable ? m_Evictable->Use() : ocl::Volume();
}

void
OclDataManager::SetDeviceVolume(ocl::Volume volume)
{
  const std::lock_guard lock(m_Mutex);
  const std::size_t     bytes = volume.buffer ? volume.Bytes() : 0;
  m_Evictable = volume.buffer ? ocl::EvictableVolume::Create(std::move(volume), &m_Allocator) : nullptr;
  this->FreeHostBuffer(bytes);
  m_IsAway = m_Evictable != nullptr;
}

void
OclDataManager::DropDeviceVolume() const
{
  const std::lock_guard lock(m_Mutex);
  m_Evictable = nullptr;
  m_IsAway = false;
}

void
OclDataManager::Download()
{
  const std::lock_guard lock(m_Mutex);
  // Another thread may have been first.
  if (m_Evictable)
  {
    this->AdoptHostBuffer(m_Evictable->MoveOut());
    m_Evictable = nullptr;
    m_IsAway = false;
  }
}
} // namespace itk
