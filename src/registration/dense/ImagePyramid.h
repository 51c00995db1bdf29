// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_dense_ImagePyramid_h
#define OclImaging_registration_dense_ImagePyramid_h

#include "detail/itkOclRegistrationImage.h"
#include "itkOclPass.h"
#include "registration/dense/IntensityRange.h"

namespace itk::ocl::dense
{
/** An image at one resolution. Its channels are float, and lie in about 0..1. */
struct Level
{
  Grid grid;
  /** The finest spacing that an axis has, or would have if it were long enough. */
  double                    unit{};
  std::vector<StoredVolume> channels;
  /** From 0 to 1. It does not exist if there is no mask. */
  StoredVolume mask;

  const Extent &
  GetSize() const
  {
    return grid.region.size;
  }

  std::int64_t
  CountBytesPerVoxel() const
  {
    return static_cast<std::int64_t>(sizeof(float) * (channels.size() + (mask.Exists() ? 1 : 0)));
  }
};

/** Room on the device for so many voxels of a level that is on the host. */
Level
AllocatePart(const Workbench & bench, const Level & whole, std::int64_t voxels);

/** Makes such room a level of its own, which shows the part. No queued kernel may use it. */
void
UploadPart(Job & job, const Level & whole, const Region & part, Level & into);

/** The fixed or the moving image, from its own resolution down to a few voxels. Each level doubles the unit. */
class ImagePyramid
{
public:
  /** `role` is "fixed" or "moving". If `scaling` is given, it normalizes the channels in place of their own ranges.
   * Fails if the image is constant, or not finite inside its mask. */
  ImagePyramid(const Workbench &                      bench,
               std::string                            role,
               const std::vector<RegistrationImage> & images,
               const RegistrationImage *              mask,
               const ImagePyramid *                   scaling = nullptr);

  const std::string &
  GetRole() const
  {
    return m_Role;
  }

  /** The finest first. */
  const std::vector<Level> &
  GetLevels() const
  {
    return m_Levels;
  }

  /** The coarsest level that shows detail of about this size. */
  const Level &
  LevelFor(double unit) const;

  const std::vector<IntensityRange> &
  GetRanges() const
  {
    return m_Ranges;
  }

private:
  void
  AddChannels(const Workbench & bench, const StoredVolume & image, const ImagePyramid * scaling);

  void
  AddCoarserLevels(const Workbench & bench);

  std::string                 m_Role;
  std::vector<IntensityRange> m_Ranges;
  std::vector<Level>          m_Levels;
};

/** A channel of each image, and how much their likeness counts. The weights add up to 1. */
struct ChannelPair
{
  std::size_t fixed{};
  std::size_t moving{};
  float       weight{};
};

/** An image with one channel faces each of the other's. Channels that are constant are left out. */
std::vector<ChannelPair>
PairChannels(const ImagePyramid & fixed, const ImagePyramid & moving, const std::vector<double> & weights);
} // namespace itk::ocl::dense

#endif
