// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef FaultLayer_h
#define FaultLayer_h

#include <cstdint>

/** \file
 * Stands between the library and OpenCL: the test program defines OpenCL's functions, and passes the calls on. */

namespace test::faults
{
enum class Call : std::uint8_t
{
  Allocation,
  Build,
  Launch,
  Transfer,
  Wait
};

/** Lets so many calls of the kind pass, and fails the next with the status. */
void
Arm(Call call, int callsToPass, int status);

/** Returns whether a call failed. */
bool
Disarm();

/** Refuses device buffers beyond this total, as if another process had the rest. */
void
LimitMemory(std::uint64_t bytes = UINT64_MAX);

/** Buffers that are not yet released, apart from pinned ones, which the library keeps. */
std::size_t
CountBuffers();

/** Whether every kernel that was queued has been waited for. */
bool
IsDrained();
} // namespace test::faults

#endif
