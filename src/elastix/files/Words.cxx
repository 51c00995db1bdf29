// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "elastix/files/Words.h"

#include <double-conversion.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace itk::ocl::elx
{
using double_conversion::StringToDoubleConverter;

bool
StartsWith(std::string_view text, std::string_view prefix)
{
  return text.substr(0, prefix.size()) == prefix;
}

std::string_view
Trim(std::string_view text)
{
  text.remove_prefix(std::min(text.find_first_not_of(Blanks), text.size()));
  return text.substr(0, text.find_last_not_of(Blanks) + 1);
}

std::string
ToLower(std::string_view text)
{
  std::string lower(text);
  for (char & letter : lower)
  {
    letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
  }
  return lower;
}

std::string_view
TakeLine(std::string_view & text)
{
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  return line;
}

std::string_view
TakeWord(std::string_view & text)
{
  text = Trim(text);
  const std::string_view word = text.substr(0, text.find_first_of(Blanks));
  text.remove_prefix(word.size());
  return word;
}

std::string
Excerpt(std::string_view text)
{
  std::size_t length = std::min<std::size_t>(text.size(), 60);
  // Never in the middle of a UTF-8 character.
  while (length > 0 && length < text.size() && (text[length] & 0xC0) == 0x80)
  {
    --length;
  }
  return '"' + std::string(text.substr(0, length)) + (length < text.size() ? "...\"" : "\"");
}

std::optional<double>
ParseNumber(std::string_view word)
{
  // Apple's standard library has no std::from_chars for double.
  const StringToDoubleConverter converter(StringToDoubleConverter::NO_FLAGS, NAN, NAN, nullptr, nullptr);
  int                           used = 0;
  const double                  number = converter.StringToDouble(word.data(), static_cast<int>(word.size()), &used);
  const bool                    underflows = number == 0 && word.find_first_of("123456789") < word.find_first_of("eE");
  if (static_cast<std::size_t>(used) != word.size() || !std::isfinite(number) || underflows)
  {
    return std::nullopt;
  }
  return number;
}

std::string
DescribeBadNumber(std::string_view word)
{
  const bool isAscii = std::none_of(word.begin(), word.end(), [](char letter) { return letter & 0x80; });
  const bool hasComma = word.find(',') != std::string_view::npos;
  return Excerpt(word) + " is not a finite number" +
         (hasComma  ? "; use a point for decimals and a space between values"
          : isAscii ? ""
                    : "; it holds a character that is not ASCII");
}

std::string
FormatNumber(double number)
{
  // Not fmt, which spells some numbers differently: a batch compares this text with that in its finished.txt.
  std::array<char, 32> text;
  char * const         first = text.data();
  char * const         last = first + text.size();
  // Longer whole numbers would overflow a TOML integer.
  if (std::abs(number) >= 1e18)
  {
    return { first, std::to_chars(first, last, number, std::chars_format::scientific).ptr };
  }
  if (number == std::trunc(number))
  {
    return std::to_string(static_cast<long long>(number));
  }
  return { first, std::to_chars(first, last, number).ptr };
}
} // namespace itk::ocl::elx
