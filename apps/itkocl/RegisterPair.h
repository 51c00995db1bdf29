// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_apps_itkocl_RegisterPair_h
#define OclImaging_apps_itkocl_RegisterPair_h

#include "RegisterSettings.h"
#include "pairs/Batch.h"

namespace itk::ocl::apps
{
/** RegisterDensely(), which is refused before it starts if the host cannot hold what the device cannot. */
DenseResult
RegisterWithinHostMemory(Job &                                            job,
                         const DenseRequest &                             request,
                         const std::function<void(const DenseStatus &)> & observer = {});

/** Reads the pair that the flags name, registers it, and writes its folder, which the caller locks. Returns the names
 * of the files. */
io::PathList
RegisterPair(const Flags & flags, const RegisterSettings & settings, const OtherInputs & otherInputs, Log & log);

/** The same with a lock and a record, unless the record shows that the folder has these results already. */
PairOutcome
RegisterUnlessFinished(const ListedPair & pair, const RegisterSettings & settings, Log & log);
} // namespace itk::ocl::apps

#endif
