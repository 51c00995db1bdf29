// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/transforms/BSpline.h"

#include "KernelSources.h"
#include "registration/OptionError.h"
#include "registration/PointLattice.h"
#include "registration/transforms/RefineSpline.h"

#include <algorithm>
#include <cmath>

namespace itk::ocl::reg
{
namespace
{
constexpr double MostNodes = 1 << 24;
/** A grid that is finer than half a pixel comes from a mistake of units. It is refused unless it is small. */
constexpr double MostCellsPerPixel = 8;
constexpr double NodesOfSmallGrid = 1 << 20;
constexpr double PassiveScale = 10'000;

/** The image's grid, stretched along its own axes over the box that the transforms take it to. */
Grid
GridUnder(const Grid & grid, const std::vector<const TransformTree *> & transforms)
{
  PointLattice lattice;
  for (unsigned int axis = 0; axis < 3; ++axis)
  {
    const std::int64_t last = grid.region.size[axis] - 1;
    const std::int64_t gaps =
      std::min<std::int64_t>(last, transforms.front()->kind == TransformTree::Kind::Linear ? 1 : 16);
    lattice.counts[axis] = gaps + 1;
    lattice.step[axis] = static_cast<double>(last) / static_cast<double>(std::max<std::int64_t>(gaps, 1));
  }
  Coordinates low{};
  Coordinates high{};
  for (std::int64_t number = 0; number < lattice.Count() * static_cast<std::int64_t>(transforms.size()); ++number)
  {
    const Coordinates point = grid.indexToPoint(lattice.At(number % lattice.Count()));
    const Coordinates index = grid.pointToIndex(transforms[number / lattice.Count()]->stockMap(point));
    for (unsigned int axis = 0; axis < 3; ++axis)
    {
      low[axis] = number == 0 ? index[axis] : std::min(low[axis], index[axis]);
      high[axis] = number == 0 ? index[axis] : std::max(high[axis], index[axis]);
    }
  }
  Coordinates stretch{ 1, 1, 1, 1 };
  for (unsigned int axis = 0; axis < 3; ++axis)
  {
    const auto last = static_cast<double>(grid.region.size[axis] - 1);
    stretch[axis] = last > 0 && high[axis] > low[axis] ? (high[axis] - low[axis]) / last : 1;
    low[axis] = (low[axis] + high[axis] - stretch[axis] * last) / 2;
  }
  return SubGrid(grid, grid.region.size, stretch, low);
}

class SplineModel : public TransformModel
{
public:
  SplineModel(const BSplineOptions & options, const TransformContext & context)
    : m_Dimension(context.inputs.GetDimension())
    , m_Order(options.order)
  {
    RequireInRange("a B-spline transform's order", m_Order, 1, 3);
    if (options.levels.size() != context.levelCount)
    {
      throw OptionError("give the control points a spacing for each of the " + std::to_string(context.levelCount) +
                          " levels",
                        { Option::ControlPointSpacing });
    }
    const RegistrationImage & fixed = context.inputs.fixed.front();
    const Grid                covered = context.before.empty() ? fixed.grid : GridUnder(fixed.grid, context.before);
    for (const auto & [spacing, passiveWidth] : options.levels)
    {
      Extent      size{ 1, 1, 1, 1 };
      Coordinates step{ 1, 1, 1, 1 };
      Coordinates offset{};
      double      nodes = 1;
      double      cellsPerPixel = 1;
      for (unsigned int axis = 0; axis < m_Dimension; ++axis)
      {
        RequirePositive("the spacing of the control points", spacing[axis]);
        // Whole cells cover the pixels, with the same margin at both ends.
        const auto pixels = static_cast<double>(fixed.grid.region.size[axis]);
        step[axis] = spacing[axis] / LengthsOfColumns(fixed.grid.indexToPoint)[axis];
        const double count = std::ceil(pixels / step[axis] * (1 - 1e-12)) + m_Order;
        if ((nodes *= count) > MostNodes)
        {
          throw OptionError("the grid over " + DescribeBounds(fixed.grid, m_Dimension) +
                              " would have more than 16 million control points; use a larger spacing",
                            { Option::ControlPointSpacing });
        }
        cellsPerPixel /= step[axis];
        size[axis] = static_cast<std::int64_t>(count);
        offset[axis] = (pixels - 1 - (count - 1) * step[axis]) / 2;
      }
      if (nodes > NodesOfSmallGrid && cellsPerPixel > MostCellsPerPixel * (1 + 1e-6))
      {
        throw OptionError("the grid over " + DescribeBounds(fixed.grid, m_Dimension) + " would have " +
                            std::to_string(std::llround(nodes)) + " control points, which is more than " +
                            ToText(MostCellsPerPixel) + " for each of its " +
                            std::to_string(fixed.grid.region.PixelCount()) + " pixels; use a larger spacing",
                          { Option::ControlPointSpacing });
      }
      m_Grids.push_back(SubGrid(covered, size, step, offset));
      const std::int64_t widest = (*std::min_element(size.begin(), size.begin() + m_Dimension) - 1) / 2;
      if (passiveWidth < 0 || passiveWidth > widest)
      {
        throw OptionError("a passive edge of " + std::to_string(passiveWidth) +
                            " leaves no control point free; use a width from 0 to " + std::to_string(widest),
                          { Option::PassiveEdgeWidth });
      }
      m_PassiveWidths.push_back(passiveWidth);
    }
  }

