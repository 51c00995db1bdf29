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

/** Displacements that come before a linear transform. There are none if its vectors do not exist. */
struct Displacements
{
  StoredField field;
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

  /** Of device memory, if the images are there. */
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
  /** Room on the device for the results of so many blocks, and for the sums of so many runs of them. */
  struct Workspace
  {
    Workspace(const Workbench & bench, std::size_t blocks, std::size_t runs);

    Volume results;
    Volume sums;
    Volume centres;
    Kernel compareBlocks;
    Kernel sumBlocks;
  };

  /** Whole levels, or the parts that some blocks read. */
  struct Inputs
  {
    const Level & fixed;
    const Level & moving;
    Displacements before;
    std::size_t   blocks;
  };

  void
  Compare(const Affine *        transforms,
          std::size_t           count,
          const Displacements & before,
          const BlockSampling & sampling,
          BlockSums *           sums);

  /** For images on the host. */
  void
  AddBlocksInGroups(const Inputs &        whole,
                    const Affine *        transforms,
                    std::size_t           count,
                    const BlockSampling & sampling,
                    BlockSums *           sums) const;

  /** Adds those blocks' share to the sums. The inputs are on the device. */
  void
  AddBlocks(Workspace &           workspace,
            const Inputs &        inputs,
            const Affine *        transforms,
            std::size_t           count,
            const BlockSampling & sampling,
            BlockSums *           sums) const;

  Affine
  FindSampleSteps(const Level & fixed, double spacing) const;

  const ImagePair & m_Images;
  Affine            m_ToFixedPoint;
  Affine            m_ToMovingPoint;
  std::size_t       m_ResultCount;
  /** Of the blocks, and relative. */
  std::vector<Coordinates> m_Centres;
  /** Only if the images are on the device. */
  std::optional<Workspace> m_Workspace;
};
} // namespace itk::ocl::dense

#endif
