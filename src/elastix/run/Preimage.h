// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef src_elastix_Preimage_h
#define src_elastix_Preimage_h

#include "itkOclPointMapping.h"

#include "vnl/vnl_inverse.h"

namespace itk::ocl::elx
{
/** Newton's step from `position`, whose image falls short of the target by `miss`. Zero where there is no way to go. */
template <unsigned int VDimension, typename TMap>
Vector<double, VDimension>
NewtonStep(const TMap & map, const Point<double, VDimension> & position, const Vector<double, VDimension> & miss)
{
  // Differences, because ITK's B-spline transform has no derivative with respect to position.
  const double reach = 1e-3 * miss.GetNorm() + 1e-9 * position.GetVectorFromOrigin().GetNorm();
  Matrix<double, VDimension, VDimension> jacobian;
  for (unsigned int column = 0; column < VDimension; ++column)
  {
    Vector<double, VDimension> offset(0.0);
    offset[column] = reach;
    const auto change = map(position + offset) - map(position - offset);
    for (unsigned int row = 0; row < VDimension; ++row)
    {
      jacobian(row, column) = change[row] / (2 * reach);
    }
  }
  const bool isRegular = std::isnormal(vnl_det(jacobian.GetVnlMatrix()));
  const auto step = isRegular ? decltype(jacobian)(vnl_inverse(jacobian.GetVnlMatrix())) * miss : miss;
  return step.GetNorm() < OclFileLimits::Magnitude ? step : Vector<double, VDimension>(0.0);
}

/** Searches from `start` for a point that the function takes to within `tolerance` of `target`. Returns the best. */
template <unsigned int VDimension, typename TMap>
typename OclPointMapping<VDimension>::Preimage
FindPreimage(const TMap &                      map,
             const Point<double, VDimension> & target,
             const Point<double, VDimension> & start,
             double                            tolerance,
             int                               iterations = 100)
{
  using Preimage = typename OclPointMapping<VDimension>::Preimage;
  constexpr int halvings = 8;
  const auto    evaluate = [&](const Point<double, VDimension> & position) {
    return Preimage{ position, map(position).EuclideanDistanceTo(target) };
  };

  Preimage current = evaluate(start);
  Preimage best = current;
  for (int i = 0; i < iterations && best.Residual > tolerance && current.Residual < OclFileLimits::Magnitude; ++i)
  {
    const auto     step = NewtonStep(map, current.Position, target - map(current.Position));
    const Preimage whole = evaluate(current.Position + step);
    Preimage       next = whole;
    for (int halved = 1; halved <= halvings && next.Residual >= current.Residual; ++halved)
    {
      next = evaluate(current.Position + step / (1 << halved));
    }
    // When no step helps, the whole one may still cross a fold, or the jump at the edge of a B-spline's grid.
    current = next.Residual < current.Residual ? next : whole;
    best = current.Residual < best.Residual ? current : best;
  }
  return best;
}
} // namespace itk::ocl::elx

#endif
