// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef src_io_TemporaryFolder_h
#define src_io_TemporaryFolder_h

#include <filesystem>
#include <mutex>

namespace itk::ocl::io
{
/** A hidden folder that is removed with this object, or when the process is interrupted. */
class TemporaryFolder
{
public:
  /** It is made in `place` or, if that does not exist yet, in the nearest folder above. */
  explicit TemporaryFolder(const std::filesystem::path & place);
  TemporaryFolder(const TemporaryFolder &) = delete;
  TemporaryFolder &
  operator=(const TemporaryFolder &) = delete;
  ~TemporaryFolder();

  const std::filesystem::path &
  GetPath() const
  {
    return m_Path;
  }

private:
  std::filesystem::path m_Path;
};

/** For a signal handler: the process is about to end. */
void
NoteInterruption();

/** RemoveTemporaryFolders() waits for this lock. After NoteInterruption(), the call never returns. */
std::unique_lock<std::mutex>
DeferInterruption();

/** The last step of an interrupted process. */
void
RemoveTemporaryFolders();
} // namespace itk::ocl::io

#endif
