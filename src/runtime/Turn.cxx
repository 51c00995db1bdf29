// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "runtime/Turn.h"

#include "runtime/Device.h"

namespace itk::ocl
{
namespace
{
thread_local bool hasTurn = false;
}

Turn::Turn(Device & device, Kind kind)
  : m_Shared(device.turn, std::defer_lock)
  , m_Sole(device.turn, std::defer_lock)
{
  if (!hasTurn)
  {
    const std::lock_guard queue(device.turnQueue);
    kind == Kind::Shared ? m_Shared.lock() : m_Sole.lock();
    hasTurn = true;
  }
}

Turn::~Turn()
{
  hasTurn = hasTurn && !m_Shared.owns_lock() && !m_Sole.owns_lock();
}
} // namespace itk::ocl
