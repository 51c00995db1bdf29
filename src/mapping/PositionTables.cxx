// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "mapping/PositionTables.h"

#include "mapping/Bounds.h"

#include "itkMultiThreaderBase.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace itk::ocl
{
namespace
{
/** Beyond every image, and within the kernels' integers. */
constexpr double FarOutside = 0x1p30;

/** Wide enough for the round-off of a stock filter that works in float. */
constexpr double TableTieWindow = 1e-2;

/** Narrow, because each plane costs the host dearly. */
constexpr double PlaneTieWindow = 1e-6;

/** The rounding of so many slopes in fixed point adds up to 4e-6 of a pixel. */
constexpr std::int64_t MostSlopeSteps = 1 << 15;

/** With 32 bits of fraction. NaN goes far outside. */
std::int64_t
ToFixedPoint(double value)
{
  return std::llrint((value > -FarOutside ? std::min(value, FarOutside) : -FarOutside) * 0x1p32);
}

Volume
SendCoordinates(Job & job, const std::vector<double> & values, ScalarType real)
{
  if (real == ScalarType::Float64)
  {
    return job.SendParameters(values.data(), real, values.size());
  }
  std::vector<std::int64_t> fixed(values.size());
  std::transform(values.begin(), values.end(), fixed.begin(), ToFixedPoint);
  return job.SendParameters(fixed.data(), ScalarType::Int64, fixed.size());
}
} // namespace

double
PositionTables::Row::At(const Extent & pixel) const
{
  return std::inner_product(slopes.begin(), slopes.end(), pixel.begin(), offset);
}

bool
PositionTables::Row::IsNearTie(double position, double window) const
{
  return isAligned && target->ties.distanceToTie(axis, position) < window;
}

bool
PositionTables::Row::NeedsTable(const Region & block) const
{
  if (!isAligned)
  {
    return false;
  }
  const double drift = std::remainder(slopes[carrier] * 0x1p32, 1) * static_cast<double>(block.size[carrier]);
  bool         needsTable = std::abs(drift) > 0.25;
  for (Extent pixel = block.index; !needsTable && pixel[carrier] < block.End(carrier); ++pixel[carrier])
  {
    needsTable = this->IsNearTie(this->At(pixel), TableTieWindow);
  }
  return needsTable;
}

PositionTables::PositionTables(const Grid & output, std::vector<Target> targets)
  : m_Targets(std::move(targets))
{
  const auto isUsed = [](double slope) { return slope != 0; };
  for (const Target & target : m_Targets)
  {
    const Affine map = target.route.affine.After(output.indexToPoint);
    const auto & gains = target.route.gains;
    const bool   isDisplaced =
      std::any_of(gains.begin(), gains.end(), [](const Affine & gain) { return gain.matrix != Affine().matrix; });
    for (unsigned int axis = 0; axis < target.dimension; ++axis)
    {
      // A direction times its inverse leaves round-off where there should be zeros.
      Coordinates slopes = map.matrix[axis];
      std::replace_if(
        slopes.begin(), slopes.end(), [](double slope) { return std::abs(slope) < 1e-12; }, 0.0);
      const auto carrier =
        static_cast<unsigned int>(std::find_if(slopes.begin(), slopes.end(), isUsed) - slopes.begin());
      const bool isAligned = !isDisplaced && std::count_if(slopes.begin(), slopes.end(), isUsed) <= 1;
      m_Rows.push_back({ &target, axis, slopes, map.offset[axis], carrier % MaximumDimension, isAligned });
    }
  }
}

bool
PositionTables::FitsFixedPoint(const Region & region) const
{
  return std::all_of(m_Rows.begin(), m_Rows.end(), [&region](const Row & row) {
    double reach = std::abs(row.At(region.index) - row.target->corner[row.axis]);
    for (unsigned int axis = 0; axis < MaximumDimension; ++axis)
    {
      reach += std::abs(row.slopes[axis]) * static_cast<double>(region.size[axis]);
    }
    return reach < FarOutside;
  });
}

bool
PositionTables::IsAlignedWith(std::size_t target, unsigned int axis) const
{
  return std::none_of(m_Rows.begin(), m_Rows.end(), [&](const Row & row) {
    return row.target == &m_Targets[target] && row.axis != axis && row.slopes[axis] != 0;
  });
}

std::vector<Region>
PositionTables::FindUnsettledPlanes(const Region & region) const
{
  std::vector<Region> planes;
  for (const Row & row : m_Rows)
  {
    Region plane = region;
    plane.size[row.carrier] = 1;
    for (; !row.target->route.isSeparable && plane.index[row.carrier] < region.End(row.carrier);
         ++plane.index[row.carrier])
    {
      if (row.IsNearTie(row.At(plane.index), PlaneTieWindow))
      {
        planes.push_back(plane);
      }
    }
  }
  return planes;
}

void
PositionTables::AppendTerms(const Row & row, const Region & block, std::vector<double> & terms)
{
  const Target & target = *row.target;
  for (unsigned int outputAxis = 0; outputAxis < MaximumDimension; ++outputAxis)
  {
    Extent pixel = block.index;
    for (std::int64_t step = 0; step < block.size[outputAxis]; ++step, ++pixel[outputAxis])
    {
      if (outputAxis != row.carrier)
      {
        terms.push_back(row.slopes[outputAxis] * static_cast<double>(step));
        continue;
      }
      double position = row.At(pixel);
      if (target.route.isSeparable && row.IsNearTie(position, TableTieWindow))
      {
        position = target.ties.settle(row.axis, target.route.stock(pixel)[row.axis]);
      }
      terms.push_back(position - target.corner[row.axis]);
    }
  }
}

Volume
PositionTables::Send(Job & job, const Region & block, ScalarType real) const
{
  std::vector<double> terms;
  for (const Row & row : m_Rows)
  {
    AppendTerms(row, block, terms);
  }
  return SendCoordinates(job, terms, real);
}

auto
PositionTables::FindSlopes(const Region & block) const -> std::optional<Slopes>
{
  if (m_Targets.size() > 1 ||
      std::accumulate(block.size.begin(), block.size.end(), std::int64_t{ -4 }) > MostSlopeSteps ||
      std::any_of(m_Rows.begin(), m_Rows.end(), [&block](const Row & row) { return row.NeedsTable(block); }))
  {
    return {};
  }
  Slopes found{};
  for (const Row & row : m_Rows)
  {
    std::transform(row.slopes.begin(), row.slopes.end(), found[row.axis].begin(), ToFixedPoint);
    found[row.axis].back() = ToFixedPoint(row.At(block.index) - row.target->corner[row.axis]);
  }
  return found;
}

Volume
SendHostPositions(Job & job, const Region & block, const LineMap & mapLine, const Target & target, ScalarType real)
{
  const std::int64_t  width = block.size[0];
  std::vector<double> values(block.PixelCount() * target.dimension);
  const auto          fillLine = [&](SizeValueType line) {
    std::vector<Coordinates> positions(width);
    mapLine(StartOfLine(block, static_cast<std::int64_t>(line)), width, positions.data());
    double * value = &values[line * width * target.dimension];
    for (const Coordinates & position : positions)
    {
      for (unsigned int axis = 0; axis < target.dimension; ++axis)
      {
        *value++ = target.ties.settle(axis, position[axis]) - target.corner[axis];
      }
    }
  };
  MultiThreaderBase::New()->ParallelizeArray(0, CountLines(block), fillLine, nullptr);
  return SendCoordinates(job, values, real);
}
} // namespace itk::ocl
