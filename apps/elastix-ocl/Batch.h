// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_apps_elastix_ocl_Batch_h
#define OclImaging_apps_elastix_ocl_Batch_h

#include "cli/Flags.h"
#include "cli/Log.h"

namespace itk::ocl::apps
{
/** Registers the pairs of a list, several at a time, and skips those that are finished. If any fails, this throws
 * once the others are done. */
void
RunBatch(const Flags & flags, Log & log);
} // namespace itk::ocl::apps

#endif
