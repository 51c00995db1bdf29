// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclRegistrationImage_h
#define itkOclRegistrationImage_h

#include "detail/itkOclGeometry.h"

#include <functional>

namespace itk::ocl
{
/** A scalar image or a mask, as a registration takes it. A series has its frames along the region's last axis, of which
 * the dimension and the grid's maps know nothing. */
struct OclImaging_EXPORT RegistrationImage
{
  ScalarType   type{};
  unsigned int dimension{};
  Grid         grid;

  /** On the host. */
  const void * pixels{};

  /** These take the place of `pixels` for an image that may be resident. The first gives a volume with no buffer while
   * the pixels are on the host, and the second moves them there. */
  std::function<Volume()>       findOnDevice{};
  std::function<const void *()> findOnHost{};

  /** Only the dense registration takes more than one. */
  unsigned int components{ 1 };

  /** Of a series, in physical units. */
  double frameInterval{ 1 };

  std::int64_t
  CountFrames() const
  {
    return dimension < MaximumDimension ? grid.region.size.back() : 1;
  }

  Layout
  GetLayout() const;

  /** Downloads them if they are on a device. */
  const void *
  GetHostPixels() const;
};
} // namespace itk::ocl

#endif
