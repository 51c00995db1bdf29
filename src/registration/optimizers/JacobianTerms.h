// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_optimizers_JacobianTerms_h
#define OclImaging_registration_optimizers_JacobianTerms_h

#include "registration/Cost.h"

/** \file
 * How far the parameters move the fixed image's points. JacobianTerms.cl does the work. */

namespace itk::ocl::reg
{
/** With J the scaled Jacobian at a point of the mask, and C the mean of J'J. */
class JacobianTerms
{
public:
  /** Looks at a lattice of about so many points. */
  JacobianTerms(const Cost & cost, int pointCount);

  /** The most device memory that it takes. */
  static std::uint64_t
  CountBytes(int pointCount);

  /** How far a step of 1 along a scaled vector moves each point. */
  std::vector<float>
  MeasureDisplacements(Cost & cost, const Volume & vector) const;

  double traceOfC{};
  double traceOfCC{};
  /** The most, over the points, of the trace plus two standard deviations. */
  double mostOfJJ{};
  double mostOfJCJ{};

private:
  bool
  Measure(const Cost & cost);

  /** Adds the points, their count and FRAME_PARAMETERS. */
  void
  AddPointArguments(Kernel & kernel, const LevelContext & context) const;

  Volume m_Frames;
  Volume m_Points;
  int    m_Count{};
};
} // namespace itk::ocl::reg

#endif
