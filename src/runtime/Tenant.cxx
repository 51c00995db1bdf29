// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "runtime/Tenant.h"

#include "runtime/Device.h"
#include "runtime/HostMemory.h"

namespace itk::ocl
{
namespace
{
std::atomic<std::uint64_t> useCount{ 0 };
}

std::shared_ptr<Tenant>
Tenant::Create(Volume volume, const HostAllocator * allocator)
{
  auto tenant = std::make_shared<Tenant>(std::move(volume), allocator);
  tenant->m_Device.pool.SetTenant(tenant->m_Entry, tenant);
  return tenant;
}

Tenant::Tenant(Volume volume, const HostAllocator * allocator)
  : m_Device(*volume.buffer->device)
  , m_Allocator(allocator)
  , m_Entry(m_Device.pool.AddTenant())
  , m_LastUse(++useCount)
  , m_Volume(std::move(volume))
{}

Tenant::~Tenant()
{
  m_Volume = {};
  m_Device.pool.RemoveTenant(m_Entry);
}

Volume
Tenant::Use()
{
  m_LastUse = ++useCount;
  const std::lock_guard lock(m_Mutex);
  return m_Volume;
}

void *
Tenant::MoveOut()
{
  const std::lock_guard lock(m_Mutex);
  if (m_Volume.buffer)
  {
    this->Evict();
  }
  return m_Evicted.release();
}

bool
Tenant::IsOnDevice() const
{
  const std::lock_guard lock(m_Mutex);
  return m_Volume.buffer != nullptr;
}

std::size_t
Tenant::GetUnusedBytes() const
{
  const std::lock_guard lock(m_Mutex);
  return m_Volume.buffer.use_count() == 1 ? m_Volume.buffer->bytes : 0;
}

void
Tenant::EvictIfUnused()
{
  const std::lock_guard lock(m_Mutex);
  if (m_Volume.buffer.use_count() == 1)
  {
    this->Evict();
  }
}

void
Tenant::Evict()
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
