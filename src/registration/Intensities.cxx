// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/Intensities.h"

#include "KernelSources.h"
#include "registration/OptionError.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace itk::ocl::reg
{
namespace
{
cl_float2
ToFloat2(const ValueRange & range)
{
  constexpr double most = std::numeric_limits<float>::max();
  return { { static_cast<float>(std::max(range.least, -most)), static_cast<float>(std::min(range.most, most)) } };
}
} // namespace

Intensities::Intensities(ImageCache & cache, const RegistrationImage & image, const RegistrationImage * mask)
  : m_Cache(&cache)
  , m_Image(&image)
  , m_Passes(cache.FirstPassesOf(image))
{
  if (mask)
  {
    m_Passes.push_back(DeviceMask(cache, mask, image.grid).Apply(image.GetLayout(), NAN));
  }
}

Intensities
Intensities::After(const Passes & passes) const
{
  Intensities result = *this;
  Append(result.m_Passes, passes);
  return result;
}

Intensities::Range
Intensities::FindRange() const
{
  const PixelStatistics found = FindExtrema(m_Cache->GetJob(), m_Cache->SourceOf(*m_Image), m_Passes);
  const ValueRange      range{ ValueAs<double>(found.minimum), ValueAs<double>(found.maximum) };
  return { found.minimum <= found.maximum ? range : NoValue, found.isAllFinite };
}

std::vector<std::uint64_t>
Intensities::Count(const std::vector<double> & edges) const
{
  return ComputeHistogram(m_Cache->GetJob(), m_Cache->SourceOf(*m_Image), edges, m_Passes);
}

Moments
Intensities::WeighExcess(double level, bool isAbove) const
{
  const auto run = [level, isAbove](Job & job, const Volume & input, const Volume & output) {
    const Launcher launcher(job, input.dimension, input.ScalarCount(), input.type);
    Kernel         kernel = launcher.MakeKernel(kernels::Intensities, "MeasureExcess");
    kernel.SetArguments(
      input, cl_long{ input.ScalarCount() }, static_cast<cl_float>(level), isAbove ? 1.0F : -1.0F, output);
    launcher.Launch(kernel, launcher.GroupsFor(input.ScalarCount()));
  };
  return ComputeMoments(m_Cache->GetJob(),
                        m_Cache->SourceOf(*m_Image),
                        MomentOrder::First,
                        this->After({ { this->GetLayout(), run } }).m_Passes);
}

std::string
DescribeRange(const ValueRange & range)
{
  return "from " + ToText(range.least) + " to " + ToText(range.most);
}

Pass
LimitToNeighbours(const Layout & image, const ValueRange & kept, const ValueRange & usable, double fallback)
{
  const auto run = [=](Job & job, const Volume & input, const Volume & output) {
    const Region & block = output.region;
    Extent         start{};
    std::transform(block.index.begin(), block.index.end(), input.region.index.begin(), start.begin(), std::minus<>());
    const Launcher launcher(job, input.dimension, input.ScalarCount(), input.type);
    Kernel         kernel = launcher.MakeKernel(kernels::Intensities, "LimitToNeighbours");
    kernel.SetArguments(input, ToInt4(input.region.size), ToInt4(start), ToInt4(block.size));
    kernel.AddArguments(ToFloat2(kept), ToFloat2(usable), static_cast<cl_float>(fallback), output);
    launcher.Launch(kernel, std::min<std::int64_t>(block.PixelCount() / block.size[0], launcher.GetMostGroups()));
  };
  Pass pass{ image.With(ScalarType::Float32), run };
  pass.inputFor = [](Region region) {
    for (const int axis : { 0, 1 })
    {
      region.index[axis] -= 1;
      region.size[axis] += 2;
    }
    return region;
  };
  pass.acceptsMore = EveryAxis;
  return pass;
}
} // namespace itk::ocl::reg
