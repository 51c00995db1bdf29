// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_DeviceMemory_h
#define OclImaging_registration_DeviceMemory_h

#include "itkOclJob.h"
#include "runtime/MemoryLock.h"

/** \file
 * How a registration shares the device's budget with filters and with other registrations. */

namespace itk::ocl::reg
{
/** Held round each allocation. It waits for the filters at work, so what they borrow for a moment cannot make the
 * allocation fail, and they plan their blocks with the room that it leaves.
 *
 * It is not held for a whole stage, because an observer may wait for a thread that runs a filter. Python's do. */
class AllocationLock : public MemoryLock
{
public:
  explicit AllocationLock(const Job & job)
    : MemoryLock(job.GetDevice(), Kind::Exclusive)
  {}
};

/** A stage's share of the budget. Stages that do not fit the device together run one after the other. */
class MemoryReservation
{
public:
  /** Waits until other stages leave so many bytes, have all ended, or stand still. */
  MemoryReservation(const Job & job, std::uint64_t bytes);
  MemoryReservation(const MemoryReservation &) = delete;
  MemoryReservation &
  operator=(const MemoryReservation &) = delete;
  ~MemoryReservation();

private:
  const Device & m_Device;
  std::uint64_t  m_Bytes;
};
} // namespace itk::ocl::reg

#endif
