// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_v4_SampledImage_h
#define OclImaging_registration_v4_SampledImage_h

#include "mapping/VoxelTotals.h"
#include "registration/v4/SampleMap.h"

#include <cfloat>

namespace itk::ocl::v4
{
/** The source follows NoValue.cl. */
StretchKernel
MakeMetricKernel(Job &               job,
                 const std::string & source,
                 const char *        name,
                 const Volume &      values,
                 std::int64_t        cost = 256);

/** The image's pixels in float, counted from index 0. */
Volume
Upload(Job & job, const RegistrationImage & image, bool mustCopy = false);

struct ReadOptions
{
  bool picksNearest{};
  bool usesMask{ true };

  /** What a sample reads outside the image or the mask. The default is NO_VALUE of the kernels. */
  float outside{ -FLT_MAX };

  /** Asks for the physical gradients, times this. */
  std::optional<Affine>         gradientMap{};
  std::optional<GradientFilter> gradientFilter{};
};

/** A value for each sample and, if it was asked for, a gradient. */
struct Reading
{
  Volume values;
  Volume gradients;
};

/** An image on the device, which is read at samples as ITK's v4 metrics read it. */
class SampledImage
{
public:
  struct Mask
  {
    Grid     grid;
    Volume   pixels;
    PointMap stockIndex;
  };

  SampledImage(Job & job, const MaskedImage & image);
  SampledImage(const Space & space, Volume pixels, Mask mask = {});

  const Space &
  GetSpace() const
  {
    return m_Space;
  }

  const Volume &
  GetPixels() const
  {
    return m_Pixels;
  }

  /** It has no pixels if there is no mask. */
  const Mask &
  GetMask() const
  {
    return m_Mask;
  }

  /** The filtered gradient is computed once, so every call must name the same filter. */
  Reading
  Read(Job & job, const Samples & samples, const SampleMap & map, const ReadOptions & options) const;

  /** 1 for each sample inside the mask, and otherwise 0. */
  Volume
  ResampleMask(Job & job, const Samples & samples, const SampleMap & map) const;

private:
  /** Each sample's voxel of the mask, if samples lie midway between two and ITK's round-off must decide. Otherwise
   * there is no buffer. */
  Volume
  SettleMaskTies(Job & job, const Samples & samples, const SampleMap & map) const;

  void
  FilterSlopes(Job & job, const GradientFilter & filter) const;

  /** The first position that central differences may read, and the first that they may not. */
  cl_float8
  FindEdges() const;

  Space  m_Space;
  Volume m_Pixels;
  Mask   m_Mask;

  /** For each voxel along each of the image's axes. */
  mutable std::array<Volume, 3> m_Slopes;
};
} // namespace itk::ocl::v4

#endif
