// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef apps_itkocl_PointInverse_h
#define apps_itkocl_PointInverse_h

#include "Reach.h"

namespace itk::ocl::apps
{
/** Finds the points that a transform takes to given ones, in double on the host. Many threads may use it at once. */
class PointInverse
{
public:
  /** Throws if the transform flattens space. It must outlive this object. */
  explicit PointInverse(const OclAnyTransform & transform);

  const Reach &
  GetReach() const
  {
    return m_Reach;
  }

  /** It continues the transform beyond its reach. */
  const Affine &
  GetLinearFit() const
  {
    return m_Fit;
  }

  Coordinates
  Guess(const Coordinates & target) const
  {
    return m_InverseFit(target);
  }

  /** The physical distance by which the transform misses the target. */
  double
  MeasureError(const Coordinates & point, const Coordinates & target) const;

  /** The best point for the transform as continued beyond its reach, which has no jump to stop the search. */
  Coordinates
  SearchContinued(const Coordinates & target, const Coordinates & start, double tolerance, int iterations) const;

  /** A point near `start` that lies in a field's rim and gets to the target, if there is one. */
  std::optional<Coordinates>
  SearchRim(const Coordinates & target, const Coordinates & start, double tolerance) const;

  /** A point that gets to the target without the deformation, if there is one. */
  std::optional<Coordinates>
  SearchBeyondReach(const Coordinates & target, double tolerance) const;

private:
  Coordinates
  MapContinued(const Coordinates & point) const;

  unsigned int             m_Dimension;
  Reach                    m_Reach;
  Affine                   m_Fit;
  Affine                   m_InverseFit;
  Affine                   m_InverseSteps;
  std::vector<Coordinates> m_Lattice;
  std::vector<Coordinates> m_MovedLattice;
};
} // namespace itk::ocl::apps

#endif
