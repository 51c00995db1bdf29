// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef src_io_Table_h
#define src_io_Table_h

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace itk::ocl::io
{
struct Row
{
  std::size_t Line{};
  /** Trimmed, without their quotation marks, and without the empty ones at the end. */
  std::vector<std::string> Cells;
  /** Whether a cell starts with a quotation mark and does not end with one. */
  bool HasOpenQuote{};
};

struct Table
{
  /** What stands above the header. */
  std::vector<Row> Preamble;
  /** No cells if there is no header. */
  Row              Header;
  std::vector<Row> Rows;
  /** The lines that were taken for comments, though they may be rows whose first cell starts with #. */
  std::vector<Row> DoubtfulComments;
  char             Separator{};
};

/** ReadTable() refuses anything larger. */
struct TableLimits
{
  static constexpr std::size_t Bytes = std::size_t{ 1 } << 26;
  static constexpr std::size_t RowBytes = std::size_t{ 1 } << 16;
  /** With the empty ones, of which a spreadsheet may save a million. */
  static constexpr std::size_t Lines = std::size_t{ 1 } << 21;
  static constexpr std::size_t Rows = 100'000;
  static constexpr std::size_t Cells = std::size_t{ 1 } << 22;
  /** The header must be within so many bytes and rows of the start, or it is taken for a row. */
  static constexpr std::size_t TopBytes = std::size_t{ 1 } << 20;
  static constexpr std::size_t TopRows = 10'000;
};

using CellTest = std::function<bool(const std::string &)>;
using RowTest = std::function<bool(const Row &)>;

/** Reads a table as a spreadsheet or a person saves it: with tabs, commas, semicolons or blanks between the cells.
 *
 * The header is the first row that isHeader() accepts. Without one, a cell that isKnownValue() accepts tells the
 * separator. Empty rows are dropped, and so are lines that start with #, unless it starts a cell such as #1
 * or one that isKnownValue() accepts.
 */
Table
ReadTable(const std::filesystem::path & file, const RowTest & isHeader, const CellTest & isKnownValue);

/** The same for the result of NormalizeText(). `file` is the name to give in errors. */
Table
ParseTable(const std::string &           text,
           const std::filesystem::path & file,
           const RowTest &               isHeader,
           const CellTest &              isKnownValue);
} // namespace itk::ocl::io

#endif
