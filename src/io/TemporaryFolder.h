// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef src_io_TemporaryFolder_h
#define src_io_TemporaryFolder_h

#include <filesystem>
#include <functional>
#include <list>
#include <mutex>
#include <optional>

namespace itk::ocl::io
{
/** Calls a function when this object ends or, if that is sooner, when the process is interrupted. */
class Cleanup
{
public:
  /** The caller holds DeferInterruption(), and has done since before it made what `action` removes. */
  explicit Cleanup(std::function<void()> action);
  Cleanup(const Cleanup &) = delete;
  Cleanup &
  operator=(const Cleanup &) = delete;
  ~Cleanup();

private:
  std::list<std::function<void()>>::iterator m_Action;
};

/** A hidden folder that is removed with this object, or when the process is interrupted. */
class TemporaryFolder
{
public:
  /** It is made in `place` or, if that does not exist yet, in the nearest folder above. */
  explicit TemporaryFolder(const std::filesystem::path & place);

  const std::filesystem::path &
  GetPath() const
  {
    return m_Path;
  }

private:
  std::filesystem::path  m_Path;
  std::optional<Cleanup> m_Removal;
};

/** For a signal handler: the process is about to end. */
void
NoteInterruption();

/** RemoveTemporaryFolders() waits for this lock. After NoteInterruption(), the call never returns. */
std::unique_lock<std::mutex>
DeferInterruption();

/** The last step of an interrupted process. It runs each Cleanup, the newest first. */
void
RemoveTemporaryFolders();
} // namespace itk::ocl::io

#endif
