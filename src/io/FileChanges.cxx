// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "io/FileChanges.h"

#include "io/Messages.h"

#include <sys/stat.h>
#include <unistd.h>
#ifdef __linux__
#  include <sys/xattr.h>
#endif

#include <cerrno>
#include <fstream>

namespace itk::ocl::io
{
namespace
{
namespace fs = std::filesystem;

/** As far as this user and the file system allow. */
void
CopyAccessRights(const fs::path & from, const struct stat & status, const fs::path & to)
{
  [[maybe_unused]] const bool keepsGroup =
    chown(to.c_str(), status.st_uid, status.st_gid) == 0 || chown(to.c_str(), -1, status.st_gid) == 0;
  chmod(to.c_str(), status.st_mode & ACCESSPERMS);
#ifdef __linux__
  constexpr const char * accessList = "system.posix_acl_access";
  std::vector<char>      entries(1 << 16);
  if (const ssize_t size = getxattr(from.c_str(), accessList, entries.data(), entries.size()); size > 0)
  {
    setxattr(to.c_str(), accessList, entries.data(), size, 0);
  }
#else
  static_cast<void>(from);
#endif
}

/** Unlike fs::copy_file, it leaves the permissions of `to` alone. */
void
CopyContents(const fs::path & from, const fs::path & to)
{
  std::ifstream source(from, std::ios::binary);
  std::ofstream target(to, std::ios::binary);
  if (source.peek() != EOF)
  {
    target << source.rdbuf();
  }
  target.close();
  if (!target || fs::file_size(to) != fs::file_size(from))
  {
    throw fs::filesystem_error("copy", to, { errno, std::generic_category() });
  }
}

bool
IsThere(const fs::path & name)
{
  return fs::exists(fs::symlink_status(name));
}

/** Gives an error the name that the user knows. */
template <typename TAction>
void
ChangeFile(const fs::path & target, const TAction & action)
{
  try
  {
    action();
  }
  catch (const std::system_error & error)
  {
    throw std::system_error(error.code(), "cannot write " + Quote(target));
  }
}
} // namespace

fs::path
FollowLinks(const fs::path & path)
{
  // This throws for a loop of links.
  [[maybe_unused]] const fs::file_status status = fs::status(path);
  fs::path                               file = path;
  while (fs::is_symlink(file))
  {
    file = file.parent_path() / fs::read_symlink(file);
  }
  return file;
}

PathList
MissingFolders(fs::path folder)
{
  PathList missing;
  for (std::error_code unknown; folder.has_relative_path() && !fs::exists(fs::symlink_status(folder, unknown));
       folder = folder.parent_path())
  {
    missing.push_back(folder);
  }
  return missing;
}

fs::path
FileChanges::MakeNameIn(const fs::path & folder)
{
  return m_Folders.try_emplace(folder, folder).first->second.GetPath() / std::to_string(m_NumberOfNames++);
}

void
FileChanges::Replace(const fs::path & source, const fs::path & target)
{
  ChangeFile(target, [&] {
    const fs::path file = FollowLinks(target);
    const fs::path folder = fs::absolute(file).parent_path();
    struct stat    old = {};
    const bool     exists = stat(file.c_str(), &old) == 0;
    if (exists && (old.st_nlink > 1 || access(folder.c_str(), W_OK) != 0))
    {
      // The file's other names would keep the old contents, or the file cannot be renamed.
      CopyContents(file, m_Changes.emplace_back(Change{ file, source, MakeNameIn(source.parent_path()), true }).Old);
      return;
    }
    const fs::path  ready = MakeNameIn(folder);
    std::error_code otherFileSystem;
    if (fs::rename(source, ready, otherFileSystem); otherFileSystem)
    {
      CopyContents(source, ready);
    }
    if (exists)
    {
      CopyAccessRights(file, old, ready);
    }
    m_Changes.push_back({ file, ready, exists ? MakeNameIn(folder) : "" });
  });
}

void
FileChanges::Remove(const fs::path & file)
{
  m_Changes.push_back({ file, "", MakeNameIn(fs::absolute(file).parent_path()) });
}

void
FileChanges::Link(const fs::path & target, const fs::path & link)
{
  ChangeFile(link, [&] {
    const fs::path folder = fs::absolute(link).parent_path();
    m_Changes.push_back({ link, MakeNameIn(folder), IsThere(link) ? MakeNameIn(folder) : "" });
    fs::create_symlink(fs::relative(target, folder), m_Changes.back().New);
  });
}

void
FileChanges::Apply()
{
  // The hidden folders go when this ends, after the lock.
  const auto                         hiddenFolders = std::move(m_Folders);
  const auto                         uninterrupted = DeferInterruption();
  std::vector<std::function<void()>> undoings;
  const auto                         move = [&](const fs::path & from, const fs::path & to) {
    fs::rename(from, to);
    undoings.emplace_back([=] { fs::rename(to, from); });
  };
  try
  {
    // All old files go first, so that even a killed process leaves no mixture of old and new.
    for (const Change & change : m_Changes)
    {
      if (!change.IsInPlace && !change.Old.empty())
      {
        ChangeFile(change.Target, [&] { move(change.Target, change.Old); });
      }
    }
    for (const Change & change : m_Changes)
    {
      ChangeFile(change.Target, [&] {
        if (change.IsInPlace)
        {
          undoings.emplace_back([&change] { CopyContents(change.Old, change.Target); });
          CopyContents(change.New, change.Target);
        }
        else if (!change.New.empty())
        {
          const PathList missing = MissingFolders(fs::absolute(change.Target).parent_path());
          for (auto folder = missing.rbegin(); folder != missing.rend(); ++folder)
          {
            if (fs::create_directory(*folder))
            {
              undoings.emplace_back([made = *folder] { fs::remove(made); });
            }
          }
          move(change.New, change.Target);
        }
      });
    }
  }
  catch (const std::exception &)
  {
    for (auto undo = undoings.rbegin(); undo != undoings.rend(); ++undo)
    {
      try
      {
        (*undo)();
      }
      catch (const std::system_error &)
      {
        // The other files can still be put back.
      }
    }
    throw;
  }
}
} // namespace itk::ocl::io
