// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "io/TemporaryFolder.h"

#include "io/Messages.h"

#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <cstdlib>
#include <set>

namespace itk::ocl::io
{
namespace
{
namespace fs = std::filesystem;

std::atomic<bool> isInterrupted{ false };
std::mutex        foldersMutex;
/** Never destroyed, because a signal may come while the process exits. */
std::set<fs::path> & folders = *new std::set<fs::path>;

fs::path
NearestExisting(const fs::path & path)
{
  fs::path        existing = fs::current_path() / path;
  std::error_code ignored;
  while (!fs::exists(fs::symlink_status(existing, ignored)) && existing.has_relative_path())
  {
    existing = existing.parent_path();
  }
  return existing;
}
} // namespace

TemporaryFolder::TemporaryFolder(const fs::path & place)
{
  const auto  lock = DeferInterruption();
  std::string name = (NearestExisting(place) / ".partial-XXXXXX").string();
  if (mkdtemp(name.data()) == nullptr)
  {
    throw std::system_error(errno, std::generic_category(), "cannot write in " + Quote(place.empty() ? "." : place));
  }
  m_Path = name;
  folders.insert(m_Path);
}

TemporaryFolder::~TemporaryFolder()
{
  const auto      lock = DeferInterruption();
  std::error_code ignored;
  fs::remove_all(m_Path, ignored);
  folders.erase(m_Path);
}

void
NoteInterruption()
{
  isInterrupted = true;
}

std::unique_lock<std::mutex>
DeferInterruption()
{
  while (isInterrupted)
  {
    pause();
  }
  return std::unique_lock(foldersMutex);
}

void
RemoveTemporaryFolders()
{
  foldersMutex.lock();
  for (const fs::path & folder : folders)
  {
    // Another thread may still be adding a file.
    std::error_code error;
    if (fs::remove_all(folder, error); error)
    {
      fs::remove_all(folder, error);
    }
  }
}
} // namespace itk::ocl::io
