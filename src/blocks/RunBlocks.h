// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_blocks_RunBlocks_h
#define OclImaging_blocks_RunBlocks_h

#include "blocks/PassGroup.h"

namespace itk::ocl
{
/** The host's buffers for one product: that of its sink, and then those of its last pass's other outputs. */
using HostOutputs = std::vector<void *>;

/** Takes each group's blocks from the host, through the device and back. There is a result for each product. */
void
RunPassGroups(Job &                            job,
              const std::vector<PassGroup> &   groups,
              const Layout &                   buffered,
              const void *                     source,
              const std::vector<HostOutputs> & results);
} // namespace itk::ocl

#endif
