// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "NumberTable.h"

#include "io/Messages.h"

#include <fmt/core.h>

#include <cmath>

namespace itk::ocl::apps
{
namespace
{
std::string
FormatCell(const NumberTable::Cell & cell, bool asCsv)
{
  const double * const real = std::get_if<double>(&cell);
  if (!real)
  {
    return std::to_string(std::get<std::int64_t>(cell));
  }
  if (std::isnan(*real))
  {
    return asCsv ? "" : "-";
  }
  return asCsv ? fmt::format("{}", *real) : fmt::format("{:.6g}", *real);
}
} // namespace

std::string
NumberTable::Format(bool asCsv) const
{
  std::vector<std::vector<std::string>> lines{ Columns };
  for (const std::vector<Cell> & row : Rows)
  {
    lines.emplace_back();
    for (const Cell & cell : row)
    {
      lines.back().push_back(FormatCell(cell, asCsv));
    }
  }

  for (std::size_t column = 0; column < Columns.size() && !asCsv; ++column)
  {
    std::size_t width = 0;
    for (const std::vector<std::string> & line : lines)
    {
      width = std::max(width, line[column].size());
    }
    for (std::vector<std::string> & line : lines)
    {
      line[column].insert(0, width - line[column].size(), ' ');
    }
  }

  std::string text;
  for (const std::vector<std::string> & line : lines)
  {
    text += io::Join(line, asCsv ? "," : "  ") + '\n';
  }
  return asCsv || Summary.empty() ? text : text + Summary + '\n';
}

void
NumberTable::Print(bool asCsv) const
{
  fmt::print("{}", this->Format(asCsv));
  if (std::fflush(stdout) != 0)
  {
    throw std::system_error(errno, std::generic_category(), "cannot write the table");
  }
}
} // namespace itk::ocl::apps
