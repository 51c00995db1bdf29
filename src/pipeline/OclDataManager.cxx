// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "itkOclDataManager.h"

#include "runtime/Tenant.h"

namespace itk
{
OclDataManager::~OclDataManager() = default;

bool
OclDataManager::IsOnDevice() const
{
  const std::lock_guard lock(m_Mutex);
  return m_Tenant && m_Tenant->IsOnDevice();
}

ocl::Volume
OclDataManager::GetDeviceVolume() const
{
  const std::lock_guard lock(m_Mutex);
  return m_Tenant ? m_Tenant->Use() : ocl::Volume();
}

void
OclDataManager::SetDeviceVolume(ocl::Volume volume)
{
  const std::lock_guard lock(m_Mutex);
  const std::size_t     bytes = volume.buffer ? volume.Bytes() : 0;
  m_Tenant = volume.buffer ? ocl::Tenant::Create(std::move(volume), &m_Allocator) : nullptr;
  this->FreeHostBuffer(bytes);
  m_IsAway = m_Tenant != nullptr;
}

void
OclDataManager::DropDeviceVolume() const
{
  const std::lock_guard lock(m_Mutex);
  m_Tenant = nullptr;
  m_IsAway = false;
}

void
OclDataManager::Download()
{
  const std::lock_guard lock(m_Mutex);
  // Another thread may have been first.
  if (m_Tenant)
  {
    this->AdoptHostBuffer(m_Tenant->MoveOut());
    m_Tenant = nullptr;
    m_IsAway = false;
  }
}
} // namespace itk
