// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "pairs/PairList.h"

#include "pairs/BatchFolders.h"

#include "io/Messages.h"
#include "io/Table.h"

#include <algorithm>

namespace itk::ocl::apps
{
using namespace io;

namespace
{
namespace fs = std::filesystem;

constexpr const char * HeaderAdvice = "start the table with titles such as fixed, moving, fixed mask and out";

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
  static const std::map<std::string, std::string> numbered{
    { "f", "-f" },         { "fixed", "-f" },          { "fixedimage", "-f" },  { "m", "-m" },
    { "moving", "-m" },    { "movingimage", "-m" },    { "fmask", "-fMask" },   { "fixedmask", "-fMask" },
    { "mmask", "-mMask" }, { "movingmask", "-mMask" }, { "labels", "-labels" }, { "movinglabels", "-labels" }
  };
  static const std::map<std::string, std::string> single{ { "t0", "-t0" },   { "initialtransform", "-t0" },
                                                          { "fp", "-fp" },   { "fixedpoints", "-fp" },
                                                          { "mp", "-mp" },   { "movingpoints", "-mp" },
                                                          { "out", "-out" }, { "output", "-out" } };

  std::string word;
  for (const unsigned char letter : title)
  {
    if (std::isalnum(letter))
    {
      word += static_cast<char>(std::tolower(letter));
    }
  }
  for (const std::string_view filler : { "path", "file", "filename", "dir", "folder" })
  {
    if (word.size() >= filler.size() && word.compare(word.size() - filler.size(), filler.size(), filler) == 0)
    {
      word.resize(word.size() - filler.size());
      break;
    }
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

bool
IsHeader(const Row & row)
{
  const auto has = [&row](const char * flag) {
    return std::any_of(row.Cells.begin(), row.Cells.end(), [flag](const std::string & cell) {
      return ParseTitle(cell).Flag == flag && cell.find_first_of("./,;\t") == std::string::npos;
    });
  };
  return std::any_of(row.Cells.begin(), row.Cells.end(), NamesAnImage) || (has("-f") && has("-m"));
}

std::string
PlaceOf(const fs::path & list, std::size_t line)
{
  return Quote(list) + ", line " + std::to_string(line) + ": ";
}

std::vector<Column>
FindColumns(const Table & table, const Flags & flags, const CellTest & exists, Log & log)
{
  const Row &         header = table.Header;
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
    // A study's table may have such a column for the subjects' groups.
    const auto namesFile = [&, index = columns.size()](const Row & row) {
      return index < row.Cells.size() && exists(row.Cells[index]);
    };
    const auto isFilled = [index = columns.size()](const Row & row) {
      return index < row.Cells.size() && !row.Cells[index].empty();
    };
    if (column.Flag == "-labels" && std::any_of(table.Rows.begin(), table.Rows.end(), isFilled) &&
        std::none_of(table.Rows.begin(), table.Rows.end(), namesFile))
    {
      log.Warn(place + "the column " + Quote(title) + " is not used, because none of its cells names a file");
      columns.emplace_back();
      continue;
    }
    if (column.Flag.empty() && !title.empty() && title != "#")
    {
      log.Warn(place + "the column " + Quote(title) + " is not used");
    }
    else if (!column.Flag.empty() && std::count(columns.begin(), columns.end(), column) > 0)
    {
      throw std::runtime_error(place + "two columns stand for " + flags.Spell(column.Flag) +
                               "; rename the one that is not meant, " + Quote(title) + " or the other");
    }
    columns.push_back(column);
  }
  return columns;
}

fs::path
WholePathOf(const std::string & name)
{
  const fs::path path = fs::absolute(name).lexically_normal();
  return path.has_filename() ? path : path.parent_path();
}

/** A list from Windows has backslashes. */
fs::path
WithSlashes(std::string cell)
{
  std::replace(cell.begin(), cell.end(), '\\', '/');
  return cell;
}

/** From the list's folder or else the working one. */
fs::path
FindListedFile(const std::string & cell, const fs::path & list)
{
  const fs::path slashed = WithSlashes(cell);
  for (const fs::path & file : { list.parent_path() / cell, fs::path(cell), list.parent_path() / slashed, slashed })
  {
    if (std::error_code ignored; fs::exists(file, ignored))
    {
      return file;
    }
  }
  return list.parent_path() / cell;
}

/** The image's folders as they are written, and its name without the extension. Other rows have no say in it, so that
 * a list can grow between runs. */
std::string
NameImage(const fs::path & written, const fs::path & found)
{
  fs::path image = written.lexically_normal();
  if (std::error_code ignored; !fs::is_directory(found, ignored))
  {
    image = (image.extension() == ".gz" ? image.replace_extension() : image).replace_extension();
  }
  // Two of these must fit in a file name.
  constexpr std::size_t longest = 120;
  std::string           name;
  for (const fs::path & part : image.relative_path())
  {
    name += part.empty() || part == ".." ? "" : (name.empty() ? "" : "_") + part.string();
  }
  while (name.size() > longest && name.find('_') != std::string::npos)
  {
    name.erase(0, name.find('_') + 1);
  }
  return name;
}

ListedPair
ReadRow(const Row & row, const std::vector<Column> & columns, const Flags & flags)
{
  ListedPair                         pair{ flags, row.Line };
  std::map<std::string, std::string> names;
  for (const char * flag : { "-f", "-m" })
  {
    const fs::path image = WholePathOf(flags.Has(flag) ? flags.Get(flag) : ".");
    names[flag] = NameImage(image.filename(), image);
  }
  std::string folder;
  for (std::size_t index = 0; index < std::min(row.Cells.size(), columns.size()); ++index)
  {
    const auto & [flag, number] = columns[index];
    const std::string & cell = row.Cells[index];
    if (flag == "-out")
    {
      folder = cell;
    }
    else if (!cell.empty() && !flag.empty())
    {
      const fs::path file = FindListedFile(cell, flags.Get("-batch"));
      pair.Arguments.Set(flag, number, file);
      names[flag] = number == 0 ? NameImage(WithSlashes(cell), file) : names[flag];
    }
  }
  // With no .. in its middle, the folders that are made on the way to it are its own.
  const fs::path own = WithSlashes(folder.empty() ? names["-m"] + "-to-" + names["-f"] : folder).lexically_normal();
  pair.Arguments.Set("-out", 0, flags.Get("-out") / own);

  if (row.Cells.size() > columns.size())
  {
    pair.Fault = "the row has more cells than there are columns; add a header, or put a name that holds a separator in "
                 "quotation marks";
    return pair;
  }
  if (std::error_code ignored; fs::is_regular_file(FindListedFile(folder, flags.Get("-batch")), ignored))
  {
    pair.Fault = Quote(folder) + " is a file, in the column of the output folders; " + HeaderAdvice;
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

/** A flag on the command line serves the rows that have no such cell. */
void
WarnOfUnusedFlags(const Table & table, const std::vector<Column> & columns, const Flags & flags, Log & log)
{
  for (std::size_t index = 0; index < columns.size(); ++index)
  {
    const auto & [flag, number] = columns[index];
    const auto isFilled = [index](const Row & row) { return index < row.Cells.size() && !row.Cells[index].empty(); };
    if (flag != "-out" && number < flags.GetAll(flag).size() &&
        std::all_of(table.Rows.begin(), table.Rows.end(), isFilled))
    {
      log.Warn(flags.Spell(flag) + ' ' + Quote(flags.GetAll(flag)[number]) +
               " is not used, because every row has its own");
    }
  }
}

/** Guards against titles that are taken for a pair, and pairs that are taken for a title. */
void
CheckTop(const Table & table, const fs::path & list, const CellTest & exists, Log & log)
{
  for (const Row & row : table.DoubtfulComments)
  {
    log.Warn(
      PlaceOf(list, row.Line) + "the line starts with " + Quote(row.Cells.front().substr(0, 40)) +
      ", so it is skipped as a comment; put that cell in quotation marks if it is a pair, or else a blank after the #");
  }
  if (table.Rows.empty())
  {
    throw std::runtime_error(Quote(list) + " lists no pair; give each a row, with its fixed and its moving image");
  }
  const Row & first = table.Rows.front();
  const auto  couldBeFile = [&](const std::string & cell) {
    return cell.find_first_of("./\\") != std::string::npos || exists(cell);
  };
  if (table.Header.Cells.empty() && std::none_of(first.Cells.begin(), first.Cells.end(), couldBeFile))
  {
    throw std::runtime_error(PlaceOf(list, first.Line) + "the row names no file and no known column; " + HeaderAdvice);
  }
  for (const Row & row : table.Preamble)
  {
    if (std::any_of(row.Cells.begin(), row.Cells.end(), exists))
    {
      log.Warn(PlaceOf(list, row.Line) + "the row stands above the header, and is not used");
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
  const Table table = ReadTable(flags.Get("-batch"), IsHeader, exists);
  CheckTop(table, flags.Get("-batch"), exists, log);
  const std::vector<Column> columns = FindColumns(table, flags, exists, log);
  WarnOfUnusedFlags(table, columns, flags, log);
  std::vector<ListedPair> pairs;
  pairs.reserve(table.Rows.size());
  for (const Row & row : table.Rows)
  {
    pairs.push_back(ReadRow(row, columns, flags));
  }
  CheckFolders(pairs, flags);
  return pairs;
}
} // namespace itk::ocl::apps
