// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/metrics/DisplacementMagnitude.h"

#include "KernelSources.h"
#include "registration/LevelImage.h"

namespace itk::ocl::reg
{
namespace
{
#include "kernels/registration/metrics/DisplacementMagnitudeConstants.cl"

void
AddConstants(const MetricContext & context, Kernel & kernel)
{
  const Coordinates & origin = context.fixed.grid.indexToPoint.offset;
  const double        unit = DiameterOf(context.fixed.grid) + DistanceBetween(origin, context.toMovingSpace(origin));
  Affine              toUnits;
  for (unsigned int axis = 0; axis < context.inputs.GetDimension(); ++axis)
  {
    toUnits.matrix[axis][axis] = 1 / unit;
    toUnits.offset[axis] = -origin[axis] / unit;
  }

  MetricConstants constants{};
  constants.fixedToUnits = ToAffineMap(toUnits.After(context.fixed.grid.indexToPoint));
  constants.movingToUnits = ToAffineMap(toUnits.After(context.moving.grid.indexToPoint));
  constants.unit = unit;
  kernel.AddArgument(constants);
}
} // namespace

Metric
DisplacementMagnitude()
{
  return {
    kernels::DisplacementMagnitudeConstants, kernels::DisplacementMagnitude, Metric::Reads::Transform, AddConstants
  };
}
} // namespace itk::ocl::reg
