// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "detail/itkOclDataManager.h"

#include "runtime/EvictableVolume.h"
#include "runtime/GuardedBuffer.h"

namespace itk
{
namespace
{
thread_local int sharingScopes = 0;
} // namespace

OclDataManager::SharingScope::SharingScope()
{
  ++sharingScopes;
}

OclDataManager::SharingScope::~SharingScope()
{
  --sharingScopes;
}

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
  m_Evictable = nullptr;
  m_IsAway = false;
  this->FreeHostBuffer(bytes);
  if (!volume.buffer)
  {
    return;
  }
  // The last result's guarded buffer serves again, which saves system calls, unless an eviction may still fill it.
  if (m_Guarded.use_count() != 1 || m_Guarded->IsFilled() || m_Guarded->GetBytes() != bytes)
  {
    m_Guarded = nullptr;
    m_Guarded = ocl::GuardedBuffer::Create(bytes);
  }
  m_Evictable = ocl::EvictableVolume::Create(std::move(volume), &m_Allocator, m_Guarded);
  this->AdoptHostBuffer(m_Guarded ? m_Guarded->Get() : nullptr);
  m_IsAway = true;
}

void
OclDataManager::DropDeviceVolume() const
{
  const std::lock_guard lock(m_Mutex);
  m_Evictable = nullptr;
  m_Guarded = nullptr;
  m_IsAway = false;
}

void
OclDataManager::PrepareForNewOwner() noexcept
{
  try
  {
    if (sharingScopes == 0)
    {
      this->MoveToHost();
    }
  }
  catch (const std::exception &)
  {
    // A smart pointer cannot throw. The pixels stay where they are, and the next access tries again.
    return;
  }
}

bool
OclDataManager::ReleaseIfGuarded(const void * pixels, bool managesMemory)
{
  if (!m_Guarded || m_Guarded->Get() != pixels)
  {
    return false;
  }
  if (!managesMemory)
  {
    m_Guarded->Disown();
  }
  if (m_Guarded->IsFilled())
  {
    m_Guarded = nullptr;
  }
  return true;
}

void
OclDataManager::TakeBack(bool downloads)
{
  const std::lock_guard lock(m_Mutex);
  // Another thread may have been first.
  if (m_Evictable)
  {
    if (void * const pixels = m_Evictable->MoveOut(downloads))
    {
      this->AdoptHostBuffer(pixels);
    }
    m_Evictable = nullptr;
    m_IsAway = false;
  }
}
} // namespace itk
