// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclFileError_h
#define itkOclFileError_h

#include "OclImagingElastixExport.h"
#include "itkMacro.h"

#include <filesystem>

namespace itk
{
/** \class OclFileError
 * \brief A parameter, transform or point file cannot be read, understood or written.
 *
 * The description is one line: "'file', line 3: cause". GetFile() and GetLine() refer to that file, not to source code.
 * The line is 0 when no single line is at fault.
 *
 * \ingroup OclImaging
 */
class OclImagingElastix_EXPORT OclFileError : public ExceptionObject
{
public:
  OclFileError(const std::filesystem::path & file, std::size_t line, const std::string & cause);

  itkTypeMacro(OclFileError, ExceptionObject);

  const char *
  what() const noexcept override;
};

/** \class OclFileLimits
 * \brief The readers refuse anything larger, before they allocate for it.
 *
 * \ingroup OclImaging
 */
struct OclFileLimits
{
  static constexpr std::uint64_t TextBytes = std::uint64_t{ 1 } << 30;
  static constexpr std::uint64_t TomlBytes = std::uint64_t{ 1 } << 27; ///< Its parser keeps an object for each value.
  static constexpr std::uint64_t ValuesInFile = std::uint64_t{ 1 } << 26;
  static constexpr std::uint64_t KeysInFile = 10'000;
  static constexpr std::uint64_t ChainDepth = 1000;
  static constexpr std::uint64_t GridAxis = std::uint64_t{ 1 } << 24;
  static constexpr std::uint64_t GridPoints = std::uint64_t{ 1 } << 36;
  static constexpr double        Magnitude = 1e30; ///< Of a coordinate or a transform's parameter.
};
} // namespace itk

#endif
