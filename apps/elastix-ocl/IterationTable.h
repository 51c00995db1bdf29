// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_apps_elastix_ocl_IterationTable_h
#define OclImaging_apps_elastix_ocl_IterationTable_h

#include "detail/itkOclRegistrar.h"

namespace itk::ocl::apps
{
/** One level's iterations in elastix's columns. The device does not time each one, so all get the mean time. */
std::string
FormatIterations(const OclParameterMap &                 parameters,
                 const std::vector<RegistrationStatus> & iterations,
                 double                                  seconds);

/** The metric's column of such a file. Empty if there is none. */
std::vector<double>
ReadMetricColumn(const std::filesystem::path & file);
} // namespace itk::ocl::apps

#endif
