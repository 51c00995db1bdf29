// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/metrics/BendingEnergy.h"

#include "KernelSources.h"
#include "registration/LevelImage.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace itk::ocl::reg
{
namespace
{
#include "kernels/registration/metrics/BendingEnergyConstants.cl"

void
AddConstants(const MetricContext & context, Kernel & kernel)
{
  const auto & rows = context.toTransformSpace.matrix;
  const auto   product = [&rows](int a, int b) {
    return std::inner_product(rows[a].begin(), rows[a].begin() + 3, rows[b].begin(), 0.0);
  };
  const double greatest =
    std::max({ product(0, 0), product(1, 1), context.inputs.GetDimension() == 3 ? product(2, 2) : 0 });
  MetricConstants constants{};
  for (int entry = 0; entry < 9; ++entry)
  {
    constants.metricTensor[entry / 3].s[entry % 3] = product(entry / 3, entry % 3) / greatest;
  }
  constants.displacementScale = std::sqrt(greatest);
  constants.valueFactor = greatest;
  constants.gainFactor = 2 * std::pow(greatest, 1.5);
  kernel.AddArgument(constants);
}
} // namespace

Metric
BendingEnergy()
{
  Metric metric{ kernels::BendingEnergyConstants, kernels::BendingEnergy, Metric::Reads::Transform, AddConstants };
  metric.readsSlopes = true;
  return metric;
}
} // namespace itk::ocl::reg
