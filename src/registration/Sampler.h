// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_Sampler_h
#define OclImaging_registration_Sampler_h

#include "registration/Inputs.h"
#include "registration/Options.h"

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

struct Sampler
{
  /** As in Sample.cl. */
  enum class Kind : std::uint8_t
  {
    RandomPixels,
    RandomCoordinates,
    Lattice,
    GivenPoints
  };

  Kind                       kind{};
  int                        count{};
  Extent                     steps{ 1, 1, 1, 1 }; ///< Of the lattice.
  std::optional<Coordinates> regionSize{};        ///< Physical.
  unsigned int               splineOrder{ 1 };    ///< With which the fixed image is read.

  bool
  IsRandom() const
  {
    return kind < Kind::Lattice;
  }
};

/** `number` is the metric's. The options are at the level. */
Sampler
ReadSampler(const Options & options, std::size_t number, const InputImage & fixed);
} // namespace itk::ocl::reg

#endif
