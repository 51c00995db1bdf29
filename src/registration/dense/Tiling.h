// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_dense_Tiling_h
#define OclImaging_registration_dense_Tiling_h

#include "registration/dense/ImagePair.h"
#include "mapping/Bounds.h"

namespace itk::ocl::dense
{
/** A part of a level that runs by itself for a few iterations. */
struct Tile
{
  /** The voxels whose results are kept. The cores of a level's tiles cover it once. */
  Region core;
  /** The core and its halo. */
  Region region;
  /** Where the field leads from there: in the fixed level's indices, cut to that level, and in the moving level. */
  Region reach;
  Region moving;
};

/** Cuts a level that is on the host into tiles that fit the device. */
class Tiling
{
public:
  /** Throws if the room holds no useful tile. */
  Tiling(const ImagePair & images,
         OclDenseMetric    metric,
         const Level &     fixed,
         const Level &     moving,
         const Affine &    affine);

  /** How many iterations the halo is wide enough for. */
  unsigned int
  GetIterationsPerVisit() const
  {
    return m_Iterations;
  }

  /** The voxels that the device has room for: of a tile's region, in the metric's buffers, and of its moving part. */
  struct Capacity
  {
    std::int64_t region{};
    std::int64_t metric{};
    std::int64_t moving{};
  };

  const Capacity &
  GetCapacity() const
  {
    return m_Capacity;
  }

  /** Tiles are smaller where the field spreads them over more of the moving image. */
  std::vector<Tile>
  ListTiles(const StoredVolume & field) const;

private:
  /** Sets the counts and the capacity for the halo, and returns how often an average voxel is computed. That is
   * infinite if no tiles fit. */
  double
  FitTiles();

  /** What tiles of this size are expected to need. */
  Capacity
  EstimateNeeds(const Extent & size) const;

  std::int64_t
  CountBytes(const Capacity & capacity) const;

  void
  AddTiles(const Region & core, const Extent & halo, CachedBounds & displacements, std::vector<Tile> & tiles) const;

  /** How far the iterations of one visit can move a voxel, rounded up. */
  std::int64_t
  GetSlack() const
  {
    return m_Iterations / 2 + 1;
  }

  const ImagePair & m_Images;
  OclDenseMetric    m_Metric;
  const Level &     m_Fixed;
  const Level &     m_Moving;
  Affine            m_ToMoving;
  unsigned int      m_Iterations{};
  Extent            m_Halo{};
  Extent            m_Counts{};
  Capacity          m_Capacity;
};
} // namespace itk::ocl::dense

#endif
