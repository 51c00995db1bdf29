// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/transforms/RefineSpline.h"

#include <algorithm>
#include <cmath>

namespace itk::ocl::reg
{
namespace
{
/** Row `to` of the result is a sum of rows of the input. A row holds the numbers of all axes before this one. */
void
AddRow(double * to, double weight, const double * from, std::int64_t length)
{
  std::transform(to, to + length, from, to, [weight](double sum, double term) { return sum + weight * term; });
}

/** Turns values at the nodes into coefficients, by the tridiagonal system of a mirrored spline. */
void
Interpolate(double * rows, std::int64_t count, std::int64_t length, int order)
{
  const double        side = BasisAt(order, 1);
  std::vector<double> upper(count);
  for (std::int64_t row = 0; row < count; ++row)
  {
    double * const values = rows + row * length;
    const double   lower = row == 0 ? 0 : row + 1 == count ? 2 * side : side;
    const double   pivot = BasisAt(order, 0) - (row == 0 ? 0 : lower * upper[row - 1]);
    upper[row] = (row == 0 ? 2 * side : side) / pivot;
    AddRow(values, -lower, row == 0 ? values : values - length, length);
    std::transform(values, values + length, values, [pivot](double value) { return value / pivot; });
  }
  for (std::int64_t row = count - 1; row-- > 0;)
  {
    AddRow(rows + row * length, -upper[row], rows + (row + 1) * length, length);
  }
}
} // namespace

double
BasisAt(int order, double offset)
{
  const double x = std::abs(offset);
  const double left = std::max((order + 1) / 2.0 - x, 0.0);
  const double inner = std::max(left - 1, 0.0);
  return order == 1   ? left
         : order == 2 ? (left * left - 3 * inner * inner) / 2
                      : (std::pow(left, 3) - 4 * std::pow(inner, 3)) / 6;
}

std::vector<float>
RefineSpline(const std::vector<float> & nodes, const Grid & from, const Grid & to, unsigned int dimension, int order)
{
  const Affine        toOld = from.pointToIndex.After(to.indexToPoint);
  std::vector<double> values(nodes.begin(), nodes.end());
  std::int64_t        length = 4;
  for (unsigned int axis = 0; axis < dimension; length *= to.region.size[axis++])
  {
    const std::int64_t oldCount = from.region.size[axis];
    const std::int64_t newCount = to.region.size[axis];
    const std::int64_t slabs = static_cast<std::int64_t>(values.size()) / (oldCount * length);

    std::vector<double> refined(slabs * newCount * length);
    for (std::int64_t node = 0; node < newCount; ++node)
    {
      const double position = std::clamp(toOld.matrix[axis][axis] * static_cast<double>(node) + toOld.offset[axis],
                                         0.0,
                                         static_cast<double>(oldCount - 1));
      const auto   nearest = static_cast<std::int64_t>(position);
      for (std::int64_t tap = nearest - 1; tap <= nearest + 2; ++tap)
      {
        const double       weight = BasisAt(order, position - static_cast<double>(tap));
        const std::int64_t mirrored = std::abs(std::min(tap, 2 * (oldCount - 1) - tap));
        for (std::int64_t slab = 0; slab < slabs; ++slab)
        {
          AddRow(&refined[(slab * newCount + node) * length],
                 weight,
                 &values[(slab * oldCount + mirrored) * length],
                 length);
        }
      }
    }
    for (std::int64_t slab = 0; slab < slabs; ++slab)
    {
      Interpolate(&refined[slab * newCount * length], newCount, length, order);
    }
    values = std::move(refined);
  }
  return { values.begin(), values.end() };
}
} // namespace itk::ocl::reg
