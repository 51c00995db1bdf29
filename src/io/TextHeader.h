// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef src_io_TextHeader_h
#define src_io_TextHeader_h

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace itk::ocl::io
{
/** The fields of a MetaImage or NRRD header, in lower case and with no spaces in the keys. None for other formats.
 *
 * Throws if such a header, or that of a VTK file, is past ImageLimits. ITK's readers would take long over it.
 */
std::map<std::string, std::string>
ReadTextHeader(const std::filesystem::path & file);

/** The numbers at the start of a field, with spaces or backslashes between them. */
std::vector<double>
SplitNumbers(std::string text);
} // namespace itk::ocl::io

#endif
