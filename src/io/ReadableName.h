// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef src_io_ReadableName_h
#define src_io_ReadableName_h

#include "io/TemporaryFolder.h"

#include <optional>

namespace itk::ocl::io
{
/** \brief A name under which ITK reads a file as its author meant it, while this object lives.
 *
 * Usually it is the file's own. Where the name or a hand-written header would mislead ITK, it is a link or a tidy
 * copy of the header in a temporary folder.
 */
class ReadableName
{
public:
  /** Throws when a header has a malformed field, or names a data file that is not there. */
  explicit ReadableName(const std::filesystem::path & file);

  const std::filesystem::path &
  Get() const
  {
    return m_Path;
  }

private:
  void
  MoveToScratchFolder(const std::filesystem::path & name);

  std::filesystem::path          m_Path;
  std::optional<TemporaryFolder> m_Scratch;
};
} // namespace itk::ocl::io

#endif
