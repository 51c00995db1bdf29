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

  bool
  Contains(const Coordinates & point) const;

  /** Up to four components. Beyond the image, they are those of its nearest edge. */
  Coordinates
  Interpolate(const Coordinates & point) const;

private:
  io::AnyImage m_Image;
  unsigned int m_Dimension;
  Grid         m_Grid;
  double (*m_Read)(const std::byte * values, std::size_t number);
};
} // namespace itk::ocl::apps

#endif
