// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/metrics/Kappa.h"

#include "KernelSources.h"
#include "registration/LevelImage.h"

#include <cmath>

namespace itk::ocl::reg
{
namespace
{
#include "kernels/registration/metrics/KappaConstants.cl"
} // namespace

Metric
Kappa(const KappaOptions & options)
{
  const auto addConstants = [options](const MetricContext & context, Kernel & kernel) {
    // elastix's margin, or for a large label what interpolation in float needs.
    const double    value = options.foreground.value_or(0);
    const double    margin = std::max(1e-3, 1e-6 * std::abs(value));
    MetricConstants constants{};
    constants.above = options.foreground ? value - margin : margin;
    constants.below = options.foreground ? value + margin : HUGE_VAL;
    constants.valueAtNoOverlap = options.isComplement ? 1 : 0;
    constants.valuePerOverlap = options.isComplement ? -1 : 1;
    for (unsigned int axis = 0; axis < context.inputs.GetDimension(); ++axis)
    {
      constants.edgeGradients.s[axis] = context.unitGradient * LengthsOfColumns(context.moving.grid.indexToPoint)[axis];
    }
    kernel.AddArgument(constants);
  };
  Metric metric{ kernels::KappaConstants, kernels::Kappa, Metric::Reads::Images, addConstants };
  metric.readsWholeImages = true;
  return metric;
}
} // namespace itk::ocl::reg
