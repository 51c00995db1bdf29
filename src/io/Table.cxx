// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "io/Table.h"

#include "elastix/files/TextFile.h"
#include "elastix/files/Words.h"

#include <csv.h>

#include <algorithm>
#include <array>

namespace itk::ocl::io
{
namespace
{
/** In the order in which they are tried. */
constexpr std::string_view Separators = "\t,; ";

/** A spreadsheet's first column may be titled #, and hold #1, #2 and so on. */
bool
IsComment(std::string_view line)
{
  const std::size_t end = line.find_first_not_of("0123456789", 1);
  return line.rfind('#', 0) == 0 && (end == line.npos || end != line.find_first_of("\t,;"));
}

/** What libcsv fills. */
struct RowInProgress : Row
{
  char Separator{};
  bool HasEnded{};
};

void
AddCell(void * bytes, std::size_t count, void * target)
{
  auto &                 row = *static_cast<RowInProgress *>(target);
  const std::string_view cell = elx::Trim({ static_cast<const char *>(bytes), count });
  // Blanks in a row are one separator.
  if (row.Separator != ' ' || !cell.empty())
  {
    row.Cells.emplace_back(cell);
  }
}

void
EndRow(int, void * target)
{
  static_cast<RowInProgress *>(target)->HasEnded = true;
}

/** Removes the lines of one row from `text`, and counts them in `line`. */
Row
TakeRow(std::string_view & text, std::size_t & line, char separator)
{
  RowInProgress row{ { line + 1, {} }, separator };
  csv_parser    parser;
  csv_init(&parser, CSV_REPALL_NL);
  csv_set_delim(&parser, separator);
  std::size_t quotes = 0;
  do
  {
    const std::string bytes = std::string(elx::TakeLine(text)) + '\n';
    ++line;
    csv_parse(&parser, bytes.data(), bytes.size(), AddCell, EndRow, &row);
    quotes += std::count(bytes.begin(), bytes.end(), '"');
    // After "a" b, libcsv would take the next rows for part of the cell.
  } while (!row.HasEnded && quotes % 2 != 0 && !text.empty());
  row.HasOpenQuote = !row.HasEnded;
  csv_fini(&parser, AddCell, EndRow, &row);
  csv_free(&parser);
  while (!row.Cells.empty() && row.Cells.back().empty())
  {
    row.Cells.pop_back();
  }
  return row;
}

/** With one separator. */
Table
SplitTable(std::string_view text, char separator, const RowTest & isHeader)
{
  Table table;
  for (std::size_t line = 0; !text.empty();)
  {
    if (IsComment(elx::Trim(text.substr(0, text.find('\n')))))
    {
      elx::TakeLine(text);
      ++line;
    }
    else if (Row row = TakeRow(text, line, separator); !row.Cells.empty() || row.HasOpenQuote)
    {
      table.Rows.push_back(std::move(row));
    }
  }
  const auto header = std::find_if(table.Rows.begin(), table.Rows.end(), isHeader);
  if (header != table.Rows.end())
  {
    table.Preamble.assign(table.Rows.begin(), header);
    table.Header = *header;
    table.Rows.erase(table.Rows.begin(), header + 1);
  }
  return table;
}

/** The signs that a separator is the right one, from the strongest down. */
std::array<bool, 4>
RateReading(const Table & table, const CellTest & isKnownValue)
{
  if (!table.Header.Cells.empty() || table.Rows.empty() || table.Rows.front().Cells.empty())
  {
    return { !table.Header.Cells.empty() };
  }
  const Row & first = table.Rows.front();
  return { false,
           std::any_of(first.Cells.begin(), first.Cells.end(), isKnownValue),
           std::none_of(first.Cells.begin(),
                        first.Cells.end(),
                        [](const std::string & cell) { return cell.find('"') != std::string::npos; }),
           first.Cells.size() > 1 };
}
} // namespace

Table
ReadTable(const std::filesystem::path & file, const RowTest & isHeader, const CellTest & isKnownValue)
{
  const std::string text = elx::NormalizeText(elx::ReadBytes(file, OclFileLimits::TextBytes), file);
  if (text.find('\0') != std::string::npos)
  {
    throw OclFileError(file, 0, "this is not text; save the table as CSV");
  }
  std::vector<Table> readings;
  for (const char separator : Separators)
  {
    readings.push_back(SplitTable(text, separator, isHeader));
  }
  const auto table = std::max_element(readings.begin(), readings.end(), [&](const Table & one, const Table & other) {
    return RateReading(one, isKnownValue) < RateReading(other, isKnownValue);
  });
  const auto open = std::find_if(table->Rows.begin(), table->Rows.end(), std::mem_fn(&Row::HasOpenQuote));
  if (table->Header.HasOpenQuote || open != table->Rows.end())
  {
    throw OclFileError(file,
                       (table->Header.HasOpenQuote ? table->Header : *open).Line,
                       "a quotation mark is not closed at the end of its cell");
  }
  return std::move(*table);
}
} // namespace itk::ocl::io
