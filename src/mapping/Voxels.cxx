// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "mapping/Voxels.h"

#include "KernelSources.h"

#include "vnl/vnl_inverse.h"

#include <algorithm>
#include <cmath>

namespace itk::ocl
{
namespace
{
using Matrix3 = vnl_matrix_fixed<double, 3, 3>;

Matrix3
MatrixOf(const Affine & map, unsigned int dimension)
{
  Matrix3 matrix;
  matrix.set_identity();
  for (unsigned int row = 0; row < dimension; ++row)
  {
    std::copy_n(map.matrix[row].begin(), dimension, matrix[row]);
  }
  return matrix;
}
} // namespace

Kernel
MakeVoxelKernel(Job &                               job,
                const Layout &                      input,
                std::initializer_list<const char *> sources,
                const std::string &                 name,
                const Defines &                     defines)
{
  std::string source = ProgramSource({ kernels::Voxels });
  for (const char * part : sources)
  {
    source += part;
  }
  Defines all = PixelDefines(job, input, input.With(ScalarType::Float32), ScalarType::Float32);
  return { job, source, name, all.Set("DIMENSION", input.dimension).Append(defines) };
}

cl_float4
ToFloat4(const Coordinates & values)
{
  cl_float4 rounded{};
  std::copy(values.begin(), values.end(), rounded.s);
  return rounded;
}

cl_float16
ToFloat16(const Affine & map)
{
  cl_float16 columns{};
  for (unsigned int row = 0; row < 3; ++row)
  {
    for (unsigned int column = 0; column < 4; ++column)
    {
      columns.s[4 * column + row] = static_cast<float>(column < 3 ? map.matrix[row][column] : map.offset[row]);
    }
  }
  return columns;
}

Affine
MapIndices(const Grid & from, const Affine & map, const Grid & to)
{
  return to.pointToIndex.After(map.After(from.indexToPoint));
}

bool
HaveOneGrid(const Grid & one, const Grid & other, unsigned int dimension)
{
  // Above the differences that ITK takes for the same grid.
  constexpr double tolerance = 1e-4;
  const Affine     error = DifferenceOf(MapIndices(one, Affine::Identity(), other), Affine::Identity());
  const auto       isSmall = [dimension](const Coordinates & values) {
    return std::all_of(
      values.begin(), values.begin() + dimension, [](double value) { return std::abs(value) < tolerance; });
  };
  return isSmall(error.offset) && std::all_of(error.matrix.begin(), error.matrix.begin() + dimension, isSmall);
}

double
DeterminantOf(const Affine & map, unsigned int dimension)
{
  return vnl_det(MatrixOf(map, dimension));
}

Affine
InverseOf(const Affine & map, unsigned int dimension)
{
  const Matrix3 matrix = vnl_inverse(MatrixOf(map, dimension));
  Affine        inverse;
  for (unsigned int row = 0; row < dimension; ++row)
  {
    std::copy_n(matrix[row], dimension, inverse.matrix[row].begin());
  }
  inverse.offset = ScaleAndShift(-1)(inverse(map.offset));
  return inverse;
}

Coordinates
ReciprocalsOf(Coordinates values)
{
  for (double & value : values)
  {
    value = value != 0 ? 1 / value : 0;
  }
  return values;
}

Affine
ScaleAndShift(double factor, const Coordinates & offset)
{
  Affine map{ {}, offset };
  for (unsigned int axis = 0; axis < MaximumDimension; ++axis)
  {
    map.matrix[axis][axis] = factor;
  }
  return map;
}

Affine
DifferenceOf(const Affine & one, const Affine & other)
{
  Affine difference = one;
  for (unsigned int row = 0; row < MaximumDimension; ++row)
  {
    difference.offset[row] -= other.offset[row];
    for (unsigned int column = 0; column < MaximumDimension; ++column)
    {
      difference.matrix[row][column] -= other.matrix[row][column];
    }
  }
  return difference;
}
} // namespace itk::ocl
