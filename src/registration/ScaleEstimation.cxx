// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/ScaleEstimation.h"

#include <algorithm>
#include <cmath>

namespace itk::ocl::reg
{
std::vector<double>
EstimateScales(const Cost & cost)
{
  // The points stand for equal parts of the whole image, whatever the level.
  const LevelContext & context = cost.GetContext();
  const Term &         term = cost.GetFirstTerm();
  const Grid &         image = term.GetPlan().fixed.image->grid;
  const Affine         toLevel = term.GetFixed().grid.pointToIndex.After(image.indexToPoint);
  PointLattice         lattice;
  for (unsigned int axis = 0; axis < context.inputs.GetDimension(); ++axis)
  {
    lattice.counts[axis] = std::min<std::int64_t>(image.region.size[axis], 16);
    const double part = static_cast<double>(image.region.size[axis]) / static_cast<double>(lattice.counts[axis]);
    lattice.step[axis] = toLevel.matrix[axis][axis] * part;
    lattice.first[axis] = toLevel.matrix[axis][axis] * (part - 1) / 2 + toLevel.offset[axis];
  }

  const std::int64_t count = context.shape.parameterCount / context.shape.CountTimeNodes();
  const Volume       sums = context.launcher.Allocate(ScalarType::Float32, count);
  Kernel             kernel = term.MakeKernel("SumSquaredColumns");
  kernel.SetArguments(
    term.PlacePoints(lattice, 1, false), static_cast<cl_int>(lattice.Count()), context.parameters, sums);
  context.launcher.Launch(kernel, count);

  std::vector<double> scales;
  const double        negligible = std::pow(1e-5 * DiameterOf(image), 2);
  for (const float sum : context.launcher.Receive<cl_float>(sums, count))
  {
    // A parameter that moves nothing, as across a single slice, stays as it is. A shift's scale is exactly 1.
    const double scale = sum / static_cast<double>(lattice.Count());
    scales.push_back(scale == 1 || scale > negligible ? scale : 0);
  }
  context.model.OverrideScales(scales);
  scales.resize(context.shape.CountFrameValues());
  return scales;
}
} // namespace itk::ocl::reg
