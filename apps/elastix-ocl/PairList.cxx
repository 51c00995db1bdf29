// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "PairList.h"

#include "common/Messages.h"
#include "common/Table.h"

#include <algorithm>
#include <set>

namespace itk::ocl::apps
{
namespace
{
namespace fs = std::filesystem;

/** The flag that a column stands for. */
struct Column
{
  std::string Flag;
  std::size_t Number{};

  bool
  operator==(const Column & other) const
  {
    return Flag == other.Flag && Number == other.Number;
  }
};

/** No flag for a title that means nothing here. Only its letters and digits count, in either case. */
Column
ParseTitle(const std::string & title)
{
  static const std::map<std::string, std::string> numbered{ { "f", "-f" },          { "fixed", "-f" },
                                                            { "fixedimage", "-f" }, { "m", "-m" },
                                                            { "moving", "-m" },     { "movingimage", "-m" },
                                                            { "fmask", "-fMask" },  { "fixedmask", "-fMask" },
                                                            { "mmask", "-mMask" },  { "movingmask", "-mMask" } };
  static const std::map<std::string, std::string> single{ { "t0", "-t0" },   { "initialtransform", "-t0" },
                                                          { "fp", "-fp" },   { "fixedpoints", "-fp" },
                                                          { "mp", "-mp" },   { "movingpoints", "-mp" },
                                                          { "out", "-out" }, { "output", "-out" } };

  std::string word;
  for (const unsigned char letter : title)
  {
    word += std::isalnum(letter) ? std::string(1, static_cast<char>(std::tolower(letter))) : "";
  }
  if (const auto found = single.find(word); found != single.end())
  {
    return { found->second };
  }
  const bool        hasNumber = !word.empty() && std::isdigit(static_cast<unsigned char>(word.back()));
  const std::size_t number = hasNumber ? word.back() - '0' : 0;
  const auto        found = numbered.find(word.substr(0, word.size() - (hasNumber ? 1 : 0)));
  return found == numbered.end() ? Column() : Column{ found->second, number };
}

/** Whether the cell can only be a title. A bare f or m may be a subject's sex, and fixed1 a folder. */
bool
NamesAnImage(const std::string & cell)
{
  const auto [flag, number] = ParseTitle(cell);
  return (flag == "-f" || flag == "-m") && number == 0 && (cell.front() == '-' || cell.size() > 4) &&
         cell.find_first_of("./,;\t") == std::string::npos;
}

std::string
PlaceOf(const fs::path & list, std::size_t line)
{
  return Quote(list) + ", line " + std::to_string(line) + ": ";
}

std::vector<Column>
FindColumns(const Row & header, const Flags & flags, Log & log)
{
  std::vector<Column> columns;
  if (header.Cells.empty())
  {
    for (const char * flag : { "-f", "-m" })
    {
      if (!flags.Has(flag))
      {
        columns.push_back({ flag });
      }
    }
    columns.push_back({ "-out" });
    return columns;
  }
  const std::string place = PlaceOf(flags.Get("-batch"), header.Line);
  for (const std::string & title : header.Cells)
  {
    const Column column = ParseTitle(title);
    if (column.Flag.empty() && !title.empty())
    {
      log.Warn(place + "the column " + Quote(title) + " is not used");
    }
    else if (!column.Flag.empty() && std::count(columns.begin(), columns.end(), column) > 0)
    {
      throw std::runtime_error(place + "two columns stand for " + column.Flag + "; rename the one that is not meant, " +
                               Quote(title) + " or the other");
    }
    columns.push_back(column);
  }
  return columns;
}

/** From the list's folder or else the working one. A list from Windows has backslashes. */
fs::path
FindListedFile(const std::string & cell, const fs::path & list)
{
  std::string slashed = cell;
  std::replace(slashed.begin(), slashed.end(), '\\', '/');
  for (const fs::path & file :
       { list.parent_path() / cell, fs::path(cell), list.parent_path() / slashed, fs::path(slashed) })
  {
    if (std::error_code ignored; fs::exists(file, ignored))
    {
      return file;
    }
  }
  return list.parent_path() / cell;
}

ListedPair
ReadRow(const Row & row, const std::vector<Column> & columns, const Flags & flags)
{
  ListedPair pair{ flags, row.Line, {} };
  for (std::size_t index = 0; index < std::min(row.Cells.size(), columns.size()); ++index)
  {
    const auto & [flag, number] = columns[index];
    if (const std::string & cell = row.Cells[index]; !cell.empty() && !flag.empty())
    {
      pair.Arguments.Set(
        flag, number, flag == "-out" ? fs::path(flags.Get("-out")) / cell : FindListedFile(cell, flags.Get("-batch")));
    }
  }
  if (row.Cells.size() > columns.size())
  {
    pair.Fault = "the row has more cells than there are columns; put a name that holds a separator in quotation marks";
    return pair;
  }
  try
  {
    pair.Arguments.RequireNoGaps();
    pair.Arguments.Require("-f");
    pair.Arguments.Require("-m");
  }
  catch (const CommandLineError & error)
  {
    pair.Fault = error.what() + std::string(", in the row or on the command line");
  }
  return pair;
}

fs::path
WholePathOf(const std::string & name)
{
  const fs::path path = fs::absolute(name).lexically_normal();
  return path.has_filename() ? path : path.parent_path();
}

/** For each pair, the name of that flag's image without its extension and, if asked, with the folders that differ. */
std::vector<std::string>
NameImages(const std::vector<ListedPair *> & pairs, const char * flag, bool withFolders)
{
  fs::path common = WholePathOf(pairs.front()->Arguments.Get(flag)).parent_path();
  for (const ListedPair * pair : pairs)
  {
    const fs::path folder = WholePathOf(pair->Arguments.Get(flag)).parent_path();
    while (*folder.lexically_relative(common).begin() == "..")
    {
      common = common.parent_path();
    }
  }
  std::vector<std::string> names;
  for (const ListedPair * pair : pairs)
  {
    fs::path image = WholePathOf(pair->Arguments.Get(flag));
    if (std::error_code ignored; !fs::is_directory(image, ignored))
    {
      image = (image.extension() == ".gz" ? image.replace_extension() : image).replace_extension();
    }
    std::string & name = names.emplace_back(withFolders ? image.lexically_relative(common) : image.filename());
    std::replace(name.begin(), name.end(), '/', '_');
  }
  return names;
}

void
NameFolders(const std::vector<ListedPair *> & pairs, const fs::path & out)
{
  for (const bool withFolders : { false, true })
  {
    const std::vector<std::string> fixed = NameImages(pairs, "-f", withFolders);
    const std::vector<std::string> moving = NameImages(pairs, "-m", withFolders);
    std::set<fs::path>             folders;
    for (std::size_t index = 0; index < pairs.size(); ++index)
    {
      pairs[index]->Arguments.Set("-out", 0, *folders.insert(out / (moving[index] + "-to-" + fixed[index])).first);
    }
    if (folders.size() == pairs.size())
    {
      return;
    }
  }
}

void
RequireOwnFolders(const std::vector<ListedPair> & pairs, const Flags & flags)
{
  std::map<fs::path, std::string> users{ { WholePathOf(flags.Get("-out")), "the batch's log" } };
  for (const auto & [arguments, line, fault] : pairs)
  {
    const std::string folder = arguments.Get("-out");
    if (fault.empty() && !users.emplace(WholePathOf(folder), "line " + std::to_string(line)).second)
    {
      throw std::runtime_error(PlaceOf(flags.Get("-batch"), line) + Quote(folder) + " is also the folder of " +
                               users[WholePathOf(folder)] + "; remove the row, or name its folder in a column \"out\"");
    }
  }
}
} // namespace

std::vector<ListedPair>
ReadPairList(const Flags & flags, Log & log)
{
  const auto exists = [&](const std::string & cell) {
    std::error_code ignored;
    return !cell.empty() && fs::exists(FindListedFile(cell, flags.Get("-batch")), ignored);
  };
  const Table               table = ReadTable(flags.Get("-batch"), NamesAnImage, exists);
  const std::vector<Column> columns = FindColumns(table.Header, flags, log);
  if (table.Rows.empty())
  {
    throw std::runtime_error(Quote(flags.Get("-batch")) +
                             " lists no pair; give each a row, with its fixed and its moving image");
  }

  std::vector<ListedPair>   pairs;
  std::vector<ListedPair *> unnamed;
  pairs.reserve(table.Rows.size());
  for (const Row & row : table.Rows)
  {
    if (ListedPair & pair = pairs.emplace_back(ReadRow(row, columns, flags));
        pair.Fault.empty() && pair.Arguments.Get("-out") == flags.Get("-out"))
    {
      unnamed.push_back(&pair);
    }
  }
  if (!unnamed.empty())
  {
    NameFolders(unnamed, flags.Get("-out"));
  }
  RequireOwnFolders(pairs, flags);
  return pairs;
}
} // namespace itk::ocl::apps
