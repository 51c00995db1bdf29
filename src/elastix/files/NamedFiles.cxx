// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "elastix/files/NamedFiles.h"

#include "elastix/files/TextFile.h"
#include "elastix/files/Words.h"
#include "runtime/Settings.h"

#include <algorithm>
#include <charconv>
#include <fstream>
#include <numeric>
#include <set>

namespace itk::ocl::elx
{
namespace
{
namespace fs = std::filesystem;

constexpr const char * currentKey = "InitialTransformParameterFileName";
constexpr const char * olderKey = "InitialTransformParametersFileName";
constexpr const char * noInitial = "NoInitialTransform";

bool
IsFile(const fs::path & path)
{
  std::error_code ignored;
  return fs::is_regular_file(path, ignored);
}

/** Equal for all names of one file. A pipe has no such name, and keeps its own. */
fs::path
Identify(const fs::path & file)
{
  std::error_code error;
  const fs::path  canonical = fs::canonical(file, error);
  return error ? file : canonical;
}

/** A file from Windows has backslashes. */
fs::path
WithSlashes(std::string name)
{
  std::replace(name.begin(), name.end(), '\\', '/');
  return fs::u8path(name);
}

/** Equal headers say nothing about their data files. */
bool
HoldTheSame(const fs::path & one, const fs::path & other)
{
  if (Identify(one) == Identify(other))
  {
    return true;
  }
  using Bytes = std::istreambuf_iterator<char>;
  std::ifstream first(one, std::ios::binary);
  std::ifstream second(other, std::ios::binary);
  return !MayHaveDataFile(one) && std::equal(Bytes(first), Bytes(), Bytes(second), Bytes());
}

/** Null at the start of the chain. */
const char *
FindInitialKey(const OclParameterMap & map)
{
  const char * const key = map.Has(currentKey) ? currentKey : olderKey;
  const std::string  name = map.GetString(key, "");
  if (map.GetString(olderKey, name) != name)
  {
    throw map.MakeError(key,
                        std::string(olderKey) + " on line " + std::to_string(map.Find(olderKey)->Line) +
                          " names another file; make the two equal, or remove one");
  }
  return name.empty() || name == noInitial ? nullptr : key;
}

/** The places where one name in a map may lead. Old results name the folder in which they were made, so the name alone
 * cannot tell a copy of that folder from a folder that refers to another one on purpose. */
class FileSearch
{
public:
  FileSearch(const OclParameterMap & map, std::string_view key, fs::path mapFile)
    : m_MapFile(std::move(mapFile))
    , m_Folder(m_MapFile.parent_path())
    , m_Name(map.Find(key)->Values.front())
  {
    m_Path = WithSlashes(m_Name).lexically_normal();
    m_NamedStage = key == currentKey || key == olderKey ? FindStageNumber(m_Path) : std::nullopt;

    // elastix looks for this one kind of file beside the map only, and for the others in the working folder first.
    for (const fs::path & named : { fs::u8path(m_Name), WithSlashes(m_Name) })
    {
      for (const fs::path & file : { key == "TransformFileName" ? m_Folder / named : named, m_Folder / named, named })
      {
        Literal = Literal.empty() && IsFile(file) ? file : Literal;
      }
    }
    this->FindNamesake();
  }

  /** Whether the name is one that a run gives to a file that it writes beside the map. */
  bool
  IsOfSameRun() const
  {
    return m_NamedStage ? FindStageNumber(m_MapFile) == *m_NamedStage + 1
                        : this->IsBare() && StartsWith(m_Name, InitialStem + std::string("."));
  }

  bool
  IsBare() const
  {
    return !m_Path.has_parent_path();
  }

  /** What elastix would read. Empty if there is no such file. */
  fs::path Literal;
  /** The file that the name, or its end, leads to from the map's folder. Empty if there is none. */
  fs::path Namesake;
  /** Whether all of the name leads there. */
  bool IsWholeName{};
  /** Whether the namesake is meant, though the literal file may exist. */
  bool MeansNamesake{};

private:
  void
  FindNamesake()
  {
    if (this->Accepts(m_Path.filename()) && (this->IsOfSameRun() || this->IsNamedByNextStage()))
    {
      MeansNamesake = true;
      return;
    }
    const auto parts = std::distance(m_Path.begin(), m_Path.end());
    for (auto count = std::min<std::ptrdiff_t>(parts, MostFolders); count > 0; --count)
    {
      const auto     start = std::prev(m_Path.end(), count);
      const fs::path tail = std::accumulate(start, m_Path.end(), fs::path(), std::divides<>());
      if (tail.is_relative() && *start != ".." && this->Accepts(tail))
      {
        fs::path oldFolder = Literal.lexically_normal();
        std::for_each(start, m_Path.end(), [&](const fs::path &) { oldFolder = oldFolder.parent_path(); });
        // The original of a copied folder has this map too.
        MeansNamesake = IsFile(oldFolder / m_MapFile.filename());
        return;
      }
    }
    // An old result names its -t0 from the working folder of its run, which was usually the one above it.
    if (m_Path.is_relative() && !this->Accepts(m_Path) && Literal.empty())
    {
      this->Accepts(".." / m_Path);
    }
  }

  /** A stage that starts from the result of another run does not mean itself or a later stage of its own run. */
  bool
  Accepts(const fs::path & tail)
  {
    const auto stage = FindStageNumber(m_MapFile);
    if (!IsFile(m_Folder / tail) || Identify(m_Folder / tail) == Identify(m_MapFile) ||
        (!tail.has_parent_path() && stage && m_NamedStage >= stage))
    {
      return false;
    }
    Namesake = m_Folder / tail;
    IsWholeName = tail == m_Path;
    return true;
  }

