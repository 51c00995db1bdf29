// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/metrics/PointDistance.h"

#include "KernelSources.h"
#include "registration/LevelImage.h"

#include <algorithm>

namespace itk::ocl::reg
{
namespace
{
#include "kernels/registration/metrics/PointDistanceConstants.cl"

void
AddConstants(const MetricContext & context, Kernel & kernel)
{
  const Grid & grid = context.moving.grid;
  double       unit = DiameterOf(grid);
  for (std::size_t pair = 0; pair < context.inputs.fixedPoints.size(); ++pair)
  {
    // The sums have room for a thousand times the unit.
    unit = std::max(unit, DistanceBetween(context.inputs.fixedPoints[pair], context.inputs.movingPoints[pair]) / 100);
  }
  MetricConstants constants{};
  for (int entry = 0; entry < 9; ++entry)
  {
    constants.indexToUnits.columns[entry / 3].s[entry % 3] = grid.indexToPoint.matrix[entry % 3][entry / 3] / unit;
  }
  constants.unit = unit;
  kernel.AddArgument(constants);
}
} // namespace

Metric
PointDistance()
{
  return { kernels::PointDistanceConstants, kernels::PointDistance, Metric::Reads::Points, AddConstants };
}
} // namespace itk::ocl::reg
