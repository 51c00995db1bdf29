// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_ops_labels_BlockComponents_h
#define OclImaging_ops_labels_BlockComponents_h

#include "itkOclPass.h"

/** \file
 * The host's side of Components.cl. */

namespace itk::ocl
{
/** What is known of the components of each block by itself. Each has a label of its own, and they count from 1. */
struct BlockComponents
{
  std::vector<Region> blocks;
  std::uint64_t       count{};

  /** For each label, a number that sorts as its first pixel does. Empty if one block is the whole image. */
  std::vector<std::int64_t> positions;
};

/** The pass that labels the pixels that are not 0. */
Pass
LabelBlocks(const Layout & image, bool isFullyConnected, BlockComponents & found);
} // namespace itk::ocl

#endif
