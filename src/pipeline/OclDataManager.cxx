// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "itkOclDataManager.h"

#include "runtime/MemoryPool.h"

namespace itk
{
OclDataManager::~OclDataManager() = default;

ocl::Volume
OclDataManager::GetDeviceVolume() const
{
  const std::lock_guard lock(m_Mutex);
  return m_DeviceVolume;
}

void
OclDataManager::SetDeviceVolume(ocl::Volume volume)
{
  const std::lock_guard lock(m_Mutex);
  this->FreeHostBuffer(volume.buffer ? volume.Bytes() : 0);
  m_DeviceVolume = std::move(volume);
  m_IsOnDevice = m_DeviceVolume.buffer != nullptr;
}

void
OclDataManager::DropDeviceVolume() const
{
  const std::lock_guard lock(m_Mutex);
  m_DeviceVolume = {};
  m_IsOnDevice = false;
}

void
OclDataManager::Download()
{
  const std::lock_guard lock(m_Mutex);
  if (!m_DeviceVolume.buffer)
  {
    // Another thread was first.
    return;
  }
  try
  {
    ocl::Job("OclImage", m_DeviceVolume.buffer->device).Download(m_DeviceVolume, this->ProvideHostBuffer());
  }
  catch (...)
  {
    // A half-filled host buffer must not pass for the pixels.
    this->FreeHostBuffer(m_DeviceVolume.Bytes());
    throw;
  }
  m_DeviceVolume = {};
  m_IsOnDevice = false;
}
} // namespace itk
