// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "Voxels.h"

#include "pairs/DescribeImage.h"

#include "itkPlatformMultiThreader.h"

#include <algorithm>
#include <atomic>

namespace itk::ocl::apps
{
Voxels::Voxels(const io::AnyGrid & axes)
  : m_Grid(DescribeGrid(axes))
{
  for (const io::Axis & axis : axes)
  {
    m_Unit = std::min(m_Unit, axis.Spacing);
  }
}

Extent
Voxels::IndexOf(std::size_t offset) const
{
  return m_Grid.region.IndexOf(static_cast<std::int64_t>(offset));
}

Coordinates
Voxels::PointOf(std::size_t offset) const
{
  const Extent index = IndexOf(offset);
  Coordinates  position{};
  std::copy(index.begin(), index.end(), position.begin());
  return m_Grid.indexToPoint(position);
}

std::optional<std::size_t>
Voxels::FindNearest(const Coordinates & point) const
{
  const Coordinates position = m_Grid.pointToIndex(point);
  std::size_t       offset = 0;
  for (std::size_t axis = 3; axis-- > 0;)
  {
    const double index = std::round(position[axis]);
    if (!(index >= 0 && index < m_Grid.region.size[axis]))
    {
      return std::nullopt;
    }
    offset = offset * m_Grid.region.size[axis] + static_cast<std::size_t>(index);
  }
  return offset;
}

void
ForEachInParallel(std::size_t count, const std::function<void(std::size_t)> & work)
{
  // Threads take short runs in turn, because the costly numbers lie close together.
  constexpr std::size_t    run = 256;
  std::atomic<std::size_t> next{ 0 };
  const auto               serve = [&](SizeValueType) {
    for (std::size_t first = next.fetch_add(run); first < count; first = next.fetch_add(run))
    {
      for (std::size_t number = first; number < std::min(first + run, count); ++number)
      {
        work(number);
      }
    }
  };
  const auto threader = PlatformMultiThreader::New();
  threader->ParallelizeArray(0, threader->GetNumberOfWorkUnits(), serve, nullptr);
}
} // namespace itk::ocl::apps
