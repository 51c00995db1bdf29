// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/v4/Samples.h"

#include "blocks/Launching.h"
#include "registration/DeviceMemory.h"
#include "registration/Inputs.h"
#include "runtime/HostMemory.h"

#include "itkMultiThreaderBase.h"

#include <cmath>

namespace itk::ocl::v4
{
namespace
{
/** The kernels number samples and voxels with an int. */
constexpr std::int64_t MostSamples = (std::int64_t{ 1 } << 30) - 1;

Volume
Send(Job & job, const Layout & layout, const void * values)
{
  const reg::AllocationLock lock(job);
  return job.SendLargeParameters(layout, values);
}
} // namespace

Grid
ZeroBased(const Grid & grid)
{
  Coordinates start{};
  std::copy(grid.region.index.begin(), grid.region.index.end(), start.begin());
  return reg::SubGrid(grid, grid.region.size, { 1, 1, 1, 1 }, start);
}

Samples::Samples(Job & job, const Space & domain, const std::optional<PointList> & points)
  : m_Domain(domain)
  , m_Points(points)
{
  const std::int64_t count = this->GetLayout().ScalarCount();
  if (count == 0 || count > MostSamples)
  {
    job.Refuse("there are " + std::to_string(count) + " samples. Give the metric from 1 to " +
               std::to_string(MostSamples) + " points or voxels.");
  }
  if (m_Points)
  {
    m_Positions = this->Tabulate(job, [this, toIndex = ZeroBased(domain.grid).pointToIndex](std::int64_t sample) {
      return toIndex(this->GetPoint(sample));
    });
  }
}

Layout
Samples::GetLayout(unsigned int components) const
{
  return { ScalarType::Float32,
           components,
           m_Domain.dimension,
           { {}, m_Points ? Extent{ m_Points->count, 1, 1, 1 } : m_Domain.grid.region.size } };
}

Coordinates
Samples::GetPoint(std::int64_t sample) const
{
  if (!m_Points)
  {
    const Region &    region = m_Domain.grid.region;
    const Coordinates counted = reg::IndexOfPixel(region.size, sample);
    Extent            index{};
    std::transform(counted.begin(), counted.end(), region.index.begin(), index.begin(), std::plus<std::int64_t>());
    return m_Domain.stockPoint(index);
  }
  Coordinates point{};
  std::copy_n(m_Points->coordinates + sample * m_Domain.dimension, m_Domain.dimension, point.begin());
  return point;
}

const Samples::Lists &
Samples::GetLists(Job & job) const
{
  if (!m_Points || m_Lists.next.buffer)
  {
    return m_Lists;
  }
  const Grid          grid = ZeroBased(m_Domain.grid);
  const Layout        voxels{ ScalarType::Int32, 1, m_Domain.dimension, grid.region };
  std::vector<cl_int> first(voxels.ScalarCount(), -1);
  std::vector<cl_int> next(m_Points->count, -1);
  for (auto sample = static_cast<cl_int>(m_Points->count); sample-- > 0;)
  {
    const Coordinates position = grid.pointToIndex(this->GetPoint(sample));
    Region            nearest;
    std::transform(position.begin(), position.end(), nearest.index.begin(), [](double coordinate) {
      return std::abs(coordinate) < MostSamples ? static_cast<std::int64_t>(std::floor(coordinate + 0.5)) : -1;
    });
    if (grid.region.Contains(nearest))
    {
      next[sample] = std::exchange(first[voxels.OffsetOf(nearest.index)], sample);
    }
  }
  m_Lists = { Send(job, voxels, first.data()), Send(job, this->GetLayout().With(ScalarType::Int32), next.data()) };
  return m_Lists;
}

Volume
Samples::Tabulate(Job & job, const std::function<Coordinates(std::int64_t)> & vectorOf) const
{
  constexpr std::int64_t samplesPerChunk = 1 << 14;
  const Layout           layout = this->GetLayout(m_Domain.dimension);
  const std::int64_t     count = layout.region.PixelCount();
  const auto             bytes = AllocateOnHost(layout);
  const auto             fillChunk = [&, vectors = reinterpret_cast<float *>(bytes.get())](SizeValueType chunk) {
    const auto start = static_cast<std::int64_t>(chunk) * samplesPerChunk;
    for (std::int64_t sample = start; sample < std::min(start + samplesPerChunk, count); ++sample)
    {
      std::copy_n(vectorOf(sample).begin(), layout.components, vectors + sample * layout.components);
    }
  };
  MultiThreaderBase::New()->ParallelizeArray(0, DivideUp(count, samplesPerChunk), fillChunk, nullptr);
  return Send(job, layout, bytes.get());
}
} // namespace itk::ocl::v4
