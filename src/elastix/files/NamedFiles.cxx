// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "elastix/files/NamedFiles.h"

#include <algorithm>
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
} // namespace

fs::path
FindNamedFile(const OclParameterMap & map, std::string_view key, std::vector<std::string> & warnings)
{
  const std::string name = map.GetString(key);
  if (map.Count(key) > 1)
  {
    throw map.MakeError(key, "expected one file name; put a name with spaces in quotation marks");
  }
  std::string withSlashes = name;
  std::replace(withSlashes.begin(), withSlashes.end(), '\\', '/');

  // elastix looks for this one kind of file beside the map only, and for the others in the working folder first.
  const fs::path folder = map.GetFile().parent_path();
  for (const fs::path & named : { fs::u8path(map.Find(key)->Values.front()), fs::u8path(withSlashes) })
  {
    for (const fs::path & candidate : { key == "TransformFileName" ? folder / named : named, folder / named, named })
    {
      if (IsFile(candidate))
      {
        return candidate;
      }
    }
  }

  // elastix writes the path that it was given, so a folder of results that has moved names its old place.
  fs::path moved = folder / fs::u8path(withSlashes).filename();
  if (!IsFile(moved) || Identify(moved) == Identify(map.GetFile()))
  {
    throw map.MakeError(key, "cannot find '" + name + "', either from the working folder or beside this file");
  }
  warnings.emplace_back(map.MakeError(key, "'" + name + "' does not exist; using '" + moved.u8string() + "'").what());
  return moved;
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

void
LinkMap(OclParameterMap & map, const fs::path & initial)
{
  for (const char * key : { currentKey, olderKey })
  {
    map.Set(key, { initial.empty() ? noInitial : initial.u8string() });
  }
}
} // namespace itk::ocl::elx
