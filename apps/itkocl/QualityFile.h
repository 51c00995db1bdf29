// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_apps_itkocl_QualityFile_h
#define OclImaging_apps_itkocl_QualityFile_h

#include "cli/Flags.h"
#include "io/ImageFiles.h"

#include "detail/itkOclDenseRegistration.h"

namespace itk::ocl::apps
{
/** The names of the values of --model and --metric, in the order of their enumerations. */
inline const std::vector<std::string> ModelNames{ "rigid", "affine", "dense" };
inline const std::vector<std::string> MetricNames{ "correlation", "squares", "mi", "mind" };

struct RunSummary
{
  OclRegistrationQuality Quality;
  std::string            Device;
  double                 TotalSeconds{};
  /** The other files of the run, from its folder. */
  io::PathList Results;
};

/** The text of quality.json, which docs/reference/register.md describes. */
std::string
FormatQualityFile(const Flags & flags, const DenseOptions & options, const RunSummary & run);

/** The results that such a file lists. None if it is missing, or is not one of ours. */
io::PathList
ReadResultNames(const std::filesystem::path & file);
} // namespace itk::ocl::apps

#endif
