// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/Poses.h"

#include "mapping/Chain.h"

#include "vnl/algo/vnl_determinant.h"
#include "vnl/algo/vnl_svd.h"

#include <algorithm>
#include <cmath>

namespace itk::ocl::reg
{
namespace
{
vnl_matrix<double>
ToVnl(const Affine & map, unsigned int dimension)
{
  vnl_matrix<double> matrix(dimension, dimension);
  for (unsigned int row = 0; row < dimension; ++row)
  {
    matrix.set_row(row, map.matrix[row].data());
  }
  return matrix;
}

Affine
FromVnl(const vnl_matrix<double> & matrix)
{
  Affine map = Affine::Identity();
  for (unsigned int row = 0; row < matrix.rows(); ++row)
  {
    std::copy_n(matrix[row], matrix.cols(), map.matrix[row].begin());
  }
  return map;
}
} // namespace

Affine
MovedToTake(Affine map, const Coordinates & from, const Coordinates & to)
{
  const Coordinates reached = map(from);
  for (unsigned int axis = 0; axis < MaximumDimension; ++axis)
  {
    map.offset[axis] += to[axis] - reached[axis];
  }
  return map;
}

Affine
RigidPartOf(const Affine & map, const Coordinates & centre, unsigned int dimension)
{
  const vnl_svd<double> factors(ToVnl(map, dimension));
  vnl_matrix<double>    left = factors.U();
  if (vnl_determinant(left * factors.V().transpose()) < 0)
  {
    left.scale_column(dimension - 1, -1);
  }
  return MovedToTake(FromVnl(left * factors.V().transpose()), centre, map(centre));
}

Affine
MeanOf(const std::vector<Affine> & maps)
{
  Affine mean;
  for (const Affine & map : maps)
  {
    mean = AddScaled(mean, 1 / static_cast<double>(maps.size()), map);
  }
  return mean;
}

Coordinates
AnglesOf(const Affine & rigid, unsigned int dimension)
{
  const auto & rows = rigid.matrix;
  const double aboutZ = std::atan2(rows[1][0], rows[0][0]);
  if (dimension == 2)
  {
    return { 0, 0, aboutZ };
  }
  return { std::atan2(rows[2][1], rows[2][2]), std::atan2(-rows[2][0], std::hypot(rows[2][1], rows[2][2])), aboutZ };
}

Coordinates
CentreOf(const Grid & grid)
{
  Coordinates middle{};
  for (unsigned int axis = 0; axis < MaximumDimension; ++axis)
  {
    middle[axis] = static_cast<double>(grid.region.index[axis] + grid.region.End(axis) - 1) / 2;
  }
  return grid.indexToPoint(middle);
}
} // namespace itk::ocl::reg
