// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_apps_pairs_Sampler_h
#define OclImaging_apps_pairs_Sampler_h

#include "io/AnyImage.h"

#include "detail/itkOclGeometry.h"

namespace itk::ocl::apps
{
/** Interpolates an image linearly on the host, for the few points of a picture. */
class Sampler
{
public:
  Sampler(io::AnyImage image, unsigned int dimension);

  const Grid &
  GetGrid() const
  {
    return m_Grid;
  }

  /** These take a continuous index of that grid. */
  bool
  Contains(const Coordinates & index) const;

  /** Up to four components. Beyond the image, they are those of its nearest edge. */
  Coordinates
  Interpolate(const Coordinates & index) const
  {
    return m_Interpolate(m_Image, m_Grid.region.size, index);
  }

private:
  io::AnyImage m_Image;
  unsigned int m_Dimension;
  Grid         m_Grid;
  Coordinates (*m_Interpolate)(const io::AnyImage & image, const Extent & size, const Coordinates & index);
};
} // namespace itk::ocl::apps

#endif
