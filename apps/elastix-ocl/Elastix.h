// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_apps_elastix_ocl_Elastix_h
#define OclImaging_apps_elastix_ocl_Elastix_h

#include "ExtraFiles.h"

#include "cli/Log.h"

namespace itk::ocl::apps
{
/** Checks every output, runs the stages and writes the extras. The files appear together and take the place of an
 * earlier run's, or nothing changes but the log. The caller locks the folder. Returns the names of the files. */
io::PathList
RegisterPair(const PairFiles & pair, const Flags & flags, const OtherInputs & otherInputs, Log & log);

/** Adds extras to a folder that holds the pair's registration with its last transform file. Returns their files. */
io::PathList
AddExtras(const std::vector<Extra> & extras,
          const PairFiles &          pair,
          const Flags &              flags,
          const OtherInputs &        otherInputs);

/** Registers the pair that the command line names. */
void
RunElastix(const Flags & flags, Log & log);
} // namespace itk::ocl::apps

#endif
