// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/HostPixels.h"
#include "KernelSources.h"
#include "registration/Pyramids.h"
#include "registration/RefineSpline.h"
#include "registration/Sampler.h"
#include "registration/TransformModel.h"

#include <algorithm>
#include <cmath>

namespace itk::ocl::reg
{
namespace
{
/** A transform file holds no more. */
constexpr double MostNodes = 1 << 24;
constexpr double PassiveScale = 10'000;

/** The image's grid, stretched along its own axes over the box that the transform takes it to. */
Grid
GridUnder(const Grid & grid, const TransformTree & transform)
{
  PointLattice lattice;
  for (unsigned int axis = 0; axis < 3; ++axis)
  {
    const std::int64_t last = grid.region.size[axis] - 1;
    const std::int64_t gaps = std::min<std::int64_t>(last, transform.kind == TransformTree::Kind::Linear ? 1 : 16);
    lattice.counts[axis] = gaps + 1;
    lattice.step[axis] = static_cast<double>(last) / static_cast<double>(std::max<std::int64_t>(gaps, 1));
  }
  Coordinates low{};
  Coordinates high{};
  for (std::int64_t number = 0; number < lattice.Count(); ++number)
  {
    const Coordinates index = grid.pointToIndex(transform.stockMap(grid.indexToPoint(lattice.At(number))));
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

/** Physical. */
Coordinates
ReadNodeSpacing(const Options & options, const InputImage & fixed, int level)
{
  constexpr const char * inPixels = "FinalGridSpacingInVoxels";
  constexpr const char * inUnits = "FinalGridSpacingInPhysicalUnits";
  constexpr const char * schedule = "GridSpacingSchedule";
  if (options.Count(inPixels) > 0 && options.Count(inUnits) > 0)
  {
    options.Fail(inPixels, std::string("give only one of this key and ") + inUnits);
  }

  const std::size_t levels = ReadLevelCount(options);
  const std::size_t count = options.Count(schedule);
  const bool        isByAxis = count >= levels * fixed.dimension;
  if (count > 0 && count != levels && count != levels * fixed.dimension)
  {
    const std::string need = "it has " + std::to_string(count) + " values, where one for each level makes " +
                             std::to_string(levels) + " and one for each level and axis " +
                             std::to_string(levels * fixed.dimension);
    count < levels || (isByAxis && count % fixed.dimension != 0)
      ? options.Fail(schedule, need)
      : options.Warn(schedule, need + "; the first are used");
  }

  Coordinates spacing = LengthsOfColumns(fixed.grid.indexToPoint);
  for (unsigned int axis = 0; axis < fixed.dimension; ++axis)
  {
    spacing[axis] = options.Count(inPixels) > 0 ? spacing[axis] * options.At(axis).Positive(inPixels, 1)
                                                : options.At(axis).Positive(inUnits, 8);
    spacing[axis] *= options.At(isByAxis ? level * fixed.dimension + axis : level)
                       .Positive(schedule, std::exp2(static_cast<int>(levels) - 1 - level));
  }
  return spacing;
}

class SplineModel : public TransformModel
{
public:
  SplineModel(const Options & options, const Inputs & inputs)
    : m_Dimension(inputs.GetDimension())
    , m_Order(options.Integer("BSplineTransformSplineOrder", 3, 1, 3))
  {
    const InputImage & fixed = inputs.fixed.front();
    const Grid         covered =
      inputs.initial && !AddsToInitial(options) ? GridUnder(fixed.grid, *inputs.initial) : fixed.grid;
    for (int level = 0; level < ReadLevelCount(options); ++level)
    {
      const Coordinates spacing = ReadNodeSpacing(options, fixed, level);
      Extent            size{ 1, 1, 1, 1 };
      Coordinates       step{ 1, 1, 1, 1 };
      Coordinates       offset{};
      double            nodes = 1;
      for (unsigned int axis = 0; axis < m_Dimension; ++axis)
      {
        // Whole cells cover the pixels, with the same margin at both ends.
        const auto pixels = static_cast<double>(fixed.grid.region.size[axis]);
        step[axis] = spacing[axis] / LengthsOfColumns(fixed.grid.indexToPoint)[axis];
        const double count = std::ceil(pixels / step[axis] * (1 - 1e-12)) + m_Order;
        if ((nodes *= count) > MostNodes)
        {
          options.Fail(options.Count("FinalGridSpacingInVoxels") > 0 ? "FinalGridSpacingInVoxels"
                                                                     : "FinalGridSpacingInPhysicalUnits",
                       "the grid over " + DescribeBounds(fixed.grid, m_Dimension) +
                         " would have more than 16 million control points; use a larger spacing");
        }
        size[axis] = static_cast<std::int64_t>(count);
        offset[axis] = (pixels - 1 - (count - 1) * step[axis]) / 2;
      }
      m_Grids.push_back(SubGrid(covered, size, step, offset));
      const auto shortest = static_cast<int>(*std::min_element(size.begin(), size.begin() + m_Dimension));
      m_PassiveWidths.push_back(options.At(level).Integer("PassiveEdgeWidth", 0, 0, (shortest - 1) / 2));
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
    Shape        shape{ grid.pointToIndex,           {}, grid.region.size, 1, grid.region.PixelCount() * m_Dimension,
                 grid.region.PixelCount() * 4 };
    for (unsigned int axis = 0; axis < m_Dimension; ++axis)
    {
      // The whole part of a frame is then the first node that it needs.
      shape.pointToFrame.offset[axis] -= (m_Order - 1) / 2.0;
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

  TransformEntries
  Describe(int level, const std::vector<float> & values) const override
  {
    const Grid &        grid = m_Grids[level];
    const Coordinates   spacing = LengthsOfColumns(grid.indexToPoint);
    std::vector<double> parameters;
    std::vector<double> direction;
    for (unsigned int axis = 0; axis < m_Dimension; ++axis)
    {
      for (std::size_t value = axis; value < values.size(); value += 4)
      {
        parameters.push_back(values[value]);
      }
      for (unsigned int row = 0; row < m_Dimension; ++row)
      {
        direction.push_back(grid.indexToPoint.matrix[row][axis] / spacing[axis]);
      }
    }
    const auto used = [this](const auto & all) { return std::vector<double>(all.begin(), all.begin() + m_Dimension); };
    return { { { "UseCyclicTransform", "false" } },
             { { "TransformParameters", parameters },
               { "GridSize", used(grid.region.size) },
               { "GridIndex", used(grid.region.index) },
               { "GridSpacing", used(spacing) },
               { "GridOrigin", used(grid.indexToPoint.offset) },
               { "GridDirection", direction },
               { "BSplineTransformSplineOrder", { 1.0 * m_Order } } } };
  }

private:
  unsigned int      m_Dimension;
  int               m_Order;
  std::vector<Grid> m_Grids;
  std::vector<int>  m_PassiveWidths;
};
} // namespace

std::unique_ptr<TransformModel>
ReadBSpline(const Options & options, const Inputs & inputs)
{
  return std::make_unique<SplineModel>(options, inputs);
}
} // namespace itk::ocl::reg
