// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_apps_itkocl_Warping_h
#define OclImaging_apps_itkocl_Warping_h

#include "io/AnyImage.h"

#include "detail/itkOclStoredVolume.h"

#include <functional>

namespace itk::ocl::apps
{
/** Resamples images through a displacement field. */
class Warper
{
public:
  /** The vectors lie on the grid, which the results get. */
  Warper(const StoredVolume & vectors, const io::AnyGrid & grid);

  /** Linearly, in the image's own type. `outside` has a value for each component. */
  io::AnyImage
  WarpIntensities(const io::AnyImage & image, const std::vector<double> & outside) const;

  io::AnyImage
  WarpLabels(const io::AnyImage & labels) const;

private:
  /** Takes scalars in float or double. */
  std::function<io::AnyImage(const io::AnyImage & values, bool picksNearest, double outside)> m_Resample;
};
} // namespace itk::ocl::apps

#endif
