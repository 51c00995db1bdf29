// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "common/Table.h"

#include "common/Messages.h"
#include "common/TextFile.h"

#include <algorithm>
#include <array>
#include <fstream>
#include <sstream>
#include <system_error>

namespace itk::ocl::apps
{
namespace
{
/** In the order in which they are tried. */
constexpr std::string_view Separators = "\t,; ";

/** A spreadsheet's first column may be titled #, and hold #1, #2 and so on. */
bool
IsComment(const std::string & line)
{
  const std::size_t end = line.find_first_not_of("0123456789", 1);
  return line.rfind('#', 0) == 0 && (end == std::string::npos || end != line.find_first_of("\t,;"));
}

std::vector<Row>
SplitIntoRows(const std::vector<std::string> & lines, char separator)
{
  std::vector<Row> rows;
  for (std::size_t next = 0; next < lines.size();)
  {
    Row         row{ next + 1, { "" } };
    std::string text = lines[next++];
    bool        isQuoted = false;
    if (IsComment(Trim(text)))
    {
      continue;
    }
    for (std::size_t i = 0; i < text.size(); ++i)
    {
      std::string & cell = row.Cells.back();
      if (text[i] == '"' && isQuoted && text[i + 1] == '"')
      {
        cell += text[i++];
      }
      else if (text[i] == '"' && (isQuoted || Trim(cell).empty()))
      {
        isQuoted = !isQuoted;
      }
      else if (text[i] != separator || isQuoted)
      {
        cell += text[i];
        row.HasStrayQuote |= text[i] == '"';
      }
      else if (separator != ' ' || !cell.empty())
      {
        row.Cells.emplace_back();
      }
      while (isQuoted && i + 1 == text.size() && next < lines.size())
      {
        text += '\n' + lines[next++];
      }
    }
    row.IsCutShort = isQuoted;
    std::transform(row.Cells.begin(), row.Cells.end(), row.Cells.begin(), Trim);
    while (!row.Cells.empty() && row.Cells.back().empty())
    {
      row.Cells.pop_back();
    }
    if (!row.Cells.empty() || row.IsCutShort)
    {
      rows.push_back(std::move(row));
    }
  }
  return rows;
}

std::vector<std::string>
ReadLines(const std::filesystem::path & file)
{
  std::ifstream stream(file, std::ios::binary);
  if (!stream || std::filesystem::is_directory(file))
  {
    throw std::system_error(stream ? EISDIR : errno, std::generic_category(), "cannot read " + Quote(file));
  }
  std::ostringstream bytes;
  bytes << stream.rdbuf();
  std::vector<std::string> lines = SplitIntoUntrimmedLines(bytes.str());
  if (std::any_of(
        lines.begin(), lines.end(), [](const std::string & line) { return line.find('\0') != std::string::npos; }))
  {
    throw std::runtime_error(Quote(file) + " is not text; save the table as CSV");
  }
  return lines;
}

/** With one separator. */
Table
SplitTable(const std::vector<std::string> & lines, char separator, const RowTest & isHeader)
{
  Table      table{ {}, {}, SplitIntoRows(lines, separator) };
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
           !first.HasStrayQuote,
           first.Cells.size() > 1 };
}
} // namespace

Table
ReadTable(const std::filesystem::path & file, const RowTest & isHeader, const CellTest & isKnownValue)
{
  const std::vector<std::string> lines = ReadLines(file);
  std::vector<Table>             readings;
  for (const char separator : Separators)
  {
    readings.push_back(SplitTable(lines, separator, isHeader));
  }
  const auto table = std::max_element(readings.begin(), readings.end(), [&](const Table & one, const Table & other) {
    return RateReading(one, isKnownValue) < RateReading(other, isKnownValue);
  });
  if (!table->Rows.empty() && table->Rows.back().IsCutShort)
  {
    throw std::runtime_error(Quote(file) + ", line " + std::to_string(table->Rows.back().Line) +
                             ": a quotation mark is not closed");
  }
  return std::move(*table);
}
} // namespace itk::ocl::apps
