// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_runtime_Counters_h
#define OclImaging_runtime_Counters_h

#include "itkOclRuntime.h"

#include <algorithm>
#include <mutex>

namespace itk::ocl
{
/** The process-wide statistics. */
class Counters
{
public:
  /** Calls change(OclStatistics &) under the lock, and returns the new values. */
  template <typename TChange>
  static OclStatistics
  Update(TChange change)
  {
    Counters &            self = Instance();
    const std::lock_guard lock(self.m_Mutex);
    OclStatistics &       values = self.m_Values;
    change(values);
    values.PeakBytes = std::max(values.PeakBytes, values.LiveBytes + values.IdleBytes);
    return values;
  }

  static void
  Add(std::uint64_t OclStatistics::*counter, std::uint64_t amount = 1)
  {
    Update([=](OclStatistics & values) { values.*counter += amount; });
  }

private:
  static Counters &
  Instance()
  {
    // Never destroyed: a global image may give its buffer back during exit.
    static auto * const instance = new Counters;
    return *instance;
  }

  std::mutex    m_Mutex;
  OclStatistics m_Values;
};
} // namespace itk::ocl

#endif
