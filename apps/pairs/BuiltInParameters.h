// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_apps_pairs_BuiltInParameters_h
#define OclImaging_apps_pairs_BuiltInParameters_h

#include <optional>
#include <string>
#include <vector>

namespace itk::ocl::apps
{
/** The names of the parameter files that are built in. */
std::vector<std::string>
ListBuiltInParameters();

/** The text of one of them, if there is one of that name. A preset is also known as presets/NAME.txt. */
std::optional<std::string>
FindBuiltInParameters(const std::string & name);
} // namespace itk::ocl::apps

#endif
