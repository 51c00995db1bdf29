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
AddConstants(bool subtractsMeans, const MetricContext & context, Kernel & kernel)
{
  const auto rangeOf = [subtractsMeans](const LevelImage & image) {
    const double size = std::max(-image.range.least, image.range.most);
    return subtractsMeans ? image.range : ValueRange{ -size, size };
  };
  const ValueRange fixed = rangeOf(context.fixed);
  const ValueRange moving = rangeOf(context.moving);
  MetricConstants  constants{};
  constants.fixedMiddle = (fixed.least + fixed.most) / 2;
  constants.movingMiddle = (moving.least + moving.most) / 2;
  constants.fixedScale = 1 / fixed.GetWidth();
  constants.movingScale = 1 / moving.GetWidth();
  constants.gainFactor = context.unitGradient / moving.GetWidth();
  constants.subtractsMeans = subtractsMeans;
  kernel.AddArgument(constants);
}
} // namespace

Metric
Correlation(bool subtractsMeans)
{
  const auto addConstants = [subtractsMeans](const MetricContext & context, Kernel & kernel) {
    AddConstants(subtractsMeans, context, kernel);
  };
  return { kernels::CorrelationConstants, kernels::Correlation, Metric::Reads::Images, addConstants };
}
} // namespace itk::ocl::reg
