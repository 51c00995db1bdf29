// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef src_elastix_Syntax_h
#define src_elastix_Syntax_h

#include "itkOclParameterMap.h"

// The two ways to write a parameter map. The parsers take the result of DecodeText.
namespace itk::ocl::elx
{
using Entries = std::vector<OclParameterMap::Entry>;

/** Of a key or a value. */
constexpr std::uint64_t MostWordBytes = std::uint64_t{ 1 } << 16;
/** Fewer than in the text syntax, because TOML's parser keeps an object for each. */
constexpr std::uint64_t MostTomlValues = std::uint64_t{ 1 } << 23;

/** By the extension. */
OclImagingElastix_EXPORT OclParameterMap::Syntax
                         SyntaxOf(const std::filesystem::path & file);

/** Counts a large file's words block by block, since they would take many times its size to store. */
void
RequireFewEnoughWords(const std::filesystem::path & file);

Entries
ParseText(std::string_view text, const std::filesystem::path & file);

std::string
FormatText(const OclParameterMap & map);

Entries
ParseToml(std::string_view text, const std::filesystem::path & file);

std::string
FormatToml(const OclParameterMap & map);

inline void
RequireAtMost(std::uint64_t                 limit,
              const char *                  things,
              std::uint64_t                 count,
              const std::filesystem::path & file,
              std::size_t                   line)
{
  if (count > limit)
  {
    throw OclFileError(file, line, "the file has more than the limit of " + std::to_string(limit) + ' ' + things);
  }
}
} // namespace itk::ocl::elx

#endif
