// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "runtime/EvictableVolume.h"

#include "runtime/Device.h"
#include "runtime/HostMemory.h"

namespace itk::ocl
{
namespace
{
std::atomic<std::uint64_t> useCount{ 0 };
}

std::shared_ptr<EvictableVolume>
EvictableVolume::Create(Volume volume, const HostAllocator * allocator)
{
  auto evictable = std::make_shared<EvictableVolume>(std::move(volume), allocator);
  evictable->m_Device.pool.SetEvictable(evictable->m_Entry, evictable);
  return evictable;
}

EvictableVolume::EvictableVolume(Volume volume, const HostAllocator * allocator)
  : m_Device(*volume.buffer->device)
  , m_Allocator(allocator)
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
EvictableVolume::MoveOut()
{
  const std::lock_guard lock(m_Mutex);
  if (m_Volume.buffer)
  {
    this->Evict();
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
    this->Evict();
  }
}

void
EvictableVolume::Evict()
{
  if (m_Allocator)
  {
    decltype(m_Evicted) host(nullptr, m_Allocator->release);
    try
    {
      host.reset(m_Allocator->allocate(m_Volume.Bytes()));
    }
    catch (const std::bad_alloc &)
    {
      ThrowHostShortage("an image of " + m_Volume.Describe() + ", which stays on the device");
    }
    Job("OclImage", &m_Device).Download(m_Volume, host.get());
    m_Evicted = std::move(host);
  }
  m_Volume = {};
}
} // namespace itk::ocl
