// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "pairs/BatchFolders.h"

#include "pairs/InputFiles.h"

#include "io/Messages.h"
#include "io/Warnings.h"

#include <algorithm>

namespace itk::ocl::apps
{
using namespace io;

namespace
{
namespace fs = std::filesystem;

/** Where a name leads, through any links, whether or not all of it exists. */
fs::path
Resolve(const fs::path & name)
{
  std::error_code failed;
  fs::path        path = fs::weakly_canonical(fs::absolute(name), failed);
  path = failed ? fs::absolute(name).lexically_normal() : path;
  return path.has_filename() ? path : path.parent_path();
}

bool
IsWithin(const fs::path & path, const fs::path & folder)
{
  return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first == folder.end();
}

/** The files below `root` that the pairs read, each with the lines of its readers. */
std::map<fs::path, std::vector<std::size_t>>
FindInputsWithin(const fs::path & root, const std::vector<ListedPair> & pairs)
{
  std::vector<std::string> flags(RegistrationInputFlags.begin(), RegistrationInputFlags.end());
  flags.emplace_back("-labels");
  // Many rows name one file, and any two of them are enough to tell that it is not a row's own.
  std::map<std::pair<std::string, std::string>, std::vector<std::size_t>> readers;
  for (const ListedPair & pair : pairs)
  {
    for (const std::string & flag : flags)
    {
      for (const std::string & name : pair.Arguments.GetAll(flag))
      {
        if (auto & lines = readers[{ flag, name }]; lines.size() < 2 && (lines.empty() || lines.back() != pair.Line))
        {
          lines.push_back(pair.Line);
        }
      }
    }
  }

  std::map<fs::path, std::vector<std::size_t>> inputs;
  for (const auto & [input, lines] : readers)
  {
    const auto & [flag, name] = input;
    // A series elsewhere has many files to look at, and none that a result could replace.
    if (std::error_code missing;
        !fs::exists(name, missing) || (fs::is_directory(name) && !IsWithin(Resolve(name), root)))
    {
      continue;
    }
    for (const fs::path & file : ListInputFiles(flag, name))
    {
      // A link is an input where it lies, and where it leads.
      for (const fs::path & place : { Resolve(file), Resolve(fs::absolute(file).parent_path()) / file.filename() })
      {
        if (IsWithin(place, root))
        {
          inputs[place].insert(inputs[place].end(), lines.begin(), lines.end());
        }
      }
    }
  }
  return inputs;
}
} // namespace

void
CheckFolders(std::vector<ListedPair> & pairs, const Flags & flags)
{
  const fs::path                   root = Resolve(flags.Get("-out"));
  std::map<fs::path, ListedPair *> owners;
  for (ListedPair & pair : pairs)
  {
    if (!pair.Fault.empty())
    {
      continue;
    }
    const std::string name = pair.Arguments.Get("-out");
    const fs::path    folder = Resolve(name);
    if (folder == root || !owners.emplace(folder, &pair).second)
    {
      throw std::runtime_error(Quote(flags.Get("-batch")) + ", line " + std::to_string(pair.Line) + ": " + Quote(name) +
                               " is also the folder of " +
                               (folder == root ? "the batch's log" : "line " + std::to_string(owners[folder]->Line)) +
                               "; remove the row, or name its folder in a column \"out\"");
    }
    if (!IsWithin(folder, root))
    {
      pair.FolderFault = "the row's folder leads to " + Quote(folder) + ", which is outside " +
                         Quote(flags.Get("-out")) + "; name a folder within " + flags.Spell("-out");
    }
  }

  const auto inputs = FindInputsWithin(root, pairs);
  // In this order, all that lies within a folder follows it at once.
  auto outer = owners.end();
  for (auto owner = owners.begin(); owner != owners.end(); ++owner)
  {
    const auto & [folder, pair] = *owner;
    if (!pair->FolderFault.empty())
    {
      continue;
    }
    if (outer != owners.end() && IsWithin(folder, outer->first))
    {
      Warn(Quote(flags.Get("-batch")) + ", line " + std::to_string(pair->Line) + ": " +
           Quote(pair->Arguments.Get("-out")) + " lies within the folder of line " +
           std::to_string(outer->second->Line) + ", so it goes wherever that one is moved or deleted");
    }
    else
    {
      outer = owner;
    }
    for (auto input = inputs.lower_bound(folder); input != inputs.end() && IsWithin(input->first, folder); ++input)
    {
      for (const std::size_t line : input->second)
      {
        if (line != pair->Line)
        {
          pair->InputsOfOthers.emplace(input->first, line);
        }
      }
    }
  }
}
} // namespace itk::ocl::apps
