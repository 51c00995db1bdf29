// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "io/TemporaryFolder.h"

#include "io/Messages.h"

#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <cstdlib>

namespace itk::ocl::io
{
namespace
{
namespace fs = std::filesystem;

std::atomic<bool> isInterrupted{ false };
std::mutex        cleanupMutex;
/** Never destroyed, because a signal may come while the process exits. */
auto & cleanups = *new std::list<std::function<void()>>;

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

Cleanup::Cleanup(std::function<void()> action)
  : m_Action(cleanups.insert(cleanups.begin(), std::move(action)))
{}

Cleanup::~Cleanup()
{
  const auto lock = DeferInterruption();
  (*m_Action)();
  cleanups.erase(m_Action);
}

TemporaryFolder::TemporaryFolder(const fs::path & place)
{
  const auto  lock = DeferInterruption();
  std::string name = (NearestExisting(place) / ".partial-XXXXXX").string();
  if (mkdtemp(name.data()) == nullptr)
  {
    throw std::system_error(errno, std::generic_category(), "cannot write in " + Quote(place.empty() ? "." : place));
  }
  m_Path = name;
  m_Removal.emplace([this] {
    // Another thread may still be adding a file.
    std::error_code error;
    if (fs::remove_all(m_Path, error); error)
    {
      fs::remove_all(m_Path, error);
    }
  });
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
  return std::unique_lock(cleanupMutex);
}

void
RemoveTemporaryFolders()
{
  cleanupMutex.lock();
  for (const auto & action : cleanups)
  {
    action();
  }
}
} // namespace itk::ocl::io
