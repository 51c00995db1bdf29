// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_apps_itkocl_RegisterPair_h
#define OclImaging_apps_itkocl_RegisterPair_h

#include "cli/Flags.h"
#include "cli/Log.h"
#include "pairs/InputFiles.h"

#include "detail/itkOclDenseRegistration.h"

namespace itk::ocl::apps
{
/** What all the pairs of a batch share. */
struct RegisterSettings
{
  DenseOptions Options;
  std::string  Format{ "nii.gz" };
};

/** Reads the pair that the flags name, registers it, and writes its folder, which the caller locks. Returns the names
 * of the files. */
io::PathList
RegisterPair(const Flags & flags, const RegisterSettings & settings, const OtherInputs & otherInputs, Log & log);
} // namespace itk::ocl::apps

#endif
