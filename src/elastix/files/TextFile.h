// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef src_elastix_TextFile_h
#define src_elastix_TextFile_h

#include "itkOclFileError.h"

#include <string_view>

namespace itk::ocl::elx
{
/** Throws, with the reason, unless this is a file that can be opened. */
void
RequireReadable(const std::filesystem::path & file);

OclImagingElastix_EXPORT std::string
                         ReadBytes(const std::filesystem::path & file, std::uint64_t limit);

/** The first 64 KiB, to learn what a file is before all of it is read. Empty for a pipe, which can be read only once.
 */
std::string
ReadStart(const std::filesystem::path & file);

void
WriteBytes(const std::filesystem::path & file, std::string_view bytes);

/** Drops a byte-order mark, turns UTF-16 into UTF-8 and every line end into '\n'. */
OclImagingElastix_EXPORT std::string
                         NormalizeText(std::string bytes, const std::filesystem::path & file);

/** The same, but throws if this is not text. */
std::string
DecodeText(std::string bytes, const std::filesystem::path & file);

/** In lower case, with its dot. */
OclImagingElastix_EXPORT std::string
                         ExtensionOf(const std::filesystem::path & file);
} // namespace itk::ocl::elx

#endif
