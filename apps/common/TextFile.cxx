// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "common/TextFile.h"

#include <algorithm>
#include <filesystem>

namespace itk::ocl::apps
{
namespace
{
std::string
ToUtf8(const std::string & bytes)
{
  const bool isBigEndian = bytes.rfind("\xFE\xFF", 0) == 0;
  if (!isBigEndian && bytes.rfind("\xFF\xFE", 0) != 0)
  {
    return bytes.substr(bytes.rfind("\xEF\xBB\xBF", 0) == 0 ? 3 : 0);
  }
  std::u16string units;
  for (std::size_t i = 2; i + 1 < bytes.size(); i += 2)
  {
    const auto high = static_cast<unsigned char>(bytes[isBigEndian ? i : i + 1]);
    const auto low = static_cast<unsigned char>(bytes[isBigEndian ? i + 1 : i]);
    units.push_back(static_cast<char16_t>(high * 256 + low));
  }
  // The standard library's only conversion that is not deprecated.
  return std::filesystem::path(units).u8string();
}
} // namespace

std::vector<std::string>
SplitIntoLines(const std::string & bytes)
{
  std::vector<std::string> lines = SplitIntoUntrimmedLines(bytes);
  std::transform(lines.begin(), lines.end(), lines.begin(), Trim);
  return lines;
}

std::vector<std::string>
SplitIntoUntrimmedLines(const std::string & bytes)
{
  const std::string        text = ToUtf8(bytes);
  std::vector<std::string> lines;
  for (std::size_t start = 0; start < text.size();)
  {
    const std::size_t end = std::min(text.find_first_of("\r\n", start), text.size());
    lines.push_back(text.substr(start, end - start));
    start = end + (text.compare(end, 2, "\r\n") == 0 ? 2 : 1);
  }
  return lines;
}

std::string
Trim(std::string text)
{
  constexpr const char * blanks = " \t";
  text.erase(text.find_last_not_of(blanks) + 1);
  return text.erase(0, text.find_first_not_of(blanks));
}
} // namespace itk::ocl::apps
