// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/metrics/Rigidity.h"

#include "KernelSources.h"
#include "registration/LevelImage.h"

#include <algorithm>
#include <cmath>

namespace itk::ocl::reg
{
namespace
{
#include "kernels/registration/metrics/RigidityConstants.cl"

/** Sets the weights, and returns the factor that they lack.
 *
 * elastix divides a mixed derivative by its two spacings twice. So its square has their fourth power in the value, and
 * their third in the gradient. Users have tuned their weights to that. */
double
SetWeights(float (&weights)[8],
           const RigidityOptions & options,
           const Coordinates &     spacing,
           unsigned int            dimension,
           int                     mixedPower)
{
  const double          finest = *std::min_element(spacing.begin(), spacing.begin() + dimension);
  std::array<double, 8> exact{ 0, 0, 0, 0, 0, 0, options.orthonormality, options.properness };
  auto *                next = exact.data();
  for (unsigned int a = 0; a < dimension; ++a)
  {
    for (unsigned int b = 0; b <= a; ++b)
    {
      *next++ = options.linearity * finest * finest / std::pow(spacing[a] * spacing[b], a == b ? 2 : mixedPower);
    }
  }
  const double greatest = ValueRange{ 0, *std::max_element(exact.begin(), exact.end()) }.GetWidth();
  std::transform(exact.begin(), exact.end(), weights, [greatest](double weight) { return weight / greatest; });
  return greatest;
}

void
AddConstants(const RigidityOptions & options, const MetricContext & context, Kernel & kernel)
{
  const unsigned int dimension = context.inputs.GetDimension();
  const Affine &     nodeToPoint = context.controlPoints->indexToPoint;
  const Coordinates  spacing = LengthsOfColumns(nodeToPoint);
  const double       finest = *std::min_element(spacing.begin(), spacing.begin() + dimension);

  MetricConstants constants{};
  constants.nodeToFixed = ToAffineMap(context.fixed.grid.pointToIndex.After(nodeToPoint));
  constants.nodeToMoving = ToAffineMap(context.moving.grid.pointToIndex.After(nodeToPoint));
  constants.axes[2].s[2] = 1;
  for (unsigned int axis = 0; axis < dimension; ++axis)
  {
    const auto & rows = nodeToPoint.matrix;
    constants.axes[axis] =
      ToFloat4({ rows[0][axis] / spacing[axis], rows[1][axis] / spacing[axis], rows[2][axis] / spacing[axis] });
    constants.inverseSpacings.s[axis] = finest / spacing[axis];
  }
  constants.displacementScale = 1 / finest;
  const double mostRigid = std::max(options.images.fixed ? context.fixed.range.most : 0,
                                    options.images.moving ? context.moving.range.most : 0);
  constants.rigidityScale = 1 / ValueRange{ 0, mostRigid }.GetWidth();
  constants.valueFactor = SetWeights(constants.valueWeights, options, spacing, dimension, 4);
  constants.gainFactor = 2 / finest * SetWeights(constants.gradientWeights, options, spacing, dimension, 3);
  kernel.AddArgument(constants);
}
} // namespace

Metric
Rigidity(const RigidityOptions & options)
{
  Metric metric{ kernels::RigidityConstants, kernels::Rigidity, Metric::Reads::ControlPoints };
  metric.addConstants = [options](const MetricContext & context, Kernel & kernel) {
    AddConstants(options, context, kernel);
  };
  metric.defines.Set("HAS_FIXED", options.images.fixed.has_value())
    .Set("HAS_MOVING", options.images.moving.has_value());
  metric.defines.Set("APPLIES_INITIAL", options.appliesInitial);
  metric.rigidityImages = options.images;
  return metric;
}
} // namespace itk::ocl::reg
