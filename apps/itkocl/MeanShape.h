// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef apps_itkocl_MeanShape_h
#define apps_itkocl_MeanShape_h

#include "AlignedMean.h"

namespace itk::ocl::apps
{
/** The mean of the maps from one grid to several images. It is on the host, and takes one map at a time. */
class MeanShape
{
public:
  explicit MeanShape(const io::AnyGrid & grid);

  void
  Add(Job & job, const DenseResult & result);

  /** The mean of the images, moved so that the maps from it have no mean displacement. Its grid follows their mean
   * centre, and grows with their mean size. */
  io::AnyImage
  Deform(Job & job, const AlignedMean & mean) const;

private:
  /** The images' mean position, without a turn that would take the template off its grid. */
  Affine
  FindMeanPose() const;

  io::AnyGrid
  FindGridAfter(const Affine & affine) const;

  io::AnyGrid  m_Axes;
  Grid         m_Grid;
  unsigned int m_Dimension;
  Coordinates  m_Centre;

  // Each map is split into a rigid one and the rest, because a mean of turned maps would shrink the template.
  std::vector<Affine> m_Poses;
  std::vector<Affine> m_Stretches;
  std::vector<float>  m_DisplacementSums;
};
} // namespace itk::ocl::apps

#endif
