// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/metrics/TissueVolume.h"

#include "KernelSources.h"
#include "registration/LevelImage.h"
#include "registration/OptionError.h"

#include "vnl/vnl_det.h"

#include <algorithm>
#include <cmath>

namespace itk::ocl::reg
{
namespace
{
#include "kernels/registration/metrics/TissueVolumeConstants.cl"

/** Negative if the grid is mirrored. */
double
VolumeOfPixel(const Grid & grid, unsigned int dimension)
{
  const auto & rows = grid.indexToPoint.matrix;
  return dimension == 2 ? vnl_det(rows[0].data(), rows[1].data())
                        : vnl_det(rows[0].data(), rows[1].data(), rows[2].data());
}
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
    constants.volumeRatio =
      VolumeOfPixel(context.moving.grid, dimension) / VolumeOfPixel(context.fixed.grid, dimension);
    constants.volumeWeight = unit / context.unitGradient;
    constants.valueFactor = std::pow(unit / contrast, 2);
    constants.gainFactor = 2 * unit / contrast * context.unitGradient / contrast;
    kernel.AddArgument(constants);
  };
  return { kernels::TissueVolumeConstants, kernels::TissueVolume, Metric::Reads::Images, addConstants };
}
} // namespace itk::ocl::reg
