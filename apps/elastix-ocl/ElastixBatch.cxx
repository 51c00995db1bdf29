// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "ElastixBatch.h"

#include "Elastix.h"
#include "StageFiles.h"

#include "io/FolderLock.h"
#include "io/Messages.h"
#include "pairs/Batch.h"

namespace itk::ocl::apps
{
using namespace io;

namespace
{
/** By their content, because scripts write these afresh for each run. */
std::string
DescribeParameters(const OclParameterMap & map)
try
{
  return "-p\n" + map.Format();
}
catch (const OclFileError &)
{
  // Only TOML holds a quotation mark or a line end.
  return "-p\n" + map.Format(OclParameterMap::Syntax::Toml);
}

std::string
ListNames(const std::vector<Extra> & extras)
{
  std::vector<std::string> names;
  names.reserve(extras.size());
  for (const Extra & extra : extras)
  {
    names.push_back(Quote(extra.Stem + extra.Extension));
  }
  return Join(names, ", ");
}

PairOutcome
HandlePair(const ListedPair & pair, const ParameterFiles & parameters, Log & log)
{
  std::string settings;
  for (const OclParameterMap & map : parameters.Maps)
  {
    settings += DescribeParameters(map);
  }
  const CompletionRecord record(pair.Arguments, settings, ListExtras(pair.Arguments, parameters));
  if (const auto missing = record.FindMissingExtras(); missing && missing->empty())
  {
    return {};
  }
  const std::filesystem::path folder = GetWritableFolder(pair);
  const FolderLock            lock(folder);
  const PairFiles             files(parameters, pair.Arguments);
  // Another run may have changed the folder before the lock.
  const auto missing = record.FindMissingExtras();
  if (missing && std::filesystem::exists(folder / NameTransformFile(files, files.Maps.size() - 1)))
  {
    record.Extend(AddExtras(*missing, files, pair.Arguments, pair.InputsOfOthers));
    return { false, ", but added " + ListNames(*missing) };
  }
  record.Write(RegisterPair(files, pair.Arguments, pair.InputsOfOthers, log));
  return { true };
}
} // namespace

void
RunElastixBatch(const Flags & flags, Log & log)
{
  const FolderLock     lock(flags.Get("-out"));
  const ParameterFiles parameters(flags);
  RunBatch(flags,
           { "elastix.log",
             [&] { return Registrar::FindDevice(parameters.Maps); },
             [&](const ListedPair & pair, Log & own) { return HandlePair(pair, parameters, own); } },
           log);
}
} // namespace itk::ocl::apps
