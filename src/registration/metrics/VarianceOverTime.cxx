// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/metrics/VarianceOverTime.h"

#include "registration/LevelImage.h"
#include "registration/OptionError.h"
#include "registration/series/Groupwise.h"

#include <cmath>

namespace itk::ocl::reg
{
Metric
VarianceOverTime(const FrameChoice & choice)
{
  return MakeGroupwiseMetric([choice](const FrameMatrices & matrices, const LevelImage & moving) {
    RequireInRange("the number of the reference frame", choice.reference, 0, matrices.frameCount - 1);

    // Frames that are all the same leave the variance in the image's own units, as in elastix.
    const double factor =
      moving.varianceOverTime > 0 ? 1 / moving.varianceOverTime : std::pow(moving.range.GetWidth(), 2);
    const auto kernel = std::make_shared<Kernel>(matrices.MakeKernel("CompareByVariance"));
    kernel->SetArguments(0, matrices.frameCount, choice.count, choice.reference, choice.repeats);
    kernel->AddArguments(static_cast<cl_float>(factor), matrices.values, matrices.slopes, matrices.totals);
    return [&matrices, kernel](int sampleCount) {
      kernel->SetArguments(sampleCount);
      matrices.launcher.Launch(*kernel, matrices.groupCount);
    };
  });
}
} // namespace itk::ocl::reg
