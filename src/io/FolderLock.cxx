// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "io/FolderLock.h"

#include "io/FileChanges.h"
#include "io/Messages.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <utility>

namespace itk::ocl::io
{
namespace fs = std::filesystem;

FolderLock::FolderLock(const fs::path & folder)
{
  const fs::path file = fs::current_path() / folder / ".itkocl-lock";
  const auto     uninterrupted = DeferInterruption();
  const PathList made = MissingFolders(file.parent_path());

  // The run that holds the lock may remove the file, and the folder, between any two of these calls.
  int descriptor = -1;
  for (int attempt = 0; attempt < 10 && descriptor < 0; ++attempt)
  {
    std::error_code unwritable;
    fs::create_directories(file.parent_path(), unwritable);
    descriptor = open(file.c_str(), O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, DEFFILEMODE);
    if (descriptor < 0)
    {
      continue;
    }
    // Whoever may write the folder must be able to try the lock.
    fchmod(descriptor, DEFFILEMODE);
    if (flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
    {
      close(descriptor);
      throw FolderInUseError("another run is writing to " + Quote(folder.empty() ? "." : folder) +
                             "; wait for it to end, or choose another folder");
    }
    struct stat locked = {};
    struct stat named = {};
    if (fstat(descriptor, &locked) != 0 || stat(file.c_str(), &named) != 0 || locked.st_ino != named.st_ino)
    {
      close(std::exchange(descriptor, -1));
    }
  }

  m_Release.emplace([=] {
    if (descriptor >= 0)
    {
      unlink(file.c_str());
      close(descriptor);
    }
    for (const fs::path & empty : made)
    {
      rmdir(empty.c_str());
    }
  });
}
} // namespace itk::ocl::io
