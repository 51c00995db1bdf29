// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_runtime_Turn_h
#define OclImaging_runtime_Turn_h

#include <cstdint>
#include <mutex>
#include <shared_mutex>

namespace itk::ocl
{
class Device;

/** A thread's leave to hold device memory that cannot be evicted. Within a turn that the thread already has, as when
 * a progress observer runs another filter, it does nothing. */
class Turn
{
public:
  enum class Kind : std::uint8_t
  {
    Shared,
    Sole ///< No other thread takes memory meanwhile, so the room that the pool reports stays free.
  };

  Turn(Device & device, Kind kind);
  Turn(const Turn &) = delete;
  Turn &
  operator=(const Turn &) = delete;
  ~Turn();

private:
  std::shared_lock<std::shared_mutex> m_Shared;
  std::unique_lock<std::shared_mutex> m_Sole;
};
} // namespace itk::ocl

#endif
