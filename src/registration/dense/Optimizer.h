// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_dense_Optimizer_h
#define OclImaging_registration_dense_Optimizer_h

#include "registration/dense/Metric.h"
#include "registration/dense/Smoothing.h"

namespace itk::ocl::dense
{
/** Adam on each voxel's displacement, and the landmarks' pull. */
class Optimizer
{
public:
  Optimizer(const ImagePair & images, const Region & largest, double forceSigma);

  void
  StartLevel(const Level & level, const Affine & affine);

  /** Leaves the changed field in the other scratch, as a float4 for each voxel. */
  void
  Step(const MetricInputs & buffers, unsigned int iteration, double leastForce);

  /** Four halves for each voxel, which each step but the first goes on from. */
  const Volume &
  GetMoments() const
  {
    return m_Moments;
  }

private:
  const ImagePair & m_Images;
  double            m_ForceSigma;
  Volume            m_Moments;
  cl_int            m_LandmarkCount{};
  Volume            m_Landmarks;
  Volume            m_Misses;
  Smoothing         m_Smoothing;
  Kernel            m_TakeStep;
  Kernel            m_FindMisses;
};
} // namespace itk::ocl::dense

#endif
