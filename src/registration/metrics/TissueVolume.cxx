// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/metrics/TissueVolume.h"

#include "KernelSources.h"
#include "mapping/Voxels.h"
#include "registration/LevelImage.h"
#include "registration/OptionError.h"

#include <algorithm>
#include <cmath>

namespace itk::ocl::reg
{
namespace
{
#include "kernels/registration/metrics/TissueVolumeConstants.cl"
} // namespace

Metric
TissueVolume(double air, double tissue)
{
  RequirePositive("the value of tissue less that of air", tissue - air);
  const auto addConstants = [air, contrast = tissue - air](const MetricContext & context, Kernel & kernel) {
    const unsigned int dimension = context.inputs.GetDimension();
    const ValueRange & fixed = context.fixed.range;
    const ValueRange & moving = context.moving.range;
    const double       unit =
      ValueRange{ 0, std::max({ fixed.most - air, air - fixed.least, moving.most - air, air - moving.least }) }
        .GetWidth();

    MetricConstants constants{};
    constants.air = air;
    constants.densityScale = 1 / unit;
    constants.volumeRatio = DeterminantOf(context.moving.grid.indexToPoint, dimension) /
                            DeterminantOf(context.fixed.grid.indexToPoint, dimension);
    constants.volumeWeight = unit / context.unitGradient;
    constants.valueFactor = std::pow(unit / contrast, 2);
    constants.gainFactor = 2 * unit / contrast * context.unitGradient / contrast;
    kernel.AddArgument(constants);
  };
  Metric metric{ kernels::TissueVolumeConstants, kernels::TissueVolume, Metric::Reads::Images, addConstants };
  metric.readsSlopes = true;
  return metric;
}
} // namespace itk::ocl::reg
