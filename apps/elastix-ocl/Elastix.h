// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_apps_elastix_ocl_Elastix_h
#define OclImaging_apps_elastix_ocl_Elastix_h

#include "PairFiles.h"

namespace itk::ocl::apps
{
/** Reads and checks every input, calls afterChecks(), and runs the stages. Each stage writes all its files or none.
 * Returns the names of the results. */
io::PathList
RegisterPair(const ParameterFiles &        parameters,
             const Flags &                 flags,
             Log &                         log,
             const std::function<void()> & afterChecks);

/** Registers the pair that the command line names. */
void
RunElastix(const Flags & flags, Log & log);
} // namespace itk::ocl::apps

#endif
