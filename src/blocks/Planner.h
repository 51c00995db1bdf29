// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_blocks_Planner_h
#define OclImaging_blocks_Planner_h

#include "blocks/PassGroup.h"

namespace itk::ocl
{
/** Groups the products' passes into groups that fit the room.
 *
 * A group takes each block through several passes, and needs a halo for all of them. Between groups, the whole
 * image goes to the host and back. The planner picks the groups that move the fewest bytes. */
std::vector<PassGroup>
PlanPassGroups(const Job &                          job,
               const Layout &                       source,
               const std::vector<const Product *> & products,
               std::uint64_t                        room);
} // namespace itk::ocl

#endif
