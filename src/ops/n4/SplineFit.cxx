// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "ops/n4/SplineFit.h"

#include "ops/SplineBasis.h"

#include <numeric>

namespace itk::ocl::n4
{
namespace
{
BandMatrix
Squared(BandMatrix basis)
{
  for (BandRow & row : basis)
  {
    for (float & value : row.weights)
    {
      value *= value;
    }
  }
  return basis;
}

BandMatrix
CubedOverSumOfSquares(BandMatrix basis)
{
  for (BandRow & row : basis)
  {
    const float squares = std::inner_product(row.weights.begin(), row.weights.end(), row.weights.begin(), 0.0F);
    for (float & value : row.weights)
    {
      value *= value * value / squares;
    }
  }
  return basis;
}
} // namespace

SplineFit::SplineFit(Job & job, Volume controlPoints, unsigned int order, const Volume & grid, const Volume & spline)
  : m_ControlPoints(std::move(controlPoints))
  , m_Sums(job.Allocate(m_ControlPoints))
  , m_WeightSums(job.Allocate(m_ControlPoints))
  , m_Move(job, "MoveControlPoints")
{
  // Each axis leads between a finer volume, which has pixels along it, and a coarser one, which has control points.
  Volume finer = grid;
  for (unsigned int axis = grid.dimension; axis-- > 0;)
  {
    const std::int64_t points = m_ControlPoints.region.size[axis];
    const std::int64_t pixels = grid.region.size[axis];
    const BandMatrix   basis = SplineBasis(job, { order }, points, pixels).Sample(0, pixels);

    Layout layout = finer;
    layout.region.size[axis] = points;
    const bool   isLattice = axis == 0;
    const Volume coarser = isLattice ? m_Sums : job.Allocate(layout);
    AxisProduct(job, Transpose(Squared(basis), points), axis, finer, isLattice ? m_WeightSums : coarser).Run();
    m_Summing.emplace_back(job, Transpose(CubedOverSumOfSquares(basis), points), axis, finer, coarser);
    m_Evaluating.emplace_back(
      job, basis, axis, isLattice ? m_ControlPoints : coarser, axis + 1 == grid.dimension ? spline : finer);
    finer = coarser;
  }
}

void
SplineFit::Improve()
{
  for (AxisProduct & product : m_Summing)
  {
    product.Run();
  }
  m_Move.RunItems(m_ControlPoints.ScalarCount(), m_Sums, m_WeightSums, m_ControlPoints);
  for (auto product = m_Evaluating.rbegin(); product != m_Evaluating.rend(); ++product)
  {
    product->Run();
  }
}
} // namespace itk::ocl::n4
