// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef src_io_OutputFolder_h
#define src_io_OutputFolder_h

#include "io/ImageFiles.h"
#include "io/TemporaryFolder.h"

#include <filesystem>

namespace itk::ocl::io
{
/** \brief Puts a set of files into a folder, all of them or none.
 *
 * The files are written to a hidden folder on the same file system under their final names, so a header still finds its
 * data file. Without Commit(), the destructor leaves everything as it was. So does a request to terminate the
 * process, which waits only for a Commit() that has begun.
 */
class OutputFolder
{
public:
  /** The folder need not exist yet. An empty path is the current folder. */
  explicit OutputFolder(std::filesystem::path path)
    : m_Path(std::move(path))
    , m_Temporary(m_Path)
  {}

  const std::filesystem::path &
  GetPath() const
  {
    return m_Path;
  }

  /** Where to write the files. */
  const std::filesystem::path &
  GetTemporaryPath() const
  {
    return m_Temporary.GetPath();
  }

  void
  AddText(const std::filesystem::path & name, const std::string & text) const;

  /** Throws if Commit() would refuse to replace the file of that name. */
  void
  RequireReplaceable(const std::filesystem::path & name, const PathList & inputs) const;

  /** Makes the folder if need be, and moves the files into it, replacing those of the same names.
   *
   * Throws, and changes nothing, when that would replace one of `inputs` (see FilesOfImage).
   * Returns the names of the files.
   */
  PathList
  Commit(const PathList & inputs);

private:
  std::filesystem::path m_Path;
  TemporaryFolder       m_Temporary;
};
} // namespace itk::ocl::io

#endif
