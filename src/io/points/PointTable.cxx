// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "io/points/PointTable.h"

#include "elastix/files/Words.h"
#include "io/Messages.h"
#include "io/Table.h"
#include "io/Warnings.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace itk::ocl::io
{
namespace
{
using Columns = std::vector<std::size_t>;

/** Where a cell stands in the text. */
struct Span
{
  std::size_t Start{};
  std::size_t Size{};
};

/** "X (mm)" and "x_mm" give "x". */
std::string
WithoutUnit(const std::string & title)
{
  const std::string      lower = elx::ToLower(title);
  const std::string_view name = elx::Trim(std::string_view(lower).substr(0, lower.find_first_of("([")));
  const bool             endsInUnit =
    name.size() == 4 && (name.substr(2) == "mm" || name.substr(2) == "um") && (name[1] == '_' || name[1] == ' ');
  return std::string(endsInUnit ? name.substr(0, 1) : name);
}

/** The columns whose titles are these letters, up to the first that is missing. */
Columns
FindTitles(const Row & header, std::string_view letters)
{
  Columns columns;
  for (const char letter : letters)
  {
    const auto found = std::find_if(header.Cells.begin(), header.Cells.end(), [&](const std::string & title) {
      return WithoutUnit(title) == std::string(1, letter);
    });
    if (found == header.Cells.end())
    {
      break;
    }
    columns.push_back(found - header.Cells.begin());
  }
  return columns;
}

/** Slicer's tables name the space by the titles of their columns. */
std::pair<Columns, PointSpace>
FindCoordinateTitles(const Row & header)
{
  for (const auto & [letters, space] :
       { std::pair("xyz", PointSpace::Unknown), std::pair("lps", PointSpace::Lps), std::pair("ras", PointSpace::Ras) })
  {
    if (Columns columns = FindTitles(header, letters); columns.size() >= (space == PointSpace::Unknown ? 2 : 3))
    {
      return { std::move(columns), space };
    }
  }
  return {};
}

bool
IsNumber(const std::string & cell)
{
  return elx::ParseNumber(cell).has_value();
}

class PointTableParser
{
public:
  PointTableParser(const std::string & text, const PointSource & source, bool isFiducials)
    : m_Text(text)
    , m_Source(source)
    , m_Table(ParseTable(
        text,
        source.File,
        [](const Row & row) { return !FindCoordinateTitles(row).first.empty(); },
        IsNumber))
    , m_IsFiducials(isFiducials)
  {
    for (std::string_view rest = text; !rest.empty();)
    {
      m_LineStarts.push_back(text.size() - rest.size());
      this->NoteSpaceMark(elx::TakeLine(rest));
    }
    if (!m_Table.Header.Cells.empty())
    {
      this->ReadHeader();
    }
    Space = source.ChooseSpace(Space);
    Space = Space == PointSpace::Unknown && isFiducials ? PointSpace::Ras : Space;

    std::vector<std::size_t> unmovedLines;
    for (const Row & row : m_Table.Rows)
    {
      if (!this->ReadRow(row))
      {
        unmovedLines.push_back(row.Line);
      }
    }
    // Slicer saves empty lists.
    if (Points.empty() && !(isFiducials && unmovedLines.empty() && text.rfind('#', 0) == 0))
    {
      throw this->Error(0, "it holds no points; give one in each row, under the titles " + this->Titles());
    }
    if (!m_Table.DoubtfulComments.empty())
    {
      Warn("lines of " + Quote(source.File) + " that start with #, such as line " +
           std::to_string(m_Table.DoubtfulComments.front().Line) +
           ", stay as comments; if they are points, put their first cells in quotation marks");
    }
    if (!unmovedLines.empty())
    {
      Warn("rows of " + Quote(source.File) + " without coordinates stay as they are: " +
           std::to_string(unmovedLines.size()) + ", from line " + std::to_string(unmovedLines.front()));
    }
  }

  PointList         Points;
  std::vector<Span> Spans; ///< One for each axis of each point.
  PointSpace        Space{};
  bool              HasDecimalComma{};

private:
  OclFileError
  Error(std::size_t line, const std::string & cause) const
  {
    return { m_Source.File, line, cause };
  }

  std::string
  Titles() const
  {
    return m_Source.Dimension == 2 ? "x and y" : "x, y and z";
  }

  /** Slicer writes "# CoordinateSystem = LPS", and before 4.11 wrote 0 for RAS and 1 for LPS. */
  void
  NoteSpaceMark(std::string_view line)
  {
    const std::size_t equals = line.find('=');
    const std::size_t start = line.find_first_not_of("\"# \t");
    if (equals == line.npos || line.find('#') > start ||
        elx::ToLower(elx::Trim(line.substr(start, equals - start))) != "coordinatesystem")
    {
      return;
    }
    const std::string_view rest = elx::Trim(line.substr(equals + 1));
    const std::string      value = elx::ToLower(rest.substr(0, rest.find_first_of("\",; \t")));
    if (value != "ras" && value != "0" && value != "lps" && value != "1")
    {
      throw this->Error(m_LineStarts.size(),
                        "the CoordinateSystem is " + Quote(value) + "; save the points in LPS or RAS");
    }
    Space = value == "ras" || value == "0" ? PointSpace::Ras : PointSpace::Lps;
  }

  void
  ReadHeader()
  {
    const Row & header = m_Table.Header;
    const auto [columns, space] = FindCoordinateTitles(header);
    if (columns.size() < m_Source.Dimension)
    {
      throw this->Error(header.Line, "the transform is 3D, but no column has the title z; add one");
    }
    m_Columns.assign(columns.begin(), columns.begin() + m_Source.Dimension);
    for (const std::size_t column : m_Columns)
    {
      const std::string title = WithoutUnit(header.Cells[column]);
      if (std::any_of(header.Cells.begin() + column + 1, header.Cells.end(), [&](const std::string & other) {
            return WithoutUnit(other) == title;
          }))
      {
        throw this->Error(header.Line, "two columns have the title " + title + "; rename the one that must not move");
      }
    }
    Space = space == PointSpace::Unknown ? Space : space;
  }

  /** A spreadsheet that separates cells by semicolons does so because its numbers hold commas. */
  std::optional<double>
  ParseCell(std::string cell) const
  {
    if (m_Table.Separator == ';')
    {
      std::replace(cell.begin(), cell.end(), ',', '.');
    }
    return elx::ParseNumber(cell);
  }

  /** Without titles, a row must hold no number but its coordinates, because any other could be taken for one. */
  Columns
  FindColumns(const Row & row) const
  {
    if (!m_Columns.empty())
    {
      if (row.Cells.size() > m_Table.Header.Cells.size())
      {
        throw this->Error(row.Line,
                          "the row has more cells than there are titles; give each column a title, put quotation marks "
                          "round text, and use a point for decimals");
      }
      return m_Columns;
    }
    const auto isNumber = [this](const std::string & cell) { return this->ParseCell(cell).has_value(); };
    const auto first = std::find_if(row.Cells.begin(), row.Cells.end(), isNumber);
    const auto last = std::find_if_not(first, row.Cells.end(), isNumber);
    if (!m_IsFiducials && (last - first != m_Source.Dimension || std::any_of(last, row.Cells.end(), isNumber)))
    {
      throw this->Error(row.Line,
                        "expected just " + std::to_string(m_Source.Dimension) +
                          " numbers side by side, with a point for decimals; or give the columns the titles " +
                          this->Titles());
    }
    Columns columns(m_Source.Dimension);
    std::iota(columns.begin(), columns.end(), m_IsFiducials ? 1 : first - row.Cells.begin());
    return columns;
  }

  /** The cells stand in the text in their order, with only separators, blanks and quotation marks between them. */
  std::vector<Span>
  Locate(const Row & row) const
  {
    std::vector<Span> spans;
    std::size_t       position = m_LineStarts[row.Line - 1];
    for (const std::string & cell : row.Cells)
    {
      const std::size_t start = m_Text.find(cell.empty() ? "" : cell.substr(0, 1), position);
      // Letter by letter, because a quotation mark in a cell may be doubled in the text.
      for (const char letter : cell)
      {
        position = m_Text.find(letter, position) + 1;
      }
      spans.push_back({ start, position - start });
    }
    return spans;
  }

  double
  ReadCoordinate(const std::string & cell, std::size_t line)
  {
    const auto number = this->ParseCell(cell);
    if (!number || std::abs(*number) > OclFileLimits::Magnitude)
    {
      throw this->Error(line,
                        cell.empty()
                          ? "a coordinate is missing; give " + this->Titles()
                          : Quote(cell.substr(0, 60)) +
                              " is not a coordinate; give a number below 1e30, with a point for decimals and no unit");
    }
    HasDecimalComma = HasDecimalComma || cell.find(',') != std::string::npos;
    m_HasDecimalPoint = m_HasDecimalPoint || cell.find('.') != std::string::npos;
    if (HasDecimalComma && m_HasDecimalPoint)
    {
      throw this->Error(
        line, "some coordinates hold a comma and others a point; use a point for decimals, and do not group thousands");
    }
    return *number;
  }

  /** False for a landmark that was not placed. */
  bool
  ReadRow(const Row & row)
  {
    const Columns columns = this->FindColumns(row);
    const auto    cellAt = [&](std::size_t column) {
      return column < row.Cells.size() ? row.Cells[column] : std::string();
    };
    if (std::all_of(columns.begin(), columns.end(), [&](std::size_t column) { return cellAt(column).empty(); }))
    {
      return false;
    }
    const std::vector<Span> spans = this->Locate(row);
    Coordinates             point{};
    for (unsigned int axis = 0; axis < m_Source.Dimension; ++axis)
    {
      point[axis] = this->ReadCoordinate(cellAt(columns[axis]), row.Line);
      Spans.push_back(spans[columns[axis]]);
    }
    Points.push_back(FlipIfRas(point, Space));
    return true;
  }

  const std::string &      m_Text;
  const PointSource &      m_Source;
  Table                    m_Table;
  bool                     m_IsFiducials;
  std::vector<std::size_t> m_LineStarts;
  Columns                  m_Columns; ///< Empty if the table has no titles.
  bool                     m_HasDecimalPoint{};
};
} // namespace

PointFile
ParsePointTable(std::string text, const PointSource & source, bool isFiducials)
{
  PointTableParser table(text, source, isFiducials);
  auto             rewrite = [text = std::move(text),
                  spans = std::move(table.Spans),
                  space = table.Space,
                  decimalMark = table.HasDecimalComma ? ',' : '.',
                  dimension = source.Dimension](const PointList & points) {
    // The columns may be in any order.
    std::vector<std::size_t> order(spans.size());
    std::iota(order.begin(), order.end(), 0);
    std::sort(
      order.begin(), order.end(), [&](std::size_t a, std::size_t b) { return spans[a].Start < spans[b].Start; });

    std::string result;
    std::size_t copied = 0;
    for (const std::size_t i : order)
    {
      std::string number = FormatCoordinate(FlipIfRas(points[i / dimension], space)[i % dimension]);
      std::replace(number.begin(), number.end(), '.', decimalMark);
      result.append(text, copied, spans[i].Start - copied) += number;
      copied = spans[i].Start + spans[i].Size;
    }
    return result + text.substr(copied);
  };
  return { std::move(table.Points), false, std::move(rewrite) };
}
} // namespace itk::ocl::io
