// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_v4_SyNMetric_h
#define OclImaging_registration_v4_SyNMetric_h

#include "detail/itkOclSyNOps.h"
#include "registration/v4/Similarity.h"

namespace itk::ocl::v4
{
/** One metric of SyN, which compares its images in the middle, with each of them in turn as the fixed one. */
class SyNMetric
{
public:
  /** From the middle to each image. */
  using Maps = std::array<const SampleMap *, 2>;

  SyNMetric(Job & job, const SyNLevel & level, const MetricInputs & inputs);

  /** Comes first in each iteration. */
  void
  MoveImages(const Maps & maps);

  struct Result : MetricValue
  {
    /** On the level's domain. */
    Volume derivative;
  };

  /** With the image of that side as the fixed one. Side 0 must come first. */
  Result
  Evaluate(std::size_t side);

private:
  Result
  Compare(const PlacedImage & fixed, const PlacedImage & moving);

  Job &                       m_Job;
  const Samples               m_Voxels;
  const SampleMap             m_Identity;
  const bool                  m_ResamplesImages;
  const bool                  m_NeedsOverlap;
  std::array<SampledImage, 2> m_Images;
  std::unique_ptr<Similarity> m_Similarity;

  Maps                  m_Maps{};
  std::array<Volume, 2> m_ResampledImages;
  std::array<Volume, 2> m_ResampledMasks;

  /** What the stock metric object holds as its fixed and its moving mask. */
  std::array<Volume, 2> m_MasksOfRoles;
};
} // namespace itk::ocl::v4

#endif
