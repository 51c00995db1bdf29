// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_apps_elastix_ocl_ParameterFiles_h
#define OclImaging_apps_elastix_ocl_ParameterFiles_h

#include "cli/Flags.h"

#include "itkOclParameterMap.h"

namespace itk::ocl::apps
{
/** The files of -p, which also say what device to start. */
struct ParameterFiles
{
  explicit ParameterFiles(const Flags & flags);

  /** Throws if the stages, after so many of an initial transform, make a chain that could not be read back. */
  void
  RequireChainWithinLimit(std::size_t initialStages, const std::string & initialName) const;

  std::vector<OclParameterMap> Maps;
  std::vector<std::string>     MapNames;
};
} // namespace itk::ocl::apps

#endif
