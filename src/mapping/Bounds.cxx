// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "mapping/Bounds.h"

#include "itkMultiThreaderBase.h"

#include <algorithm>

namespace itk::ocl
{
namespace
{
constexpr std::int64_t MostCells = 1 << 15;
constexpr std::int64_t LargestMeasuredPart = 1 << 10;

/** The cells that hold the part. */
Region
CellsOf(const Region & part, const Region & whole, std::int64_t side)
{
  Region cells;
  for (unsigned int axis = 0; axis < MaximumDimension; ++axis)
  {
    cells.index[axis] = (part.index[axis] - whole.index[axis]) / side;
    cells.size[axis] = (part.End(axis) - 1 - whole.index[axis]) / side - cells.index[axis] + 1;
  }
  return cells;
}
} // namespace

Bounds
Bounds::Of(const Region & region)
{
  Bounds bounds;
  for (unsigned int axis = 0; axis < MaximumDimension; ++axis)
  {
    bounds.low[axis] = static_cast<double>(region.index[axis]);
    bounds.high[axis] = static_cast<double>(region.End(axis) - 1);
  }
  return bounds;
}

void
Bounds::Include(const Coordinates & point)
{
  this->Include(Bounds{ point, point });
}

void
Bounds::Include(const Bounds & other)
{
  for (unsigned int axis = 0; axis < MaximumDimension; ++axis)
  {
    low[axis] = std::min(low[axis], other.low[axis]);
    high[axis] = std::max(high[axis], other.high[axis]);
  }
}

Bounds
Bounds::Through(const Affine & map) const
{
  Bounds mapped{ map.offset, map.offset };
  for (unsigned int row = 0; row < MaximumDimension; ++row)
  {
    for (unsigned int column = 0; column < MaximumDimension; ++column)
    {
      if (const double slope = map.matrix[row][column]; slope != 0)
      {
        mapped.low[row] += slope * (slope > 0 ? low : high)[column];
        mapped.high[row] += slope * (slope > 0 ? high : low)[column];
      }
    }
  }
  return mapped;
}

Bounds
Bounds::Plus(const Bounds & other) const
{
  Bounds sum = *this;
  for (unsigned int axis = 0; axis < MaximumDimension; ++axis)
  {
    sum.low[axis] += other.low[axis];
    sum.high[axis] += other.high[axis];
  }
  return sum;
}

Region
Bounds::PixelsOf(const Region & image, std::int64_t halo) const
{
  const Bounds limits = Of(image);
  Region       pixels;
  for (unsigned int axis = 0; axis < MaximumDimension; ++axis)
  {
    // An end that is NaN could lie anywhere.
    const double first = std::fmin(std::fmax(std::floor(low[axis]), limits.low[axis]), limits.high[axis]);
    const double last = std::fmax(std::fmin(std::ceil(high[axis]), limits.high[axis]), first);
    pixels.index[axis] = std::llround(first);
    pixels.size[axis] = std::llround(last) - pixels.index[axis] + 1;
  }
  return pixels.Padded({ halo, halo, halo, halo }).ClampedTo(image);
}

CachedBounds::CachedBounds(const Region & whole, std::function<Bounds(const Region &)> measure)
  : m_Whole(whole)
  , m_Measure(std::move(measure))
{
  while ((m_CellGrid.region = CellsOf(whole, whole, m_CellSide)).PixelCount() > MostCells)
  {
    m_CellSide *= 2;
  }
}

Bounds
CachedBounds::Over(const Region & part)
{
  if (part.PixelCount() <= LargestMeasuredPart)
  {
    return m_Measure(part);
  }
  if (m_Cells.empty())
  {
    std::vector<Bounds> measured(m_CellGrid.region.PixelCount());
    const auto          measureCell = [&](SizeValueType number) {
      const auto width = static_cast<SizeValueType>(m_CellGrid.region.size[0]);
      Region     cell{ StartOfLine(m_CellGrid.region, static_cast<std::int64_t>(number / width)) };
      cell.index[0] = static_cast<std::int64_t>(number % width);
      for (unsigned int axis = 0; axis < MaximumDimension; ++axis)
      {
        cell.index[axis] = m_Whole.index[axis] + cell.index[axis] * m_CellSide;
        cell.size[axis] = m_CellSide;
      }
      measured[number] = m_Measure(cell.ClampedTo(m_Whole));
    };
    MultiThreaderBase::New()->ParallelizeArray(0, measured.size(), measureCell, nullptr);
    m_Cells = std::move(measured);
  }

  const Region cells = CellsOf(part, m_Whole, m_CellSide);
  Bounds       bounds;
  for (std::int64_t line = 0; line < CountLines(cells); ++line)
  {
    std::for_each_n(m_Cells.begin() + m_CellGrid.OffsetOf(StartOfLine(cells, line)),
                    cells.size[0],
                    [&bounds](const Bounds & cell) { bounds.Include(cell); });
  }
  return bounds;
}

Extent
StartOfLine(const Region & region, std::int64_t line)
{
  Extent start = region.index;
  for (unsigned int axis = 1; axis < MaximumDimension; line /= region.size[axis++])
  {
    start[axis] += line % region.size[axis];
  }
  return start;
}
} // namespace itk::ocl
