// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "KernelSources.h"
#include "detail/itkOclWholeVolumes.h"
#include "registration/v4/Similarities.h"

namespace itk::ocl::v4
{
namespace
{
/** A window needs the values of all its voxels, so this reads every voxel. A point stands for the voxel nearest to it.
 */
class NeighborhoodCorrelation : public Similarity
{
public:
  NeighborhoodCorrelation(Job & job, const MetricSettings & settings, const Samples & samples)
    : Similarity(settings, Samples(job, samples.GetDomain()))
    , m_Lists(samples.GetLists(job))
  {}

private:
  Outcome
  CompareValues(Job & job, const SampleValues & values) override
  {
    Volume sums;
    Volume means;
    for (unsigned int axis = 0;; ++axis)
    {
      const auto    stride = static_cast<cl_int>(values.fixed.Stride(axis));
      const auto    length = static_cast<cl_int>(values.fixed.region.size[axis]);
      const auto    radius = static_cast<cl_int>(std::min<std::int64_t>(m_Settings.radius[axis], length));
      const bool    isLast = axis + 1 == values.fixed.dimension;
      StretchKernel kernel = MakeMetricKernel(job,
                                              kernels::NeighborhoodCorrelation,
                                              isLast ? "CorrelateWindows" : "MergeWindows",
                                              values.fixed,
                                              256 + std::int64_t{ 128 } * radius);
      kernel.AddArguments(values.moving, IfAny{ sums }, IfAny{ means }, stride, length, radius);
      if (isLast)
      {
        const Coordinates totals = kernel
                                     .Sum(IfAny{ m_Lists.first },
                                          IfAny{ m_Lists.next },
                                          static_cast<cl_float>(this->GetEpsilon()),
                                          IfAny{ values.forces })
                                     .sums[0];
        return { { -totals[1] / totals[0], std::llround(totals[0]) }, values.hasLocalSupport ? 1 : 1 / totals[0] };
      }
      sums = AllocateWhole(job, m_Samples.GetLayout(4));
      means = AllocateWhole(job, m_Samples.GetLayout(4));
      kernel.Run(sums, means);
    }
  }

  Samples::Lists m_Lists;
};
} // namespace

std::unique_ptr<Similarity>
MakeNeighborhoodCorrelation(Job &                  job,
                            const MetricSettings & settings,
                            Samples                samples) // NOLINT(performance-unnecessary-value-param)
{
  return std::make_unique<NeighborhoodCorrelation>(job, settings, samples);
}
} // namespace itk::ocl::v4
