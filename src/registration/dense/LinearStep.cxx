// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/dense/LinearStep.h"

#include "vnl/vnl_quaternion.h"

#include <algorithm>

namespace itk::ocl::dense
{
namespace
{
constexpr std::size_t  MostParameters = 12;
constexpr unsigned int Offset = 3;

/** The place of a product of two of x, y, z and 1 among the moments. Less 4, it also finds a curvature. */
constexpr std::array<std::array<int, 4>, 4> MomentOf{
  { { 4, 7, 9, 0 }, { 7, 5, 8, 1 }, { 9, 8, 6, 2 }, { 0, 1, 2, 3 } }
};

struct Entry
{
  unsigned int row;
  unsigned int column;
  double       sign;
};

/** The entries of the motion that a parameter sets: two for a rotation, and otherwise one. */
using Parameter = std::vector<Entry>;

std::vector<Parameter>
ListParameters(bool isRigid, unsigned int dimension)
{
  std::vector<Parameter> parameters;
  for (unsigned int row = 0; row < dimension; ++row)
  {
    parameters.push_back({ { row, Offset, 1 } });
    for (unsigned int column = 0; column < (isRigid ? row : dimension); ++column)
    {
      parameters.push_back(isRigid ? Parameter{ { row, column, 1 }, { column, row, -1 } }
                                   : Parameter{ { row, column, 1 } });
    }
  }
  return parameters;
}

/** Each row is an equation, and ends with its right side. The matrix is positive definite, so it needs no pivots. */
using Equations = std::array<std::array<double, MostParameters + 1>, MostParameters>;

/** Leaves the solution in the last column. vnl's solvers allocate, and the search solves thousands of these. */
void
Solve(Equations & equations, std::size_t count)
{
  for (std::size_t pivot = 0; pivot < count; ++pivot)
  {
    for (std::size_t row = 0; row < count; ++row)
    {
      const double factor =
        row == pivot ? 1 - 1 / equations[pivot][pivot] : equations[row][pivot] / equations[pivot][pivot];
      for (std::size_t column = pivot; column <= count; ++column)
      {
        equations[row][column] -= factor * equations[pivot][column];
      }
    }
  }
}

Motion
SolveDamped(const BlockSums & sums, const std::vector<Parameter> & parameters, double damping)
{
  const std::size_t count = parameters.size();
  Equations         equations{};
  double            trace = 0;
  for (std::size_t first = 0; first < count; ++first)
  {
    for (const Entry & one : parameters[first])
    {
      equations[first][count] += one.sign * sums.slopes[one.row][one.column];
      for (std::size_t second = 0; second < count; ++second)
      {
        for (const Entry & other : parameters[second])
        {
          equations[first][second] +=
            one.sign * other.sign *
            sums.curvatures[MomentOf[one.row][other.row] - 4][MomentOf[one.column][other.column]];
        }
      }
    }
    trace += equations[first][first];
  }
  Motion motion;
  if (!(trace > 1e-9))
  {
    return motion;
  }
  for (std::size_t row = 0; row < count; ++row)
  {
    equations[row][row] += damping * trace / static_cast<double>(count);
  }
  Solve(equations, count);
  for (std::size_t number = 0; number < count; ++number)
  {
    for (const Entry & entry : parameters[number])
    {
      (entry.column == Offset ? motion.offset[entry.row] : motion.matrix[entry.row][entry.column]) =
        entry.sign * equations[number][count];
    }
  }
  return motion;
}
} // namespace

Motion
SolveForMotion(const BlockSums & sums, bool isRigid, unsigned int dimension)
{
  static const std::array<std::vector<Parameter>, 4> parameters{
    ListParameters(false, 2), ListParameters(true, 2), ListParameters(false, 3), ListParameters(true, 3)
  };
  // What the images do not tell, such as a slab's tilt, then stays as it is.
  constexpr double damping = 0.01;
  return SolveDamped(sums, parameters[2 * (dimension - 2) + (isRigid ? 1 : 0)], damping);
}

Affine
ApplyMotion(const Affine & transform, const Motion & motion, bool isRigid)
{
  const auto & slopes = motion.matrix;
  const Affine change = isRigid ? RotationAbout({ slopes[2][1], slopes[0][2], slopes[1][0] })
                                : DifferenceOf(Affine{ slopes }, ScaleAndShift(-1));
  return { change.After(transform).matrix, ScaleAndShift(1, motion.offset)(transform.offset) };
}

Affine
RotationAbout(const Coordinates & axis)
{
  Affine rotation = Affine::Identity();
  if (const double angle = std::hypot(axis[0], axis[1], axis[2]); angle > 0)
  {
    const vnl_vector_fixed<double, 3> direction(axis[0] / angle, axis[1] / angle, axis[2] / angle);
    const auto matrix = vnl_quaternion<double>(direction, angle).rotation_matrix_transpose().transpose();
    for (unsigned int row = 0; row < 3; ++row)
    {
      std::copy_n(matrix[row], 3, rotation.matrix[row].begin());
    }
  }
  return rotation;
}

double
MeanProductOf(const Affine & one, const Affine & other, unsigned int dimension)
{
  double sum = 0;
  for (unsigned int row = 0; row < dimension; ++row)
  {
    sum += one.offset[row] * other.offset[row];
    for (unsigned int column = 0; column < dimension; ++column)
    {
      sum += one.matrix[row][column] * other.matrix[row][column] / dimension;
    }
  }
  return sum;
}

Affine
FitAffineMap(const std::vector<Coordinates> & from, const std::vector<Coordinates> & to, unsigned int dimension)
{
  // The normal equations of landmarks are those of least squares.
  BlockSums sums;
  for (std::size_t number = 0; number < from.size(); ++number)
  {
    sums.AddLandmark(from[number], ScaleAndShift(-1, to[number])(from[number]), 1);
  }
  return ApplyMotion(Affine::Identity(), SolveDamped(sums, ListParameters(false, dimension), 1e-9), false);
}
} // namespace itk::ocl::dense
