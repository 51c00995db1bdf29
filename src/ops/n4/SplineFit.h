// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_ops_n4_SplineFit_h
#define OclImaging_ops_n4_SplineFit_h

#include "ops/BandMatrix.h"
#include "ops/n4/IterationKernel.h"

namespace itk::ocl::n4
{
/** ITK's approximation of scattered data by a B-spline (Lee, Wolberg and Shin), for data that lie on a grid.
 *
 * A control point moves by sum(w r B^3 / S) / sum(w B^2) over the pixels, where w is a pixel's weight, r its residual,
 * B the point's basis function there, and S the sum of B^2 over the control points. B and S are products of one factor
 * for each axis, so each sum is a product with one band matrix for each axis. */
class SplineFit
{
public:
  /** The grid holds the weights now, and the weighted residuals at each Improve(). */
  SplineFit(Job & job, Volume controlPoints, unsigned int order, const Volume & grid, const Volume & spline);

  /** Moves the control points towards the residuals, and evaluates the spline. */
  void
  Improve();

  const Volume &
  GetControlPoints() const
  {
    return m_ControlPoints;
  }

private:
  Volume                   m_ControlPoints;
  Volume                   m_Sums;
  Volume                   m_WeightSums;
  IterationKernel          m_Move;
  std::vector<AxisProduct> m_Summing;
  std::vector<AxisProduct> m_Evaluating;
};
} // namespace itk::ocl::n4

#endif
