// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "io/OutputFolder.h"

#include "io/Messages.h"

#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <utility>

namespace itk::ocl::io
{
namespace fs = std::filesystem;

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

void
OutputFolder::AddText(const fs::path & name, const std::string & text) const
{
  std::ofstream stream(GetTemporaryPath() / name, std::ios::binary);
  if (!(stream << text << std::flush))
  {
    throw std::system_error(errno, std::generic_category(), "cannot write " + Quote(m_Path / name));
  }
}

PathList
OutputFolder::Commit(const PathList & inputs)
{
  const auto     uninterrupted = DeferInterruption();
  const PathList files(fs::directory_iterator(GetTemporaryPath()), {});
  const fs::path replaced = GetTemporaryPath() / ".replaced";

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
} // namespace itk::ocl::io