  std::string
  GetSource() const override
  {
    return kernels::BSpline;
  }

  Defines
  GetDefines() const override
  {
    return Defines().Set("ORDER", m_Order);
  }

  Shape
  GetShape(int level) const override
  {
    const Grid & grid = m_Grids[level];
    const auto   nodes = grid.region.PixelCount();
    Shape        shape{ grid.pointToIndex, {}, grid.region.size, 1, nodes * m_Dimension, nodes * 4, grid, m_Order };
    for (unsigned int axis = 0; axis < m_Dimension; ++axis)
    {
      // The whole part of a position is then the first node that it needs.
      shape.toTransformSpace.offset[axis] -= (m_Order - 1) / 2.0;
    }
    return shape;
  }

  std::vector<double>
  GetScales(int level) const override
  {
    const Region &      region = m_Grids[level].region;
    const int           width = m_PassiveWidths[level];
    std::vector<double> scales(4 * region.PixelCount());
    for (std::int64_t node = 0; node < region.PixelCount(); ++node)
    {
      bool isPassive = false;
      for (unsigned int axis = 0; axis < m_Dimension && width > 0; ++axis)
      {
        const double index = IndexOfPixel(region.size, node)[axis];
        isPassive = isPassive || index < width || index >= static_cast<double>(region.size[axis] - width);
      }
      std::fill_n(&scales[4 * node], m_Dimension, isPassive ? PassiveScale : 1);
    }
    return scales;
  }

  std::vector<float>
  CarryTo(int level, const std::vector<float> & values) const override
  {
    const Grid & from = m_Grids[level - 1];
    const Grid & to = m_Grids[level];
    return from.indexToPoint.matrix == to.indexToPoint.matrix ? values
                                                              : RefineSpline(values, from, to, m_Dimension, m_Order);
  }

  TransformResult
  GetResult(int level, const std::vector<float> & values) const override
  {
    TransformResult result{ {}, {}, m_Grids[level] };
    for (unsigned int axis = 0; axis < m_Dimension; ++axis)
    {
      for (std::size_t value = axis; value < values.size(); value += 4)
      {
        result.parameters.push_back(values[value]);
      }
    }
    return result;
  }

private:
  unsigned int      m_Dimension;
  int               m_Order;
  std::vector<Grid> m_Grids;
  std::vector<int>  m_PassiveWidths;
};
} // namespace

TransformFactory
BSplineTransform(const BSplineOptions & options)
{
  return [options](const TransformContext & context) { return std::make_unique<SplineModel>(options, context); };
}
} // namespace itk::ocl::reg
