// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/metrics/MutualInformation.h"

#include "KernelSources.h"
#include "registration/LevelImage.h"
#include "registration/OptionError.h"

namespace itk::ocl::reg
{
namespace
{
#include "kernels/registration/metrics/MutualInformationConstants.cl"

void
RequireUsable(const HistogramOptions & options, int leastOrder)
{
  RequireInRange("the order of a Parzen window", options.windowOrder, leastOrder, 3);
  RequireInRange("the number of histogram bins", options.bins, 4, MostHistogramBins);
  RequireInRange("a histogram's margin", options.marginRatio, 0, 100);
}

/** The range and its margins fill the bins that a whole window fits round, less a thousandth of one at each end. */
struct Placement
{
  Placement(const HistogramOptions & options, const ValueRange & range)
  {
    const int    padding = options.windowOrder / 2;
    const double span = options.bins - 1 - 2 * padding;
    const double width = span / (1 + 0.002 / span) / (1 + 2 * options.marginRatio);
    const double first = padding + (span - width) / 2;
    binsPerUnit = width / range.GetWidth();
    margin = options.marginRatio * width;
    axis.leastValue = range.least;
    axis.binsPerUnit = binsPerUnit;
    axis.leastPlace = first;
    axis.greatestPlace = first + width;
    axis.bins = options.bins;
  }

  HistogramAxis axis{};
  double        binsPerUnit;
  double        margin;
};
} // namespace

Metric
MutualInformation(const MutualInformationOptions & options)
{
  RequireUsable(options.fixed, 0);
  RequireUsable(options.moving, 1);
  const auto addConstants = [options](const MetricContext & context, Kernel & kernel) {
    const Placement moving(options.moving, context.moving.rangeInMask);
    MetricConstants constants{};
    constants.fixed = Placement(options.fixed, context.fixed.rangeInMask).axis;
    constants.moving = moving.axis;
    constants.movingMargin = moving.margin;
    constants.gainFactor = context.unitGradient * moving.binsPerUnit;
    kernel.AddArgument(constants);
  };
  Defines defines;
  defines.Set("IS_NORMALIZED", options.isNormalized).Set("MOST_BINS", MostHistogramBins);
  defines.Set("FIXED_WINDOW_ORDER", options.fixed.windowOrder).Set("MOVING_WINDOW_ORDER", options.moving.windowOrder);
  return { kernels::MutualInformationConstants,
           kernels::MutualInformation,
           Metric::Reads::Images,
           addConstants,
           options.fixed.bins * options.moving.bins,
           defines };
}
} // namespace itk::ocl::reg
