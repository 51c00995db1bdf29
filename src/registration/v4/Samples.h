// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_v4_Samples_h
#define OclImaging_registration_v4_Samples_h

#include "detail/itkOclMetricv4Ops.h"

namespace itk::ocl::v4
{
/** The same voxels, with the first at index 0. The kernels count so. */
Grid
ZeroBased(const Grid & grid);

/** Where a metric compares the images: at points of the virtual domain, or at all of its voxels. */
class Samples
{
public:
  /** The points must outlive the samples. */
  Samples(Job & job, const Space & domain, const std::optional<PointList> & points = {});

  const Space &
  GetDomain() const
  {
    return m_Domain;
  }

  bool
  AreVoxels() const
  {
    return !m_Points;
  }

  /** Of floats, so many for each sample. */
  Layout
  GetLayout(unsigned int components = 1) const;

  /** Continuous indices of the domain. There is no buffer if the samples are its voxels. */
  const Volume &
  GetPositions() const
  {
    return m_Positions;
  }

  /** Physical, and with ITK's round-off. */
  Coordinates
  GetPoint(std::int64_t sample) const;

  /** Each voxel's first sample, and each sample's next one at the same voxel, or -1. A sample belongs to the nearest
   * voxel. There are no buffers if the samples are voxels. */
  struct Lists
  {
    Volume first;
    Volume next;
  };

  const Lists &
  GetLists(Job & job) const;

  /** Sends a vector for each sample, which the host computes on all its threads. */
  Volume
  Tabulate(Job & job, const std::function<Coordinates(std::int64_t)> & vectorOf) const;

private:
  Space                    m_Domain;
  std::optional<PointList> m_Points;
  Volume                   m_Positions;
  mutable Lists            m_Lists;
};
} // namespace itk::ocl::v4

#endif
