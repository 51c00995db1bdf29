// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "elastix/files/MatrixFile.h"

#include "elastix/files/TextFile.h"
#include "elastix/files/Words.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <vector>

namespace itk::ocl::elx
{
namespace
{
constexpr std::uint64_t MostBytes = 1 << 16;

/** FSL's convert_xfm has written numbers such as 0x1.8p+1. */
std::optional<double>
ParseEntry(std::string_view word)
{
  if (word.size() > 2 && word.front() == '"' && word.back() == '"')
  {
    word = word.substr(1, word.size() - 2);
  }
  if (!StartsWith(word, "0x") && !StartsWith(word, "-0x"))
  {
    return ParseNumber(word);
  }
  const std::string text(word);
  char *            end = nullptr;
  const double      number = std::strtod(text.c_str(), &end);
  return *end == '\0' ? std::optional(number) : std::nullopt;
}

/** The next line without its comment, and with blanks between its cells. */
std::string
TakeRow(std::string_view & text)
{
  const std::string_view line = TakeLine(text);
  const std::string_view row = Trim(line.substr(0, line.find('#')));
  const char             separator = row.find(';') != std::string::npos ? ';' : ',';
  std::string            spaced;
  for (std::string_view rest = row; !rest.empty();)
  {
    std::string_view cell = rest.substr(0, rest.find(separator));
    rest.remove_prefix(std::min(cell.size() + 1, rest.size()));
    spaced.append(TakeWord(cell)).push_back(' ');
    // If blanks part the numbers, a comma is a decimal one.
    if (!cell.empty())
    {
      return std::string(row);
    }
  }
  return std::string(Trim(spaced));
}
} // namespace

bool
IsMatrixFile(const std::filesystem::path & file)
{
  // No other transform is a table, so the error for a title in one should give its line.
  if (ExtensionOf(file) == ".csv" || ExtensionOf(file) == ".tsv")
  {
    return true;
  }
  std::string start;
  try
  {
    start = DecodeText(ReadStart(file), file);
  }
  catch (const OclFileError &)
  {
    return false;
  }
  for (std::string_view text = start; !text.empty();)
  {
    if (const std::string row = TakeRow(text); !row.empty())
    {
      return row.find_first_of("+-.0123456789") == 0;
    }
  }
  return false;
}

MatrixFile
MatrixFile::Read(const std::filesystem::path & file)
{
  const std::string                contents = DecodeText(ReadBytes(file, MostBytes), file);
  std::vector<std::vector<double>> rows;
  std::size_t                      line = 1;
  for (std::string_view text = contents; !text.empty(); ++line)
  {
    const std::string   cells = TakeRow(text);
    std::string_view    rest = cells;
    std::vector<double> row;
    for (std::string_view word = TakeWord(rest); !word.empty(); word = TakeWord(rest))
    {
      const auto number = ParseEntry(word);
      if (!number || !(std::abs(*number) <= OclFileLimits::Magnitude))
      {
        throw OclFileError(file,
                           line,
                           number ? Excerpt(word) + " is beyond the limit of " + FormatNumber(OclFileLimits::Magnitude)
                                  : DescribeBadNumber(word));
      }
      row.push_back(*number);
    }
    if (row.empty())
    {
      continue;
    }
    rows.push_back(row);
    if (row.size() < 3 || row.size() > 4 || row.size() != rows.front().size() || rows.size() > row.size())
    {
      throw OclFileError(file, line, "expected a matrix with 4 rows of 4 numbers, or in 2D 3 rows of 3");
    }
  }
  if (rows.empty() || rows.size() < rows.front().size())
  {
    throw OclFileError(file, 0, "the file ends before the matrix does; copy or export it again");
  }

  MatrixFile matrix{ static_cast<unsigned int>(rows.front().size() - 1) };
  for (unsigned int i = 0; i < matrix.Dimension; ++i)
  {
    std::copy_n(rows[i].begin(), matrix.Dimension, matrix.Map.matrix[i].begin());
    matrix.Map.offset[i] = rows[i].back();
  }
  for (unsigned int i = 0; i <= matrix.Dimension; ++i)
  {
    if (std::abs(rows.back()[i] - (i == matrix.Dimension)) > 1e-5)
    {
      throw OclFileError(
        file, 0, "the last row of an affine matrix is zeros and then 1; if this one is transposed, turn it back");
    }
  }
  return matrix;
}
} // namespace itk::ocl::elx
