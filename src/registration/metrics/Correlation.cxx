// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/metrics/Correlation.h"

#include "KernelSources.h"
#include "registration/LevelImage.h"

namespace itk::ocl::reg
{
namespace
{
#include "kernels/registration/metrics/CorrelationConstants.cl"

void
AddConstants(const MetricContext & context, Kernel & kernel)
{
  const ValueRange & fixed = context.fixed.range;
  const ValueRange & moving = context.moving.range;
  MetricConstants    constants{};
  constants.fixedMiddle = (fixed.least + fixed.most) / 2;
  constants.movingMiddle = (moving.least + moving.most) / 2;
  constants.fixedScale = 1 / fixed.GetWidth();
  constants.movingScale = 1 / moving.GetWidth();
  constants.gainFactor = context.unitGradient / moving.GetWidth();
  kernel.AddArgument(constants);
}
} // namespace

Metric
Correlation()
{
  return { kernels::CorrelationConstants, kernels::Correlation, Metric::Reads::Images, AddConstants };
}
} // namespace itk::ocl::reg
