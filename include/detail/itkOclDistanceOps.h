// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclDistanceOps_h
#define itkOclDistanceOps_h

#include "detail/itkOclGeometry.h"
#include "detail/itkOclScalarValue.h"
#include "itkOclPass.h"

/** \file
 * Exact Euclidean distances. An object is all the pixels that are not background, and its contour is those of them that
 * have a background pixel among their 8 or 26 neighbours. */

namespace itk::ocl
{
struct DistanceOptions
{
  Coordinates spacing{ 1, 1, 1, 1 };
  ScalarValue background{};
  bool        isSquared{ false };
  bool        isInsidePositive{ false };
};

/** The signed distance of each pixel to the contour. The source is the passes' input. */
OclImaging_EXPORT Passes
MapDistances(const Job & job, const Source & input, const Layout & output, const DistanceOptions & options);

/** Of the pixels of one object to another object. */
struct DirectedDistances
{
  std::uint64_t count;
  double        greatest;
  double        mean;
};

/** The background of both images is 0. */
OclImaging_EXPORT DirectedDistances
MeasureDistances(Job & job, const Source & from, const Source & to, const Coordinates & spacing);
} // namespace itk::ocl

#endif
