// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "AlignedMean.h"

#include "Voxels.h"
#include "Warping.h"

namespace itk::ocl::apps
{
using namespace io;

namespace
{
/** The mean distance from the background, weighed by itself, so that the amount of background does not matter. */
double
ContrastOf(const float * values, std::size_t count, double background)
{
  double sum = 0;
  double squares = 0;
  for (const float * value = values; value != values + count; ++value)
  {
    const double distance = std::isfinite(*value) ? std::abs(*value - background) : 0;
    sum += distance;
    squares += distance * distance;
  }
  return sum > 0 ? squares / sum : 1;
}
} // namespace

AlignedMean::AlignedMean(AnyGrid grid, const PixelFormat & format)
  : m_Grid(std::move(grid))
{
  const std::vector<float> zeros(Voxels(m_Grid).Count());
  m_Channels.assign(format.Components, { zeros, zeros });
}

void
AlignedMean::Add(const AnyImage & moving, const DenseResult & result)
{
  const Warper warper(result.forward.vectors, m_Grid);
  AnyImage     values(moving.GetGrid(), { ScalarType::Float32 });
  for (unsigned int number = 0; number < m_Channels.size(); ++number)
  {
    moving.GetComponent(number, ValuesOf(values));
    const AnyImage      warped = warper.WarpIntensities(values, { NAN });
    const float * const first = ValuesOf(warped);
    Channel &           channel = m_Channels[number];
    const double        background = result.background.at(number);
    const double        contrast = ContrastOf(first, channel.sums.size(), background);
    for (std::size_t voxel = 0; voxel < channel.sums.size(); ++voxel)
    {
      if (std::isfinite(first[voxel]))
      {
        channel.sums[voxel] += static_cast<float>((first[voxel] - background) / contrast);
        ++channel.counts[voxel];
      }
    }
    channel.contrasts += contrast;
    channel.backgrounds += background;
  }
  ++m_Count;
}

AnyImage
AlignedMean::GetImage() const
{
  const auto         components = static_cast<unsigned int>(m_Channels.size());
  AnyImage           mean(m_Grid,
                { ScalarType::Float32, components, components == 1 ? IOPixelEnum::SCALAR : IOPixelEnum::VECTOR });
  std::vector<float> values(mean.GetNumberOfPixels());
  for (unsigned int number = 0; number < components; ++number)
  {
    const Channel & channel = m_Channels[number];
    std::transform(
      channel.sums.begin(), channel.sums.end(), channel.counts.begin(), values.begin(), [&](float sum, float count) {
        return (channel.backgrounds + channel.contrasts * sum / std::max(count, 1.0F)) / m_Count;
      });
    mean.SetComponent(number, values.data());
  }
  return mean;
}

std::vector<double>
AlignedMean::GetBackground() const
{
  std::vector<double> background(m_Channels.size());
  std::transform(m_Channels.begin(), m_Channels.end(), background.begin(), [this](const Channel & channel) {
    return channel.backgrounds / m_Count;
  });
  return background;
}
} // namespace itk::ocl::apps
