// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_ops_RunBlocks_h
#define OclImaging_ops_RunBlocks_h

#include "ops/Stage.h"

namespace itk::ocl
{
/** Takes each stage's blocks from the host, through the device and back. There is a result for each product. */
void
RunStages(Job &                       job,
          const std::vector<Stage> &  stages,
          const Layout &              buffered,
          const void *                source,
          const std::vector<void *> & results);
} // namespace itk::ocl

#endif
