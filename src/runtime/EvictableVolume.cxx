// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "runtime/EvictableVolume.h"

#include "runtime/Device.h"
#include "runtime/GuardedBuffer.h"
#include "runtime/HostMemory.h"

namespace itk::ocl
{
namespace
{
std::atomic<std::uint64_t> useCount{ 0 };
}

std::shared_ptr<EvictableVolume>
EvictableVolume::Create(Volume volume, const HostAllocator * allocator, const std::shared_ptr<GuardedBuffer> & guarded)
{
  auto evictable = std::make_shared<EvictableVolume>(std::move(volume), allocator, guarded);
  if (guarded)
  {
    guarded->SetAccessHandler([weak = std::weak_ptr(evictable)] {
      if (const auto accessed = weak.lock())
      {
        accessed->MoveOut();
      }
    });
  }
  evictable->m_Device.pool.SetEvictable(evictable->m_Entry, evictable);
  return evictable;
}

EvictableVolume::EvictableVolume(Volume volume, const HostAllocator * allocator, std::shared_ptr<GuardedBuffer> guarded)
  : m_Device(*volume.buffer->device)
  , m_Allocator(allocator)
  , m_Guarded(std::move(guarded))
  , m_Entry(m_Device.pool.AddEvictable())
  , m_LastUse(++useCount)
  , m_Volume(std::move(volume))
{}

EvictableVolume::~EvictableVolume()
{
  m_Volume = {};
  m_Device.pool.RemoveEvictable(m_Entry);
}

Volume
EvictableVolume::Use()
{
  m_LastUse = ++useCount;
  const std::lock_guard lock(m_Mutex);
  return m_Volume;
}

void *
EvictableVolume::MoveOut(bool downloads)
{
  const std::lock_guard lock(m_Mutex);
  if (m_Volume.buffer)
  {
    this->Evict(downloads);
  }
  return m_Evicted.release();
}

bool
EvictableVolume::IsOnDevice() const
{
  const std::lock_guard lock(m_Mutex);
  return m_Volume.buffer != nullptr;
}

std::size_t
EvictableVolume::GetUnusedBytes() const
{
  const std::lock_guard lock(m_Mutex);
  return m_Volume.buffer.use_count() == 1 ? m_Volume.buffer->bytes : 0;
}

void
EvictableVolume::EvictIfUnused()
{
  const std::lock_guard lock(m_Mutex);
  if (m_Volume.buffer.use_count() == 1)
  {
    this->Evict(true);
  }
}

void
EvictableVolume::Evict(bool downloads)
{
  const auto write = [&](void * host) {
    if (downloads)
    {
      Job("OclImage", &m_Device).Download(m_Volume, host);
    }
  };
  try
  {
    if (m_Guarded)
    {
      m_Guarded->Fill(write);
    }
    else if (m_Allocator)
    {
      decltype(m_Evicted) host(m_Allocator->allocate(m_Volume.Bytes()), m_Allocator->release);
      write(host.get());
      m_Evicted = std::move(host);
    }
  }
  catch (const std::bad_alloc &)
  {
    ThrowHostShortage("an image of " + m_Volume.Describe() + ", which stays on the device");
  }
  m_Volume = {};
}
} // namespace itk::ocl
