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
  /** No level has more voxels than `largest`. */
  static std::unique_ptr<Metric>
  Create(OclDenseMetric kind, const ImagePair & images, const Region & largest);

  Metric(const Metric &) = delete;
  Metric &
  operator=(const Metric &) = delete;
  virtual ~Metric() = default;

  virtual void
  StartLevel(const MetricInputs & inputs);

  /** For all the channels. */
  void
  ComputeForces();

protected:
  Metric(const ImagePair & images, const Region & largest);

  /** Fills m_Warped and m_Weights. The field may have no buffer. */
  void
  Warp(const ChannelPair & channels, const Volume & field);

  /** m_Warped holds the moving channel. `adds` is 0 for the first pair, whose forces replace the old ones. */
  virtual void
  AddForces(const ChannelPair & channels, cl_int adds) = 0;

  const ImagePair & m_Images;
  MetricInputs      m_Inputs;
  Volume            m_Warped;
  Volume            m_Weights;

private:
  Kernel m_Warp;
};
} // namespace itk::ocl::dense

#endif
