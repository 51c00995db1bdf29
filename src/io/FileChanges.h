// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef src_io_FileChanges_h
#define src_io_FileChanges_h

#include "io/ImageFiles.h"
#include "io/TemporaryFolder.h"

#include <map>

namespace itk::ocl::io
{
/** The file that writing to `path` would write, at the end of any symbolic links. It need not exist. */
std::filesystem::path
FollowLinks(const std::filesystem::path & path);

/** Those folders of an absolute path that do not exist, the innermost first. */
PathList
MissingFolders(std::filesystem::path folder);

/** Replaces and removes files, all of them or none. Nothing changes before Apply(). */
class FileChanges
{
public:
  /** Takes `source` over. The new file gets the permissions, owner and hard links of the one that `target` leads to. */
  void
  Replace(const std::filesystem::path & source, const std::filesystem::path & target);

  /** Of a link, only the link goes. */
  void
  Remove(const std::filesystem::path & file);

  /** Puts a symbolic link to `target` in the place of `link`. */
  void
  Link(const std::filesystem::path & target, const std::filesystem::path & link);

  /** Makes the folders that are missing. A request to terminate the process waits for it. */
  void
  Apply();

private:
  struct Change
  {
    std::filesystem::path Target;
    std::filesystem::path New; ///< Empty for a removal.
    std::filesystem::path Old; ///< Where the old file is kept until all has gone well. Empty if there is none.
    bool                  IsInPlace{};
  };

  /** An unused name in a hidden folder, from which a file can be renamed into `folder`. */
  std::filesystem::path
  MakeNameIn(const std::filesystem::path & folder);

  std::vector<Change>                              m_Changes;
  std::map<std::filesystem::path, TemporaryFolder> m_Folders;
  std::size_t                                      m_NumberOfNames{};
};
} // namespace itk::ocl::io

#endif
