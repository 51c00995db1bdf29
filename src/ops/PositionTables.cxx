// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "ops/PositionTables.h"

#include <algorithm>
#include <cmath>

namespace itk::ocl
{
namespace
{
Coordinates
ToCoordinates(const Extent & index)
{
  Coordinates coordinates{};
  std::copy(index.begin(), index.end(), coordinates.begin());
  return coordinates;
}

/** Rounds to 32 bits of fraction, but never up onto a tie. */
std::int64_t
ToFixedPoint(double value)
{
  const double       scaled = value * 0x1p32;
  const std::int64_t rounded = std::llrint(scaled);
  const bool         isTie = static_cast<std::uint32_t>(rounded) == 0x80000000;
  return isTie && static_cast<double>(rounded) > scaled ? rounded - 1 : rounded;
}
} // namespace

PositionTables::PositionTables(const Mapping & mapping, const Layout & input)
  : m_Mapping(mapping)
  , m_Input(input)
  , m_Map(mapping.input.pointToIndex.After(mapping.transform.After(mapping.output.indexToPoint)))
{
  for (unsigned int axis = 0; axis < MaximumDimension; ++axis)
  {
    m_Map.offset[axis] -= static_cast<double>(input.region.index[axis]);
    for (double & slope : m_Map.matrix[axis])
    {
      // A direction times its inverse leaves round-off where there should be zeros.
      slope = std::abs(slope) < 1e-14 ? 0 : slope;
    }
  }
}

bool
PositionTables::FitsFixedPoint(const Region & region) const
{
  const Coordinates first = m_Map(ToCoordinates(region.index));
  for (unsigned int axis = 0; axis < m_Input.dimension; ++axis)
  {
    double reach = std::abs(first[axis]);
    for (unsigned int outputAxis = 0; outputAxis < MaximumDimension; ++outputAxis)
    {
      reach += std::abs(m_Map.matrix[axis][outputAxis]) * static_cast<double>(region.size[outputAxis]);
    }
    if (!(reach < 0x1p30))
    {
      return false;
    }
  }
  return true;
}

double
PositionTables::BreakTie(double position, unsigned int axis, const Extent & outputIndex) const
{
  // Wide enough for the round-off of a stock filter that works in float.
  constexpr double window = 1e-2;
  const double     tie = std::floor(position) + 0.5;
  if (!(std::abs(position - tie) < window))
  {
    return position;
  }
  const auto   start = static_cast<double>(m_Input.region.index[axis]);
  const double stock = m_Mapping.stockIndex(outputIndex)[axis];
  return stock < tie + start ? std::min(stock - start, std::nextafter(tie, tie - 1)) : std::max(stock - start, tie);
}

void
PositionTables::AppendRow(unsigned int axis, const Region & block, std::vector<double> & terms) const
{
  const Coordinates & slopes = m_Map.matrix[axis];
  const auto          isUsed = [](double slope) { return slope != 0; };
  const bool          isAligned = std::count_if(slopes.begin(), slopes.end(), isUsed) <= 1;

  // One output axis carries the constant. In an aligned row its terms are then the positions themselves.
  const auto carrier =
    static_cast<unsigned int>(std::find_if(slopes.begin(), slopes.end(), isUsed) - slopes.begin()) % MaximumDimension;
  const double constant = m_Map(ToCoordinates(block.index))[axis];

  for (unsigned int outputAxis = 0; outputAxis < MaximumDimension; ++outputAxis)
  {
    Extent index = block.index;
    for (std::int64_t step = 0; step < block.size[outputAxis]; ++step, ++index[outputAxis])
    {
      const double term = slopes[outputAxis] * static_cast<double>(step);
      terms.push_back(outputAxis != carrier ? term
                      : isAligned           ? this->BreakTie(constant + term, axis, index)
                                            : constant + term);
    }
  }
}

Volume
PositionTables::Send(Job & job, const Region & block, ScalarType real) const
{
  std::vector<double> terms;
  for (unsigned int axis = 0; axis < m_Input.dimension; ++axis)
  {
    this->AppendRow(axis, block, terms);
  }
  if (real == ScalarType::Float64)
  {
    return job.SendParameters(terms.data(), real, terms.size());
  }
  std::vector<std::int64_t> fixed(terms.size());
  std::transform(terms.begin(), terms.end(), fixed.begin(), ToFixedPoint);
  return job.SendParameters(fixed.data(), ScalarType::Int64, fixed.size());
}
} // namespace itk::ocl
