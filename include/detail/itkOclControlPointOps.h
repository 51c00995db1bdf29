// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclControlPointOps_h
#define itkOclControlPointOps_h

#include "itkOclPass.h"

/** \file
 * B-splines that are given by a lattice of control points, as ITK's fit to scattered data makes them. */

namespace itk::ocl
{
struct SplineAxis
{
  unsigned int order{ 3 };
  /** Whether the lattice wraps round. */
  bool isClosed{ false };
};

using SplineAxes = std::array<SplineAxis, MaximumDimension>;

/** Evaluates the lattice's spline, which stretches from the first pixel of the domain to its last. */
OclImaging_EXPORT Passes
EvaluateControlPoints(const Job & job, const Layout & lattice, const Region & domain, const SplineAxes & axes);
} // namespace itk::ocl

#endif
