// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "runtime/MemoryLock.h"

#include "runtime/Device.h"

namespace itk::ocl
{
namespace
{
thread_local bool holdsLock = false;
}

MemoryLock::MemoryLock(Device & device, Kind kind)
  : m_Shared(device.memoryMutex, std::defer_lock)
  , m_Exclusive(device.memoryMutex, std::defer_lock)
{
  if (!holdsLock)
  {
    const std::lock_guard queue(device.memoryWaitMutex);
    kind == Kind::Shared ? m_Shared.lock() : m_Exclusive.lock();
    holdsLock = true;
  }
}

MemoryLock::~MemoryLock()
{
  holdsLock = holdsLock && !m_Shared.owns_lock() && !m_Exclusive.owns_lock();
}

bool
MemoryLock::IsHeldByThisThread()
{
  return holdsLock;
}
} // namespace itk::ocl
