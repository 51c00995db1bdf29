// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_ops_Planner_h
#define OclImaging_ops_Planner_h

#include "ops/Schedule.h"

/** \file
 * Cuts an operation into blocks that fit a device.
 *
 * A stage takes each block through several passes, and needs a halo for all of them. Between stages, the whole
 * image goes to the host and back. The planner picks the stages and the cuts that move the fewest bytes. */

namespace itk::ocl
{
/** One block travels each way while another is computed. */
constexpr unsigned int BuffersEachWay = 2;

struct Stage
{
  PassRange           passes;
  Layout              input;
  Layout              output;
  std::vector<Region> blocks{};
  /** Enough for each block. */
  Needs needs{};
  /** Whether each block reads just the pixels that it writes, so that the input and the output may share memory. */
  bool isLocal{ true };
};

/** No stage takes more than the room. Throws OclOutOfMemoryError if a single pixel would. */
std::vector<Stage>
PlanStages(const Job & job, const Passes & passes, const Layout & input, const Region & output, std::uint64_t room);
} // namespace itk::ocl

#endif
