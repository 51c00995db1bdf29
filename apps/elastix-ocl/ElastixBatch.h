// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_apps_elastix_ocl_ElastixBatch_h
#define OclImaging_apps_elastix_ocl_ElastixBatch_h

#include "cli/Flags.h"
#include "cli/Log.h"

namespace itk::ocl::apps
{
/** Registers the pairs that -batch lists, and skips those that are finished. */
void
RunElastixBatch(const Flags & flags, Log & log);
} // namespace itk::ocl::apps

#endif
