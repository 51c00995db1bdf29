// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "io/OutputFolder.h"

#include "elastix/files/TextFile.h"
#include "io/FileChanges.h"
#include "io/Messages.h"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <map>
#include <set>

namespace itk::ocl::io
{
namespace fs = std::filesystem;

namespace
{
/** What all the names of one file share. */
using FileId = std::pair<dev_t, ino_t>;
using FileIds = std::set<std::optional<FileId>>;

std::optional<FileId>
IdOf(const fs::path & file)
{
  struct stat status = {};
  return stat(file.c_str(), &status) == 0 ? std::optional(FileId(status.st_dev, status.st_ino)) : std::nullopt;
}

FileIds
IdsOf(const PathList & files)
{
  FileIds ids;
  std::transform(files.begin(), files.end(), std::inserter(ids, ids.end()), IdOf);
  ids.erase(std::nullopt);
  return ids;
}

void
RequireReplaceableFile(const fs::path & target, const FileIds & inputs)
{
  const std::string     failure = "cannot write " + Quote(target);
  std::error_code       error;
  const fs::file_status status = fs::status(target, error);
  if (!fs::status_known(status))
  {
    throw std::system_error(error, failure);
  }
  if (!fs::exists(status))
  {
    if (const fs::path file = FollowLinks(target);
        file != target && !fs::is_directory(fs::absolute(file).parent_path()))
    {
      throw std::runtime_error(failure + ": it is a link to " + Quote(file) + ", whose folder is missing; make that");
    }
    return;
  }
  if (inputs.count(IdOf(target)) != 0)
  {
    throw std::runtime_error(failure + ": the input is stored in it; choose another name");
  }
  if (!fs::is_regular_file(status))
  {
    throw std::runtime_error(failure + ": it exists and is not a file; choose another name");
  }
  if (access(target.c_str(), W_OK) != 0)
  {
    throw std::system_error(errno, std::generic_category(), "cannot replace " + Quote(target));
  }
}

/** A header beside `data` that takes its pixels from it, and is not among those that are about to go. */
std::optional<fs::path>
FindOtherHeaderOf(const fs::path & data, const FileIds & going)
{
  if (const auto id = IdOf(data))
  {
    std::error_code unlisted;
    for (const auto & entry : fs::directory_iterator(fs::absolute(data).parent_path(), unlisted))
    {
      if (entry.is_regular_file(unlisted) && IdsOf(DataFilesOf(entry)).count(id) != 0 && going.count(IdOf(entry)) == 0)
      {
        return data.parent_path() / entry.path().filename();
      }
    }
  }
  return {};
}

/** A name less its extension, and any .gz after that. */
fs::path
StemOf(const fs::path & file)
{
  return elx::ExtensionOf(file) == ".gz" ? file.stem().stem() : file.stem();
}

std::string
FullExtensionOf(const fs::path & file)
{
  return file.filename().string().substr(StemOf(file).string().size());
}

/** Such a header does not name its data file, which must have the same stem. */
bool
IsAnalyzeHeader(const fs::path & header)
{
  return elx::ExtensionOf(elx::ExtensionOf(header) == ".gz" ? header.stem() : header) == ".hdr";
}

/** Where the data file `name` of a header goes. If the header is a link, the data must be beside the real one. */
fs::path
PlaceOfData(const fs::path & header, const fs::path & name)
{
  const fs::path real = FollowLinks(header);
  return real.parent_path() / (IsAnalyzeHeader(real) ? StemOf(real).concat(FullExtensionOf(name)) : name.filename());
}

/** The writer's choice, as q.raw for q.nhdr, unless another header uses that. Then it is q.nhdr.raw. */
fs::path
ChooseDataName(const fs::path & header, fs::path name, const FileIds & going)
{
  const std::string extension = FullExtensionOf(name);
  for (unsigned int attempt = 1;; ++attempt)
  {
    auto other = FindOtherHeaderOf(header.parent_path() / name, going);
    if (!other && fs::is_symlink(header))
    {
      other = FindOtherHeaderOf(PlaceOfData(header, name), going);
    }
    if (!other)
    {
      return name;
    }
    if (IsAnalyzeHeader(header))
    {
      throw std::runtime_error("cannot write " + Quote(header) + ": its data file would replace that of " +
                               Quote(*other) + "; choose another name");
    }
    name = header.filename().string() + (attempt > 1 ? '.' + std::to_string(attempt) : "") + extension;
  }
}
} // namespace

struct OutputFolder::NewFile
{
  fs::path Written; ///< Its name in the hidden folder.
  fs::path Name;    ///< Its name in the output folder.
  fs::path Target;  ///< Where it goes. If that is in another folder, Name becomes a link to it.
  fs::path Header;  ///< The header that names it, if it is a data file.
};

void
OutputFolder::RequireReplaceable(const fs::path & name, const PathList & inputs) const
{
  // Such a folder takes a DICOM series.
  if (std::error_code missing;
      (name.has_filename() && elx::ExtensionOf(name) != ".dcm") || !fs::is_directory(m_Path / name, missing))
  {
    RequireReplaceableFile(m_Path / name, IdsOf(inputs));
  }
}

void
OutputFolder::RequireReplaceable(const PathList & inputs) const
{
  static_cast<void>(PlanCommit(inputs));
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

std::vector<OutputFolder::NewFile>
OutputFolder::PlanCommit(const PathList & inputs) const
{
  const auto                  inputIds = IdsOf(inputs);
  std::map<fs::path, NewFile> files;
  PathList                    going;
  for (const auto & entry : fs::recursive_directory_iterator(GetTemporaryPath()))
  {
    if (const fs::path name = entry.path().lexically_relative(GetTemporaryPath()); entry.is_regular_file())
    {
      RequireReplaceableFile(going.emplace_back(m_Path / name), inputIds);
      files[name] = { name, name, m_Path / name, {} };
    }
  }
  for (const fs::path & name : m_Stale)
  {
    going.push_back(m_Path / name);
  }
  const auto goingIds = IdsOf(going);

  for (const auto & [name, header] : files)
  {
    for (const fs::path & written : DataFilesOf(GetTemporaryPath() / name))
    {
      NewFile & data = files.at(name.parent_path() / written.filename());
      data.Name.replace_filename(ChooseDataName(header.Target, written.filename(), goingIds));
      data.Target = PlaceOfData(header.Target, data.Name);
      RequireReplaceableFile(m_Path / data.Name, inputIds);
      RequireReplaceableFile(data.Target, inputIds);
      data.Header = name;
    }
  }

  std::vector<NewFile>       plan;
  std::map<FileId, fs::path> replaced;
  for (const auto & [name, file] : files)
  {
    if (const auto id = IdOf(file.Target); id && !replaced.emplace(*id, file.Target).second)
    {
      throw std::runtime_error("cannot write " + Quote(file.Target) + ": it is linked to " + Quote(replaced[*id]) +
                               ", which is written too; remove one of the two");
    }
    plan.push_back(file);
  }
  return plan;
}

PathList
OutputFolder::Commit(const PathList & inputs)
{
  FileChanges                changes;
  const std::vector<NewFile> files = PlanCommit(inputs);
  std::set<fs::path>         names;
  for (const NewFile & file : files)
  {
    names.insert(file.Name);
    if (file.Name != file.Written)
    {
      const std::string oldName = file.Written.filename();
      std::string       text =
        elx::ReadBytes(GetTemporaryPath() / file.Header, fs::file_size(GetTemporaryPath() / file.Header));
      AddText(file.Header, text.replace(text.rfind(oldName), oldName.size(), file.Name.filename()));
    }
  }

  const auto         inputIds = IdsOf(inputs);
  std::set<fs::path> staleFolders;
  for (const fs::path & name : std::set(m_Stale.begin(), m_Stale.end()))
  {
    std::error_code       missing;
    const fs::file_status status = fs::symlink_status(m_Path / name, missing);
    if (name.is_relative() && !name.empty() && *name.begin() != ".." && names.count(name) == 0 && fs::exists(status) &&
        !fs::is_directory(status) && inputIds.count(IdOf(m_Path / name)) == 0)
    {
      changes.Remove(m_Path / name);
      staleFolders.insert(name.parent_path());
    }
  }
  for (const NewFile & file : files)
  {
    const fs::path named = m_Path / file.Name;
    changes.Replace(GetTemporaryPath() / file.Written, file.Target);
    if (named != file.Target && fs::weakly_canonical(fs::absolute(FollowLinks(named))) !=
                                  fs::weakly_canonical(fs::absolute(FollowLinks(file.Target))))
    {
      changes.Link(fs::absolute(file.Target), named);
    }
  }
  changes.Apply();

  fs::create_directories(fs::current_path() / m_Path);
  staleFolders.erase("");
  for (const fs::path & name : staleFolders)
  {
    rmdir((m_Path / name).c_str());
  }
  return { names.begin(), names.end() };
}
} // namespace itk::ocl::io
