// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "io/Table.h"

#include "elastix/files/Syntax.h"
#include "elastix/files/TextFile.h"
#include "elastix/files/Words.h"

#include <csv.h>

#include <algorithm>
#include <array>
#include <utility>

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
  std::size_t       quotes = 0;
  const std::size_t sizeAtStart = text.size();
  do
  {
    const std::string bytes = std::string(elx::TakeLine(text)) + '\n';
    ++line;
    csv_parse(&parser, bytes.data(), bytes.size(), AddCell, EndRow, &row);
    quotes += std::count(bytes.begin(), bytes.end(), '"');
    // After "a" b, libcsv would take the next rows for part of the cell.
  } while (!row.HasEnded && quotes % 2 != 0 && !text.empty() && sizeAtStart - text.size() <= TableLimits::RowBytes);
  row.HasOpenQuote = !row.HasEnded;
  csv_fini(&parser, AddCell, EndRow, &row);
  csv_free(&parser);
  while (!row.Cells.empty() && row.Cells.back().empty())
  {
    row.Cells.pop_back();
  }
  return row;
}

/** Before any cell is stored. */
void
RequireShortLines(std::string_view text, const std::filesystem::path & file)
{
  for (std::size_t line = 1; !text.empty(); ++line)
  {
    elx::RequireAtMost(TableLimits::Lines, "lines", line, file, 0);
    elx::RequireAtMost(TableLimits::RowBytes, "bytes in one line", elx::TakeLine(text).size(), file, line);
  }
}

/** Splits a table with one separator. */
class TableParser
{
public:
  TableParser(const std::filesystem::path & file, const RowTest & isHeader, const CellTest & isKnownValue)
    : m_File(file)
    , m_IsHeader(isHeader)
    , m_IsKnownValue(isKnownValue)
  {}

  /** Of the table's top alone, which is enough to judge the separator. */
  Table
  ParseTop(std::string_view text, char separator) const
  {
    const std::size_t end = text.find('\n', TableLimits::TopBytes);
    return this->Parse(text.substr(0, end), separator, false);
  }

  Table
  Parse(std::string_view text, char separator, bool isWhole = true) const
  {
    Table             table;
    std::vector<Row>  comments;
    const std::size_t size = text.size();
    std::size_t       cells = 0;
    table.Separator = separator;
    for (std::size_t line = 0; !text.empty() && (isWhole || table.Header.Cells.empty());)
    {
      const bool mayBeHeader = table.Header.Cells.empty() && size - text.size() < TableLimits::TopBytes &&
                               table.Rows.size() <= TableLimits::TopRows;
      std::string_view own = text.substr(0, text.find('\n'));
      const bool       isComment = IsComment(elx::Trim(own));
      if (own.find_first_not_of(std::string{ ' ', separator }) == own.npos || (isComment && IsProse(elx::Trim(own))))
      {
        elx::TakeLine(text);
        ++line;
        continue;
      }
      if (isComment)
      {
        elx::TakeLine(text);
      }
      Row row = TakeRow(isComment ? own : text, line, separator);
      cells += row.Cells.size();
      if (isComment && (row.Cells.empty() || !m_IsKnownValue(row.Cells.front())))
      {
        comments.push_back(std::move(row));
      }
      else if (mayBeHeader && !row.Cells.empty() && m_IsHeader(row))
      {
        table.Header = std::move(row);
        table.Preamble = std::exchange(table.Rows, {});
      }
      else if (!row.Cells.empty() || row.HasOpenQuote)
      {
        table.Rows.push_back(std::move(row));
      }
      if (isWhole)
      {
        elx::RequireAtMost(TableLimits::Rows, "rows", table.Rows.size() + comments.size(), m_File, line);
        elx::RequireAtMost(TableLimits::Cells, "cells", cells, m_File, line);
      }
      else if (table.Rows.size() + comments.size() > TableLimits::TopRows)
      {
        break;
      }
    }
    std::copy_if(comments.begin(), comments.end(), std::back_inserter(table.DoubtfulComments), [&](const Row & row) {
      return isWhole && this->MayBeRow(row, table);
    });
    return table;
  }

private:
  static bool
  IsProse(std::string_view comment)
  {
    return comment.size() == 1 || comment[1] == ' ';
  }

  /** Unless its first cell is a known value after the #, for then the row was plainly commented out. */
  bool
  MayBeRow(const Row & row, const Table & table) const
  {
    if (row.Cells.empty() || row.Line < table.Header.Line || m_IsHeader(row))
    {
      return false;
    }
    const std::string & first = row.Cells.front();
    if (m_IsKnownValue(first.substr(std::min(first.find_first_not_of('#'), first.size()))))
    {
      return false;
    }
    const auto isName = [&](const std::string & cell) {
      return m_IsKnownValue(cell) ||
             (cell.find(' ') == cell.npos && std::filesystem::path(cell).extension().string().size() > 1);
    };
    return std::any_of(row.Cells.begin(), row.Cells.end(), isName);
  }

  const std::filesystem::path & m_File;
  const RowTest &               m_IsHeader;
  const CellTest &              m_IsKnownValue;
};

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
  return ParseTable(elx::NormalizeText(elx::ReadBytes(file, TableLimits::Bytes), file), file, isHeader, isKnownValue);
}

Table
ParseTable(const std::string &           text,
           const std::filesystem::path & file,
           const RowTest &               isHeader,
           const CellTest &              isKnownValue)
{
  if (text.find('\0') != std::string::npos)
  {
    throw OclFileError(file, 0, "this is not text; save the table as CSV");
  }
  RequireShortLines(text, file);

  const TableParser                parser(file, isHeader, isKnownValue);
  std::vector<std::array<bool, 4>> ratings;
  for (const char separator : Separators)
  {
    ratings.push_back(RateReading(parser.ParseTop(text, separator), isKnownValue));
  }
  Table table = parser.Parse(text, Separators[std::max_element(ratings.begin(), ratings.end()) - ratings.begin()]);

  const auto open = std::find_if(table.Rows.begin(), table.Rows.end(), std::mem_fn(&Row::HasOpenQuote));
  if (table.Header.HasOpenQuote || open != table.Rows.end())
  {
    throw OclFileError(file,
                       (table.Header.HasOpenQuote ? table.Header : *open).Line,
                       "a quotation mark is not closed at the end of its cell");
  }
  return table;
}
} // namespace itk::ocl::io
