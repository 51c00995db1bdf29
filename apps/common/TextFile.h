// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef apps_common_TextFile_h
#define apps_common_TextFile_h

#include <string>
#include <vector>

namespace itk::ocl::apps
{
/** The lines of a text file's bytes, trimmed and in UTF-8. Takes any line ends, a byte order mark, and UTF-16. */
std::vector<std::string>
SplitIntoLines(const std::string & bytes);

/** The same, where a tab at the start of a line matters. */
std::vector<std::string>
SplitIntoUntrimmedLines(const std::string & bytes);

std::string
Trim(std::string text);
} // namespace itk::ocl::apps

#endif
