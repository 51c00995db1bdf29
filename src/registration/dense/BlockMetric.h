// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_dense_BlockMetric_h
#define OclImaging_registration_dense_BlockMetric_h

#include "registration/dense/ImagePair.h"

namespace itk::ocl::dense
{
/** The sums that SumBlocks in Blocks.cl makes for one transform, as means over the blocks. */
struct BlockSums
{
  /** A result times x, y, z, 1, xx, yy, zz, xy, yz and zx, which tell where the transform puts the block. */
  using Moments = std::array<double, 10>;

  std::array<Moments, 3> slopes{};
  /** xx, yy, zz, xy, yz and zx. */
  std::array<Moments, 6> curvatures{};
  Moments                score{};
  Moments                correlation{};
  Moments                structure{};

  /** Adds a pair of points whose distance should vanish. `lever` is where the transform puts the first. */
  void
  AddLandmark(const Coordinates & lever, const Coordinates & miss, double weight);
};

/** How finely, and at how many places, the images are compared. */
struct BlockSampling
{
  double      spacing{};
  std::size_t count{};
};

/** Displacements that come before a linear transform. There are none if the field has no buffer. */
struct Displacements
{
  DeviceField field;
  Affine      toPhysical{ Affine::Identity() };
};

/** Compares the images in small blocks, for many linear transforms at once.
 *
 * Those transforms are relative: they take points that are measured from the fixed foreground's centre to points that
 * are measured from the moving one's, both in units of the fixed foreground's radius. */
class BlockMetric
{
public:
  static constexpr std::size_t MostBlocks = 1 << 13;

  /** Of device memory. */
  static double
  CountBytes(const Region & fixed);

  explicit BlockMetric(const ImagePair & images);

  const ImagePair &
  GetImages() const
  {
    return m_Images;
  }

  Affine
  ToRelative(const Affine & physical) const;

  Affine
  ToPhysical(const Affine & relative) const;

  /** With the landmarks. */
  std::vector<BlockSums>
  Evaluate(const std::vector<Affine> & transforms, const BlockSampling & sampling);

  /** The mean correlation of the blocks that show anything, from 0 to 1. */
  double
  MeasureSimilarity(const Displacements & before, const Affine & physical, const BlockSampling & sampling);

private:
  void
  Compare(const Affine *        transforms,
          std::size_t           count,
          const Displacements & before,
          const BlockSampling & sampling,
          BlockSums *           sums);

  Affine
  FindSampleSteps(const Level & fixed, double spacing) const;

  const ImagePair & m_Images;
  Affine            m_ToFixedPoint;
  Affine            m_ToMovingPoint;
  std::size_t       m_ResultCount;
  Volume            m_Centres;
  Volume            m_Results;
  Volume            m_Sums;
  Kernel            m_CompareBlocks;
  Kernel            m_SumBlocks;
};
} // namespace itk::ocl::dense

#endif
