// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef apps_itkocl_NumberTable_h
#define apps_itkocl_NumberTable_h

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

namespace itk::ocl::apps
{
/** A command's results, for people or for programs to read. */
struct NumberTable
{
  /** NaN stands for a number that does not exist. */
  using Cell = std::variant<std::int64_t, double>;

  /** In aligned columns with six digits, or as CSV with all. */
  std::string
  Format(bool asCsv) const;

  /** To standard output. Throws if that cannot be written. */
  void
  Print(bool asCsv) const;

  std::vector<std::string>       Columns;
  std::vector<std::vector<Cell>> Rows{};

  /** A line for people, below the table. */
  std::string Summary{};
};
} // namespace itk::ocl::apps

#endif
