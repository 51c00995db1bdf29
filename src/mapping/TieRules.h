// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_mapping_TieRules_h
#define OclImaging_mapping_TieRules_h

#include "detail/itkOclResampleOps.h"

/** \file
 * A tie is a position at which a result jumps: an image's edge, or the middle between two pixels for a
 * nearest-neighbour look-up. Aligned grids land on ties all the time, and ITK's round-off then picks the side. */

namespace itk::ocl
{
/** Positions are continuous indices along one axis. */
struct TieRule
{
  std::function<double(unsigned int axis, double position)> distanceToTie;

  /** From ITK's own position, one that a kernel is sure to treat as ITK does. */
  std::function<double(unsigned int axis, double stockPosition)> settle;
};

/** For a look-up that has no jumps. */
TieRule
NoTies();

TieRule
TiesOfImage(const Region & region, const Interpolation & interpolation);

TieRule
TiesOfDeformation(const Deformation & deformation);
} // namespace itk::ocl

#endif
