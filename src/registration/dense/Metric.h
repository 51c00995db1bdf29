// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_dense_Metric_h
#define OclImaging_registration_dense_Metric_h

#include "registration/dense/ImagePair.h"

#include <memory>

namespace itk::ocl::dense
{
/** What a metric works on at one level. */
struct MetricInputs
{
  const Level * fixed{};
  const Level * moving{};
  /** From the fixed level's indices, once the field has displaced them, to the moving level's. */
  Affine toMoving;
  /** The indices that the field leads to, as far as they lie in the whole level. A tile's reach beyond the tile. */
  Region reach;

  Volume field;
  /** A float4 for each voxel. The metric writes the first, and may use the other two, of which one may be the first. */
  Volume forces;
  Volume scratch;
  Volume otherScratch;
};

/** Gives the force on each voxel: the direction in which moving it would make the images more alike. */
class Metric
{
public:
  /** No level has more voxels than `largest`, and neither has its reach if ReadsReach(). */
  static std::unique_ptr<Metric>
  Create(OclDenseMetric kind, const ImagePair & images, const Region & largest);

  /** Whether the metric keeps something for each voxel of the reach. */
  static bool
  ReadsReach(OclDenseMetric kind);

  /** Of device memory, for so many pairs of channels. */
  static std::int64_t
  CountBytesPerVoxel(OclDenseMetric kind, std::size_t pairs);

  Metric(const Metric &) = delete;
  Metric &
  operator=(const Metric &) = delete;
  virtual ~Metric() = default;

  virtual void
  StartLevel(const MetricInputs & inputs);

  /** For all the channels. */
  void
  ComputeForces();

  /** Of a level with so many voxels and tiles. Returns whether the forces on one tile depend on the others. Each
   * tile must then be started and added to the totals, which serve from then on. */
  virtual bool
  StartTotals(std::int64_t /* voxels */, std::size_t /* tiles */)
  {
    return false;
  }

  virtual void
  AddToTotals()
  {}

protected:
  Metric(const ImagePair & images, const Region & largest);

  /** Fills m_Warped and m_Weights. */
  void
  Warp(const ChannelPair & channels);

  /** The same for the reach, with no field and no fixed mask. */
  void
  WarpReach(const ChannelPair & channels);

  /** m_Warped holds the moving channel. `adds` is 0 for the first pair, whose forces replace the old ones. */
  virtual void
  AddForces(const ChannelPair & channels, cl_int adds) = 0;

  const ImagePair & m_Images;
  MetricInputs      m_Inputs;
  Volume            m_Warped;
  Volume            m_Weights;

private:
  void
  Warp(const ChannelPair & channels, const Volume & field, const Volume & fixedMask, const Region & region);

  Kernel m_Warp;
};
} // namespace itk::ocl::dense

#endif
