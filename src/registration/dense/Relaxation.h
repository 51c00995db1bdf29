// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_dense_Relaxation_h
#define OclImaging_registration_dense_Relaxation_h

#include "registration/dense/Workbench.h"

namespace itk::ocl::dense
{
/** RelaxCompression in Regularize.cl. */
class Relaxation
{
public:
  /** The Jacobian that the result has at least, before the affine map. */
  static constexpr double LeastJacobian = 0.05;

  explicit Relaxation(const Workbench & bench);

  void
  Run(const Extent & size,
      const Volume & input,
      const Volume & output,
      float          scale = 1,
      const Volume & foundCompression = {});

private:
  Kernel m_Kernel;
};

/** RelaxStrips in Regularize.cl. Each round gives the result of two Relaxations, from the field to the scratch and
 * back. */
class StripRelaxation
{
public:
  StripRelaxation(const Workbench & bench, const Volume & field, const Volume & scratch, int mostRounds);

  /** Returns false, and leaves the field as it is, if no Jacobian is below the bound. */
  bool
  RunRound();

private:
  void
  RunPass(const Volume & foundCompression);

  const Workbench &     m_Bench;
  std::array<Volume, 2> m_Buffers;
  std::int64_t          m_StripCount;
  std::array<Volume, 2> m_Lists;
  Volume                m_Counts;
  Volume                m_LastListed;
  Kernel                m_Kernel;
  cl_int                m_Pass{};
};
} // namespace itk::ocl::dense

#endif
