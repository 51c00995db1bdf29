// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "mapping/Footprint.h"

#include <algorithm>

namespace itk::ocl
{
namespace
{
/** Intervals stay wide on a wild deformation, however small the block. One this small is mapped instead. */
constexpr std::int64_t LargestMappedBlock = 256;

template <typename TValue>
Bounds
MeasureNodes(const Deformation & deformation, const Region & nodes)
{
  const Layout all{ {}, 1, 1, deformation.grid.region };
  Bounds       bounds;
  for (unsigned int axis = 0; axis < MaximumDimension; ++axis)
  {
    const auto * const values =
      axis < deformation.CountComponents() ? deformation.FindComponent<TValue>(axis) : nullptr;
    if (!values)
    {
      bounds.low[axis] = bounds.high[axis] = 0;
    }
    for (std::int64_t line = 0; values && line < CountLines(nodes); ++line)
    {
      const std::int64_t first = all.OffsetOf(StartOfLine(nodes, line));
      for (std::int64_t node = first; node < first + nodes.size[0]; ++node)
      {
        const double value = values[node * deformation.stride];
        bounds.low[axis] = std::min(bounds.low[axis], value);
        bounds.high[axis] = std::max(bounds.high[axis], value);
      }
    }
  }
  return bounds;
}

Bounds
MeasurePositions(const LineMap & mapLine, const Region & block)
{
  Bounds                   bounds;
  std::vector<Coordinates> positions(block.size[0]);
  for (std::int64_t line = 0; line < CountLines(block); ++line)
  {
    mapLine(StartOfLine(block, line), block.size[0], positions.data());
    std::for_each(
      positions.begin(), positions.end(), [&bounds](const Coordinates & position) { bounds.Include(position); });
  }
  return bounds;
}

/** Outside its domain a deformation moves nothing. A cubic spline's domain is the smallest. */
bool
MayLeaveDomain(const Bounds & positions, const Deformation & deformation)
{
  const Bounds grid = Bounds::Of(deformation.grid.region);
  const double inset = deformation.kind > Deformation::Kind::NearestField ? 1.01 : -0.49;
  for (unsigned int axis = 0; axis < deformation.CountComponents(); ++axis)
  {
    if (!(positions.low[axis] > grid.low[axis] + inset && positions.high[axis] < grid.high[axis] - inset))
    {
      return true;
    }
  }
  return false;
}
} // namespace

Footprint::Footprint(Mapping mapping, const Layout & output)
  : m_Mapping(std::move(mapping))
  , m_Chain(m_Mapping)
  , m_Region(output.region)
  , m_StockPositions(output.region,
                     [this](const Region & block) { return MeasurePositions(m_Mapping.stockLine, block); })
{
  for (const Chain::Step & step : m_Chain.steps)
  {
    const Deformation & deformation = *step.deformation;
    const auto          measure = deformation.type == ScalarType::Float32 ? MeasureNodes<float> : MeasureNodes<double>;
    m_Displacements.emplace_back(deformation.grid.region,
                                 [&deformation, measure](const Region & nodes) { return measure(deformation, nodes); });
  }
}

Bounds
Footprint::PositionsIn(const Grid &                grid,
                       const Route &               route,
                       const Region &              block,
                       const std::vector<Bounds> & displacements) const
{
  const Route toIndex = Route{ route.affine, route.gains, false, {} }.Then(grid.pointToIndex);
  Bounds      positions = Bounds::Of(block).Through(toIndex.affine.After(m_Mapping.output.indexToPoint));
  for (std::size_t step = 0; step < toIndex.gains.size(); ++step)
  {
    positions = positions.Plus(displacements[step].Through(toIndex.gains[step]));
  }
  return positions;
}

std::vector<Bounds>
Footprint::FollowSteps(const Region & block, std::vector<Region> & nodes, bool measuresLast)
{
  std::vector<Bounds> displacements;
  for (const auto & [deformation, entry] : m_Chain.steps)
  {
    // This leaves a cubic spline its four nodes, and covers round-off.
    const std::int64_t halo = deformation->kind > Deformation::Kind::NearestField ? 3 : 2;
    const Bounds       positions = this->PositionsIn(deformation->grid, entry, block, displacements);
    nodes.push_back(positions.PixelsOf(deformation->grid.region, halo));
    if (nodes.size() == m_Chain.steps.size() && !measuresLast)
    {
      break;
    }

    // The weights are positive and add up to one, so a displacement lies between those of its nodes.
    Bounds bounds = m_Displacements[displacements.size()].Over(nodes.back());
    if (MayLeaveDomain(positions, *deformation))
    {
      bounds.Include(Coordinates{});
    }
    displacements.push_back(bounds);
  }
  return displacements;
}

bool
Footprint::WouldDownloadField(const Region & block) const
{
  return block == m_Region && std::any_of(m_Chain.steps.begin(), m_Chain.steps.end(), [](const Chain::Step & step) {
           return step.deformation->findOnDevice && step.deformation->findOnDevice().buffer;
         });
}

std::vector<Region>
Footprint::FindNodes(const Region & block)
{
  std::vector<Region> nodes;
  if (block != m_Mapping.output.region && m_Chain.IsBoundedByNodes() && !this->WouldDownloadField(block))
  {
    this->FollowSteps(block, nodes, false);
    return nodes;
  }
  // Measuring the nodes would cost more than it saves.
  for (const Chain::Step & step : m_Chain.steps)
  {
    nodes.push_back(step.deformation->grid.region);
  }
  return nodes;
}

Region
Footprint::FindInput(const Region & block, std::int64_t halo)
{
  const Region & image = m_Mapping.input.region;
  const bool     isLinear = !m_Chain.isOpaque && m_Chain.steps.empty();
  if (this->WouldDownloadField(block))
  {
    return image;
  }
  if (!isLinear && block.PixelCount() <= LargestMappedBlock)
  {
    return MeasurePositions(m_Mapping.stockLine, block).PixelsOf(image, halo);
  }
  if (!isLinear && block == m_Mapping.output.region)
  {
    return image;
  }
  if (!m_Chain.IsBoundedByNodes())
  {
    return m_StockPositions.Over(block).PixelsOf(image, halo);
  }
  std::vector<Region> nodes;
  return this->PositionsIn(m_Mapping.input, m_Chain.exit, block, this->FollowSteps(block, nodes, true))
    .PixelsOf(image, halo);
}
} // namespace itk::ocl
