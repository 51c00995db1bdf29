// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_ops_Cutter_h
#define OclImaging_ops_Cutter_h

#include "ops/Stage.h"

/** \file
 * Cuts a stage into blocks that fit the room. */

namespace itk::ocl
{
/** In bytes: as many as could be moved in the same time. Infinite if not even one pixel fits. */
double
EstimateCost(const Job & job, const Stage & whole, std::uint64_t room);

/** Empty if not even single pixels fit. A stage that follows another has one branch, and takes over the other's
 * buffers where that pays. */
std::optional<Stage>
CutToFit(const Job & job, const Stage & whole, std::uint64_t room, const Stage * previous);

/** The least room in which the stage can run, once it is known that the given room is too small for some stage. */
std::uint64_t
BytesForOnePixel(const Job & job, const Stage & whole, std::uint64_t room);
} // namespace itk::ocl

#endif
