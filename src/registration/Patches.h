// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_Patches_h
#define OclImaging_registration_Patches_h

#include "registration/LevelImage.h"

/** \file
 * How a metric reads images that do not fit the device. These stay on the host. Before each launch the device says
 * where its samples lie, and the host sends a *patch* of each image for each sample: just the pixels that interpolation
 * reads there. The samples and the arithmetic are those of a run with the whole images. */

namespace itk::ocl::reg
{
/** The patches of one image, for the samples of one launch. */
class Patches
{
public:
  /** The image's pixels are on the host. */
  Patches(const Launcher & launcher, const LevelImage & image, const LevelImagePlan & plan, int mostSamples);

  static std::uint64_t
  CountBytes(const LevelImagePlan & plan, int mostSamples);

  const Volume &
  GetVolume() const
  {
    return m_Volume;
  }

  /** `side` picks this image's index from each pair. No queued kernel may still read the last patches. */
  void
  Send(const std::vector<PointPair> & places, cl_float4 PointPair::*side);

private:
  void
  Gather(const cl_float4 & index, float * patch) const;

  Job &              m_Job;
  const LevelImage & m_Image;
  unsigned int       m_Dimension;
  int                m_Taps;
  std::int64_t       m_Length;
  Volume             m_Volume;
  std::vector<float> m_Values;
};
} // namespace itk::ocl::reg

#endif
