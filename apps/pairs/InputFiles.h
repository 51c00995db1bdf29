// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_apps_pairs_InputFiles_h
#define OclImaging_apps_pairs_InputFiles_h

#include "io/ImageFiles.h"

#include <array>
#include <map>
#include <string>

// Both programs describe a pair by elastix's flags.
namespace itk::ocl::apps
{
/** The flags whose files decide the transform, apart from -p. */
inline constexpr std::array<const char *, 7> RegistrationInputFlags{
  "-f", "-m", "-fMask", "-mMask", "-fp", "-mp", "-t0"
};

/** Files that other rows of a batch read, each with the line of one such row. */
using OtherInputs = std::map<std::filesystem::path, std::size_t>;

/** Whether an initial transform is a parameter file of elastix, which takes one of any name. */
bool
IsChainFile(const std::filesystem::path & file);

/** The files that are read for a flag's value, at little cost. None if they cannot be told. */
io::PathList
ListInputFiles(const std::string & flag, const std::filesystem::path & name);
} // namespace itk::ocl::apps

#endif
