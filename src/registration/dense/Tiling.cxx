// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/dense/Tiling.h"

#include "registration/dense/Parts.h"
#include "registration/dense/Solver.h"
#include "runtime/Errors.h"

#include <algorithm>

namespace itk::ocl::dense
{
namespace
{
struct Visit
{
  unsigned int iterations;
  /** In the level's units. */
  double halo;
  /** How often it may compute an average voxel, before the next kind of visit is taken. */
  double mostOverhead;
};

/** The error at a cut spreads by smoothing, so the halo grows with the root of the iterations. Long visits save
 * transfers. */
constexpr std::array<Visit, 7> Visits{
  { { 10, 26, 3 }, { 5, 18, 3 }, { 2, 12, 3 }, { 1, 8, 4 }, { 1, 6, 5 }, { 1, 5, 6 }, { 1, 4, 30 } }
};

/** Of a window or a smoothing across thick slices. */
constexpr std::int64_t LeastHalo = 3;

[[noreturn]] void
RefuseTiles(const Workbench & bench)
{
  bench.GetJob().RefuseForMemory(
    "the " + FormatBytes(bench.GetRoom()) +
    " of device memory that are free do not hold a tile of the fixed image and its part of "
    "the moving image. Raise ITK_OCL_MEMORY_LIMIT.");
}
} // namespace

Tiling::Tiling(const ImagePair & images,
               OclDenseMetric    metric,
               const Level &     fixed,
               const Level &     moving,
               const Affine &    affine)
  : m_Images(images)
  , m_Metric(metric)
  , m_Fixed(fixed)
  , m_Moving(moving)
  , m_ToMoving(MapIndices(fixed.grid, affine, moving.grid))
{
  const Coordinates units = UnitsPerVoxel(fixed);
  for (const Visit & visit : Visits)
  {
    m_Iterations = visit.iterations;
    for (unsigned int axis = 0; axis < images.bench.GetDimension(); ++axis)
    {
      m_Halo[axis] = std::max<std::int64_t>(std::lround(visit.halo / units[axis]), LeastHalo);
    }
    if (this->FitTiles() <= visit.mostOverhead)
    {
      return;
    }
  }
  RefuseTiles(images.bench);
}

double
Tiling::FitTiles()
{
  const Workbench & bench = m_Images.bench;
  const Extent &    whole = m_Fixed.GetSize();
  const auto        largestBuffer = static_cast<std::int64_t>(bench.GetJob().GetDeviceInfo().LargestAllocationBytes);
  // The optimizer has two tables of 32 bytes for each landmark, and its kernels hold the last tile's meanwhile.
  const auto room = static_cast<std::int64_t>(bench.GetRoom() - 128 * m_Images.fixedLandmarks.size());
  for (m_Counts = { 1, 1, 1, 1 };;)
  {
    Extent       size = whole;
    double       overhead = 1;
    double       widest = 0;
    unsigned int widestAxis = 0;
    for (unsigned int axis = 0; axis < bench.GetDimension(); ++axis)
    {
      const std::int64_t core = DivideUp(whole[axis], m_Counts[axis]);
      const std::int64_t cuts = m_Counts[axis] - 1;
      size[axis] = std::min(core + std::min<std::int64_t>(cuts, 2) * m_Halo[axis], whole[axis]);
      overhead *= 1 + static_cast<double>(2 * cuts * m_Halo[axis]) / static_cast<double>(whole[axis]);
      if (const double halos = static_cast<double>(core) / static_cast<double>(m_Halo[axis]); halos > widest)
      {
        widest = halos;
        widestAxis = axis;
      }
    }
    m_Capacity = this->EstimateNeeds(size);
    if (const std::int64_t left = room - this->CountBytes(m_Capacity);
        left >= 0 &&
        std::max({ 16 * m_Capacity.region, 8 * m_Capacity.metric, 4 * m_Capacity.moving }) <= largestBuffer)
    {
      // What is left serves tiles that the field spreads more than expected.
      m_Capacity.moving = std::min({ m_Capacity.moving + left / m_Moving.CountBytesPerVoxel(),
                                     m_Moving.grid.region.PixelCount(),
                                     largestBuffer / 4 });
      return overhead;
    }
    if (widest <= 1)
    {
      return HUGE_VAL;
    }
    ++m_Counts[widestAxis];
  }
}

auto
Tiling::EstimateNeeds(const Extent & size) const -> Capacity
{
  Region spread{ {}, size };
  for (unsigned int axis = 0; axis < m_Images.bench.GetDimension(); ++axis)
  {
    spread.size[axis] += 2 * this->GetSlack() + 1 + size[axis] / 8;
  }
  const Bounds mapped = Bounds::Of(spread).Through(m_ToMoving);
  Capacity     needs{ Region{ {}, size }.PixelCount(), 0, 1 };
  needs.metric = Metric::ReadsReach(m_Metric) ? spread.ClampedTo(m_Fixed.grid.region).PixelCount() : needs.region;
  for (unsigned int axis = 0; axis < m_Images.bench.GetDimension(); ++axis)
  {
    needs.moving *=
      std::min<std::int64_t>(std::llround(mapped.high[axis] - mapped.low[axis]) + 2, m_Moving.GetSize()[axis]);
  }
  return needs;
}

std::int64_t
Tiling::CountBytes(const Capacity & capacity) const
{
  const std::size_t  pairs = m_Images.channels.size();
  const std::int64_t vector = std::int64_t{ sizeof(float) } * m_Images.bench.GetDimension();
  return capacity.region * (m_Fixed.CountBytesPerVoxel() + vector + Solver::CountBytesPerVoxel(pairs)) +
         capacity.metric * Metric::CountBytesPerVoxel(m_Metric, pairs) +
         capacity.moving * m_Moving.CountBytesPerVoxel();
}

std::vector<Tile>
Tiling::ListTiles(const StoredVolume & field) const
{
  CachedBounds      displacements = BoundVectors(field, {}, Affine::Identity());
  const Extent &    whole = m_Fixed.GetSize();
  const Region      places{ {}, m_Counts };
  std::vector<Tile> tiles;
  for (std::int64_t number = 0; number < places.PixelCount(); ++number)
  {
    const Extent place = places.IndexOf(number);
    Region       core;
    for (unsigned int axis = 0; axis < MaximumDimension; ++axis)
    {
      core.index[axis] = place[axis] * whole[axis] / m_Counts[axis];
      core.size[axis] = (place[axis] + 1) * whole[axis] / m_Counts[axis] - core.index[axis];
    }
    this->AddTiles(core, m_Halo, displacements, tiles);
  }
  return tiles;
}

void
Tiling::AddTiles(const Region &      core,
                 const Extent &      halo,
                 CachedBounds &      displacements,
                 std::vector<Tile> & tiles) const
{
  const std::int64_t slack = this->GetSlack();
  const Region       region = core.Padded(halo).ClampedTo(m_Fixed.grid.region);
  const Bounds       reached = Bounds::Of(region.Padded({ slack, slack, slack, 0 })).Plus(displacements.Over(region));
  const Tile         tile{ core,
                   region,
                   reached.PixelsOf(m_Fixed.grid.region, 0),
                   reached.Through(m_ToMoving).PixelsOf(m_Moving.grid.region, 0) };
  if (tile.moving.PixelCount() <= m_Capacity.moving &&
      (!Metric::ReadsReach(m_Metric) || tile.reach.PixelCount() <= m_Capacity.metric))
  {
    tiles.push_back(tile);
    return;
  }

  const auto         axis = std::max_element(core.size.begin(), core.size.end()) - core.size.begin();
  const std::int64_t widestHalo = *std::max_element(halo.begin(), halo.end());
  if (core.size[axis] > std::max<std::int64_t>(widestHalo, 1))
  {
    Region half = core;
    half.size[axis] /= 2;
    this->AddTiles(half, halo, displacements, tiles);
    half.index[axis] += half.size[axis];
    half.size[axis] = core.size[axis] - half.size[axis];
    this->AddTiles(half, halo, displacements, tiles);
  }
  else if (widestHalo > 1)
  {
    Extent narrower{};
    std::transform(
      halo.begin(), halo.end(), narrower.begin(), [=](std::int64_t width) { return std::min(width, widestHalo - 1); });
    this->AddTiles(core, narrower, displacements, tiles);
  }
  else
  {
    RefuseTiles(m_Images.bench);
  }
}
} // namespace itk::ocl::dense
