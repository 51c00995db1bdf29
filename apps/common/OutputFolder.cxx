// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "common/OutputFolder.h"

#include "common/Leftovers.h"
#include "common/Messages.h"

#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <utility>

namespace itk::ocl::apps
{
namespace
{
namespace fs = std::filesystem;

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

void
OutputFolder::RequireReplaceable(const fs::path & name, const PathList & inputs) const
{
  const fs::path target = m_Path / name;
  if (!fs::exists(target))
  {
    return;
  }
  for (const fs::path & input : inputs)
  {
    std::error_code missing;
    if (fs::equivalent(target, input, missing))
    {
      throw std::runtime_error("cannot write " + Quote(target) + ": the input is stored in it; choose another name");
    }
  }
  if (!fs::is_regular_file(target))
  {
    throw std::runtime_error("cannot write " + Quote(target) + ": it exists and is not a file; choose another name");
  }
  if (access(target.c_str(), W_OK) != 0)
  {
    throw std::system_error(errno, std::generic_category(), "cannot replace " + Quote(target));
  }
}

OutputFolder::OutputFolder(fs::path path)
  : m_Path(std::move(path))
{
  Leftovers   leftovers;
  std::string hidden = (NearestExisting(m_Path) / ".partial-XXXXXX").string();
  if (mkdtemp(hidden.data()) == nullptr)
  {
    throw std::system_error(errno, std::generic_category(), "cannot write in " + Quote(m_Path.empty() ? "." : m_Path));
  }
  m_Hidden = hidden;
  leftovers.Folders().insert(m_Hidden);
}

OutputFolder::~OutputFolder()
{
  Leftovers       leftovers;
  std::error_code ignored;
  fs::remove_all(m_Hidden, ignored);
  leftovers.Folders().erase(m_Hidden);
}

void
OutputFolder::AddText(const fs::path & name, const std::string & text) const
{
  std::ofstream stream(m_Hidden / name, std::ios::binary);
  if (!(stream << text << std::flush))
  {
    throw std::system_error(errno, std::generic_category(), "cannot write " + Quote(m_Path / name));
  }
}

PathList
OutputFolder::Commit(const PathList & inputs)
{
  const Leftovers uninterrupted;
  const PathList  files(fs::directory_iterator(m_Hidden), {});
  const fs::path  replaced = m_Hidden / ".replaced";

  std::vector<std::pair<fs::path, fs::path>> moves;
  const auto                                 move = [&moves](const fs::path & from, const fs::path & to) {
    fs::rename(from, to);
    moves.emplace_back(from, to);
  };
  try
  {
    fs::create_directory(replaced);
    fs::create_directories(fs::current_path() / m_Path);
    for (const fs::path & file : files)
    {
      const fs::path target = m_Path / file.filename();
      if (fs::exists(target))
      {
        RequireReplaceable(file.filename(), inputs);
        move(target, replaced / file.filename());
      }
      move(file, target);
    }
  }
  catch (const std::exception &)
  {
    for (auto undone = moves.rbegin(); undone != moves.rend(); ++undone)
    {
      std::error_code ignored;
      fs::rename(undone->second, undone->first, ignored);
    }
    throw;
  }
  PathList names(files.size());
  std::transform(files.begin(), files.end(), names.begin(), [](const fs::path & file) { return file.filename(); });
  return names;
}
} // namespace itk::ocl::apps
