// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_dense_BlockGroups_h
#define OclImaging_registration_dense_BlockGroups_h

#include "detail/itkOclStoredField.h"
#include "mapping/Bounds.h"

namespace itk::ocl::dense
{
/** Where the blocks of one comparison read. Points are relative, as BlockMetric has them, and the grids need only their
 * regions and their maps from such points. */
struct BlockArrangement
{
  std::vector<Coordinates> centres;
  /** Of a block's samples, from its centre. */
  Bounds              samples;
  std::vector<Affine> transforms;
  Grid                fixed;
  Grid                moving;
  /** If its vectors exist, they are on the host, and there is one transform. */
  StoredField field;
  /** Makes those vectors relative. */
  Affine fromField;
};

/** Some blocks under some transforms, and the voxels that they read. */
struct BlockGroup
{
  std::vector<Coordinates> centres;
  std::size_t              firstTransform{};
  std::size_t              transformCount{};
  Region                   fixed{};
  Region                   moving{};
  Region                   field{};
};

/** Halves the transforms, and then the blocks by their places, until each group fits. */
std::vector<BlockGroup>
GroupBlocks(const Job & job, const BlockArrangement & blocks, const std::function<bool(const BlockGroup &)> & fits);
} // namespace itk::ocl::dense

#endif
