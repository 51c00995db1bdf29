// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_ops_Planner_h
#define OclImaging_ops_Planner_h

#include "ops/Stage.h"

namespace itk::ocl
{
/** Groups the products' passes into stages that fit the room.
 *
 * A stage takes each block through several passes, and needs a halo for all of them. Between stages, the whole
 * image goes to the host and back. The planner picks the stages that move the fewest bytes. */
std::vector<Stage>
PlanStages(const Job & job, const Layout & source, const std::vector<const Product *> & products, std::uint64_t room);
} // namespace itk::ocl

#endif
