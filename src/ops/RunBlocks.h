// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_ops_RunBlocks_h
#define OclImaging_ops_RunBlocks_h

#include "ops/Planner.h"

namespace itk::ocl
{
/** Takes each stage's blocks from the host, through the device and back. The input is not changed. */
void
RunStages(Job & job, const std::vector<Stage> & stages, const Layout & buffered, const void * input, void * output);
} // namespace itk::ocl

#endif
