// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "elastix/files/StoredTransforms.h"

#include "elastix/files/ItkTransforms.h"
#include "elastix/files/Syntax.h"
#include "elastix/files/TextFile.h"
#include "elastix/files/Words.h"

#include <algorithm>

namespace itk::ocl::elx
{
namespace
{
/** Of words that start as a number does. It runs first, so that too many are refused before they take memory. */
std::uint64_t
CountNumbers(std::string_view text)
{
  std::uint64_t count = 0;
  for (std::size_t i = 1; i < text.size(); ++i)
  {
    count += text[i - 1] <= ' ' && text[i] > '*' && text[i] <= '9';
  }
  return count;
}

Numbers
ParseNumbers(std::string_view text, const std::filesystem::path & file, std::size_t line)
{
  Numbers numbers;
  for (std::string_view word = TakeWord(text); !word.empty(); word = TakeWord(text))
  {
    const auto number = ParseNumber(word);
    if (!number)
    {
      throw OclFileError(file, line, DescribeBadNumber(word));
    }
    numbers.push_back(*number);
  }
  return numbers;
}
} // namespace

bool
StartsAsItkText(const std::filesystem::path & file)
{
  std::string start = ReadStart(file).substr(0, 256);
  // In UTF-16, every other byte of these words is zero.
  start.erase(std::remove(start.begin(), start.end(), '\0'), start.end());
  return start.find("#Insight Transform File") != std::string::npos;
}

StoredTransforms
ParseItkText(std::string_view text, const std::filesystem::path & file)
{
  RequireAtMost(OclFileLimits::ValuesInFile, "values", CountNumbers(text), file, 0);
  StoredTransforms sections;
  for (std::size_t line = 1; !text.empty(); ++line)
  {
    const std::string_view content = Trim(TakeLine(text));
    if (content.empty() || content.front() == '#')
    {
      continue;
    }
    const std::size_t      colon = content.find(':');
    const std::string_view tag = colon == std::string_view::npos ? "" : Trim(content.substr(0, colon));
    const std::string_view value = Trim(content.substr(colon + 1));
    if (tag == "Transform")
    {
      RequireAtMost(OclFileLimits::ChainDepth, "transforms", sections.size(), file, line);
      sections.push_back({ line, std::string(value), {}, {} });
      continue;
    }
    if (sections.empty() || (tag != "Parameters" && tag != "FixedParameters"))
    {
      throw OclFileError(file,
                         line,
                         R"(expected "Transform:" and then "Parameters:" and "FixedParameters:", but found )" +
                           Excerpt(content));
    }
    auto & numbers = tag == "Parameters" ? sections.back().Parameters : sections.back().FixedParameters;
    if (numbers)
    {
      throw OclFileError(file, line, "this transform has its " + std::string(tag) + " already");
    }
    numbers = ParseNumbers(value, file, line);
  }
  return sections;
}
} // namespace itk::ocl::elx
