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

  /** Has Commit() remove a file of an earlier run, and then its subfolder if that is empty. It has no effect on a file
   * that is written anew, that is one of the inputs, or that lies outside the folder. */
  void
  RemoveOnCommit(const std::filesystem::path & name)
  {
    m_Stale.push_back(name.lexically_normal());
  }

  /** Throws if Commit() would refuse to replace the file of that name. */
  void
  RequireReplaceable(const std::filesystem::path & name, const PathList & inputs) const;

  /** The same for all the files that have been written so far. */
  void
  RequireReplaceable(const PathList & inputs) const;

  /** Makes the folder if need be, and moves the files and subfolders into it, replacing files of the same names.
   *
   * A file that is replaced keeps its permissions and its links. A data file gets another name if a header that stays
   * in the folder uses its own.
   *
   * Throws, and changes nothing, when that would replace one of `inputs` (see FilesOfImage).
   * Returns the names of the files, from the folder.
   */
  PathList
  Commit(const PathList & inputs);

private:
  struct NewFile;

  std::vector<NewFile>
  PlanCommit(const PathList & inputs) const;

  std::filesystem::path m_Path;
  TemporaryFolder       m_Temporary;
  PathList              m_Stale;
};
} // namespace itk::ocl::io

#endif