  /** Then the map is an edited copy of that stage, such as one for labels. */
  bool
  IsNamedByNextStage() const
  {
    if (!m_NamedStage || Identify(Literal) == Identify(Namesake))
    {
      return false;
    }
    const std::string stem = StageStem + ('.' + std::to_string(*m_NamedStage + 1));
    try
    {
      const auto next = OclParameterMap::Read(m_Folder / (stem + m_Path.extension().u8string()));
      return next.GetString(next.Has(currentKey) ? currentKey : olderKey, "") == m_Name;
    }
    catch (const OclFileError &)
    {
      return false;
    }
  }

  static constexpr std::ptrdiff_t MostFolders = 64;

  fs::path                    m_MapFile;
  fs::path                    m_Folder;
  std::string                 m_Name;
  fs::path                    m_Path;
  std::optional<unsigned int> m_NamedStage;
};

/** A link to a map stands for the map in its own folder, unless a store such as git-annex keeps each file apart. */
FileSearch
Search(const OclParameterMap & map, std::string_view key)
{
  if (std::error_code ignored; fs::is_symlink(map.GetFile(), ignored))
  {
    if (FileSearch search(map, key, Identify(map.GetFile())); !search.Namesake.empty())
    {
      return search;
    }
  }
  return { map, key, map.GetFile() };
}
} // namespace

std::optional<unsigned int>
FindStageNumber(const fs::path & file)
{
  const std::string name = file.filename().u8string();
  const std::string start = StageStem + std::string(".");
  unsigned int      number{};
  if (!StartsWith(name, start) ||
      std::from_chars(name.data() + start.size(), name.data() + name.size(), number).ec != std::errc())
  {
    return std::nullopt;
  }
  return number;
}

bool
NamesStageBefore(const OclParameterMap & map)
{
  const char * const key = FindInitialKey(map);
  const auto         before = key ? FindStageNumber(WithSlashes(map.GetString(key))) : std::nullopt;
  return before && FindStageNumber(map.GetFile()) == *before + 1;
}

bool
MayHaveDataFile(const fs::path & image)
{
  const std::string extension = ExtensionOf(ExtensionOf(image) == ".gz" ? image.stem() : image);
  return extension == ".mhd" || extension == ".nhdr" || extension == ".hdr" || extension == ".img";
}

fs::path
FindNamedFile(const OclParameterMap & map, std::string_view key, std::vector<std::string> & warnings)
{
  const std::string name = "'" + map.GetString(key) + "'";
  if (map.Count(key) > 1)
  {
    throw map.MakeError(key, "expected one file name; put a name with spaces in quotation marks");
  }
  const FileSearch  search = Search(map, key);
  const std::string namesake = "'" + search.Namesake.u8string() + "'";
  const auto        warn = [&](const std::string & text) { warnings.emplace_back(map.MakeError(key, text).what()); };
  if (search.Literal.empty() && search.Namesake.empty())
  {
    throw map.MakeError(key, "cannot find " + name + ", either from the working folder or beside this file");
  }
  if (search.Namesake.empty())
  {
    if (search.IsOfSameRun() && search.IsBare() && !map.GetFile().empty())
    {
      warn(name + " is not beside this file, so that of the working folder is used; keep a result's files together");
    }
  }
  else if (search.Literal.empty())
  {
    if (!search.IsOfSameRun() && !search.IsWholeName)
    {
      warn(name + " does not exist; using " + namesake);
    }
  }
  else if (!(search.IsOfSameRun() && search.IsBare()) && !HoldTheSame(search.Literal, search.Namesake))
  {
    warn(search.MeansNamesake
           ? "using " + namesake + ", which belongs with this file; elastix would read " + name + ", which differs"
           : "using " + name + ", as elastix does, and not " + namesake + "; if that one is meant, name it here");
  }
  return search.MeansNamesake || search.Literal.empty() ? search.Namesake : search.Literal;
}

std::vector<OclParameterMap>
ReadLinkedMaps(const fs::path & lastFile, std::vector<std::string> & warnings)
{
  std::vector<OclParameterMap> maps;
  std::set<fs::path>           seen{ Identify(lastFile) };
  maps.push_back(OclParameterMap::Read(lastFile));
  while (const char * key = FindInitialKey(maps.back()))
  {
    const fs::path file = FindNamedFile(maps.back(), key, warnings);
    if (!seen.insert(Identify(file)).second)
    {
      throw maps.back().MakeError(key, "the chain is circular: '" + file.u8string() + "' is part of it already");
    }
    if (maps.size() == OclFileLimits::ChainDepth)
    {
      throw maps.back().MakeError(key,
                                  "the chain is longer than the limit of " + std::to_string(maps.size()) + " files");
    }
    maps.push_back(OclParameterMap::Read(file));
  }
  std::reverse(maps.begin(), maps.end());
  return maps;
}

fs::path
NameFileBeside(const fs::path & folder, const fs::path & name)
{
  const bool isAbsolute = Setting<bool>("ITK_OCL_ABSOLUTE_PATHS", ParseSwitch).Get();
  return isAbsolute && !name.empty() ? fs::weakly_canonical(fs::absolute(folder / ".")) / name : name;
}

void
LinkMap(OclParameterMap & map, const fs::path & initial)
{
  for (const char * key : { currentKey, olderKey })
  {
    map.Set(key, { initial.empty() ? noInitial : initial.u8string() });
  }
}
} // namespace itk::ocl::elx
