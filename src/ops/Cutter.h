// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_ops_Cutter_h
#define OclImaging_ops_Cutter_h

#include "ops/Stage.h"

/** \file
 * Splits a stage in two, again and again, until its blocks fit the room. */

namespace itk::ocl
{
/** In bytes: as many as could be moved in the same time. Infinite if not even one pixel fits. */
double
EstimateCost(const Job & job, const Stage & whole, std::uint64_t room);

/** Throws OclOutOfMemoryError if not even one pixel fits. */
Stage
CutToFit(const Job & job, const Stage & whole, std::uint64_t room);
} // namespace itk::ocl

#endif
