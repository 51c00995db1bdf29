// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_PointLattice_h
#define OclImaging_registration_PointLattice_h

#include "detail/itkOclGeometry.h"

namespace itk::ocl::reg
{
/** Evenly spaced indices of an image. */
struct PointLattice
{
  Extent      counts{ 1, 1, 1, 1 };
  Coordinates first{};
  Coordinates step{};

  std::int64_t
  Count() const
  {
    return counts[0] * counts[1] * counts[2];
  }

  Coordinates
  At(std::int64_t number) const;
};

/** Pixels that lie the given steps apart, in the middle of the region. */
PointLattice
LatticeOfSteps(const Region & region, const Extent & steps);

/** The same with equal steps, for roughly so many pixels. */
PointLattice
LatticeOfAbout(const Region & region, std::int64_t count);
} // namespace itk::ocl::reg

#endif
