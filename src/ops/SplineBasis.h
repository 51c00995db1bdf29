// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_ops_SplineBasis_h
#define OclImaging_ops_SplineBasis_h

#include "detail/itkOclControlPointOps.h"
#include "ops/BandMatrix.h"

namespace itk::ocl
{
/** The B-splines of a line of control points, sampled at a line of pixels that spans their whole domain. */
class SplineBasis
{
public:
  /** Fails if the pixels or the control points are too few. */
  SplineBasis(const Job & job, const SplineAxis & axis, std::int64_t controlPoints, std::int64_t pixels);

  /** A row for each of these pixels, with a column for each control point. */
  BandMatrix
  Sample(std::int64_t firstPixel, std::int64_t count) const;

private:
  BandRow
  SampleAt(std::int64_t pixel) const;

  SplineAxis   m_Axis;
  std::int64_t m_ControlPoints;
  std::int64_t m_Pixels;
};
} // namespace itk::ocl

#endif
