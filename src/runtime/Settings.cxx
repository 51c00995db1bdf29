// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "runtime/Settings.h"

#include "runtime/Errors.h"

#include "itksys/SystemTools.hxx"

#include <cmath>
#include <sstream>

namespace itk::ocl
{
namespace
{
[[noreturn]] void
Reject(const char * variable, const char * text, const char * expected)
{
  ThrowError(std::string(variable) + " is \"" + text + "\", which is not understood. Set it to " + expected + '.');
}

std::string
WordOf(const char * text)
{
  return text ? Normalize(text) : std::string();
}

std::string
ParseText(const char *, const char * text)
{
  return text ? text : "";
}

OclFallback
ParseFallback(const char * variable, const char * text)
{
  const std::string word = WordOf(text);
  if (word.empty() || word == "warn")
  {
    return OclFallback::Warn;
  }
  if (word == "forbid")
  {
    return OclFallback::Forbid;
  }
  Reject(variable, text, "warn or forbid");
}

std::uint64_t
ParseBytes(const char * variable, const char * text)
{
  const std::string word = WordOf(text);
  if (word.empty())
  {
    return 0;
  }
  const std::size_t  numberEnd = std::min(word.find_first_not_of("0123456789."), word.size());
  std::istringstream number(word.substr(0, numberEnd));
  number.imbue(std::locale::classic());
  double     amount = 0;
  const bool isNumber = (number >> amount) && number.eof();

  const std::string unit = Normalize(word.substr(numberEnd));
  int               power = 0;
  for (const std::string prefix : { "", "k", "m", "g", "t" })
  {
    const double bytes = std::ldexp(amount, 10 * power++);
    if (isNumber && (unit == prefix || unit == prefix + "b" || unit == prefix + "ib") && bytes < 0x1p63)
    {
      return static_cast<std::uint64_t>(std::ceil(bytes));
    }
  }
  Reject(variable, text, "a size such as 512M or 4G");
}

std::string
ParseCacheDirectory(const char *, const char * text)
{
  if (text)
  {
    return text;
  }
  static constexpr std::pair<const char *, const char *> userFolders[] = { { "XDG_CACHE_HOME", "/OclImaging" },
                                                                           { "LOCALAPPDATA", "/OclImaging" },
                                                                           { "HOME", "/.cache/OclImaging" } };
  for (const auto & [variable, folder] : userFolders)
  {
    if (const char * base = std::getenv(variable); base && *base != '\0')
    {
      return std::string(base) + folder;
    }
  }
  return {};
}
} // namespace

bool
ParseSwitch(const char * variable, const char * text)
{
  const std::string word = WordOf(text);
  if (word == "1" || word == "on" || word == "true" || word == "yes")
  {
    return true;
  }
  if (word.empty() || word == "0" || word == "off" || word == "false" || word == "no")
  {
    return false;
  }
  Reject(variable, text, "1 or 0");
}

std::string
Normalize(const std::string & text)
{
  constexpr const char * blanks = " \t\r\n";
  const std::size_t      first = text.find_first_not_of(blanks);
  return first == std::string::npos
           ? ""
           : itksys::SystemTools::LowerCase(text.substr(first, text.find_last_not_of(blanks) + 1 - first));
}

Settings &
Settings::Instance()
{
  static auto * const instance = new Settings{ { "ITK_OCL_DEVICE", ParseText },
                                               { "ITK_OCL_FALLBACK", ParseFallback },
                                               { "ITK_OCL_MEMORY_LIMIT", ParseBytes },
                                               { "ITK_OCL_LOG", ParseSwitch },
                                               { "ITK_OCL_CACHE_DIR", ParseCacheDirectory },
                                               { "ITK_OCL_SEPARATE_MEMORY", ParseSwitch } };
  return *instance;
}
} // namespace itk::ocl
