// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_blocks_Partition_h
#define OclImaging_blocks_Partition_h

#include "blocks/PassGroup.h"

/** \file
 * Cuts a group into blocks that fit the room. */

namespace itk::ocl
{
/** In bytes: as many as could be moved in the same time. Infinite if not even one pixel fits. */
double
EstimateCost(const Job & job, const PassGroup & whole, std::uint64_t room);

/** Empty if not even single pixels fit. A group that follows another has one branch, and takes over the other's
 * buffers where that pays. */
std::optional<PassGroup>
PartitionToFit(const Job & job, const PassGroup & whole, std::uint64_t room, const PassGroup * previous);

/** The least room in which the group can run, once it is known that the given room is too small for some group. */
std::uint64_t
BytesForOnePixel(const Job & job, const PassGroup & whole, std::uint64_t room);
} // namespace itk::ocl

#endif
