// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "io/formats/tiff/Fields.h"

#include "io/Messages.h"
#include "io/Warnings.h"

#include "itksys/SystemTools.hxx"

#include <cmath>
#include <sstream>

namespace itk::ocl::io
{
namespace
{
using UnitTable = std::map<std::string, std::optional<double>>;

void
WarnOfValue(const std::string & key, const std::string & value, const char * expected)
{
  Warn("in its description, " + key + " is " + Quote(value.substr(0, 40)) + ", which is not " + expected +
       " and is ignored; mend it");
}

/** In lower-case ASCII, and with short prefixes. */
std::string
Respell(const std::string & unit)
{
  // The micro sign, the Greek letter and the two signs for angstrom: as Java escapes them, in UTF-8 and in Latin-1.
  static const std::initializer_list<std::pair<const char *, const char *>> spellings{
    { "\\u00b5", "u" }, { "\\u03bc", "u" }, { "\xC2\xB5", "u" }, { "\xCE\xBC", "u" },     { "\xB5", "u" },
    { "\\u00c5", "a" }, { "\\u212b", "a" }, { "\xC3\x85", "a" }, { "\xE2\x84\xAB", "a" }, { "\xC5", "a" },
    { "micron", "um" }, { "micro", "u" },   { "milli", "m" },    { "centi", "c" },        { "nano", "n" },
    { "meter", "m" },   { "metre", "m" },   { "second", "sec" }
  };
  std::string text = itksys::SystemTools::LowerCase(unit);
  for (const auto & [from, to] : spellings)
  {
    itksys::SystemTools::ReplaceString(text, from, to);
  }
  return text;
}

std::optional<double>
LookUpUnit(const std::string & unit, const UnitTable & table, const char * what)
{
  std::string name = Respell(unit);
  if (table.count(name) == 0 && name.size() > 2 && name.back() == 's')
  {
    name.pop_back();
  }
  if (const auto entry = table.find(name); entry != table.end())
  {
    return entry->second;
  }
  Warn("its unit " + Quote(unit.substr(0, 40)) + " is not known, so its " + what +
       "; change the unit if that is wrong");
  return std::nullopt;
}
} // namespace

std::string
Fields::GetText(const std::string & key, const std::string & fallback) const
{
  return count(key) > 0 ? at(key) : fallback;
}

std::optional<double>
Fields::GetNumber(const std::string & key) const
{
  if (count(key) == 0)
  {
    return std::nullopt;
  }
  std::istringstream text(at(key));
  double             number = 0;
  if (text >> number && (text.eof() || (text >> std::ws).eof()))
  {
    return number;
  }
  WarnOfValue(key, at(key), "a number");
  return std::nullopt;
}

std::optional<double>
Fields::GetStep(const std::string & key) const
{
  const double step = std::abs(GetNumber(key).value_or(0));
  return step > 0 ? std::optional(step) : std::nullopt;
}

std::optional<std::size_t>
Fields::GetCount(const std::string & key) const
{
  const std::optional<double> number = GetNumber(key);
  if (number && (*number < 0 || *number > 0x1p53 || *number != std::floor(*number)))
  {
    WarnOfValue(key, at(key), "a count");
    return std::nullopt;
  }
  return number ? std::optional(static_cast<std::size_t>(*number)) : std::nullopt;
}

std::optional<double>
MillimetresIn(const std::string & unit)
{
  static const UnitTable table{ { "", {} },        { "pixel", {} }, { "px", {} },
                                { "voxel", {} },   { "a.u.", {} },  { "reference frame", {} },
                                { "pm", 1e-9 },    { "a", 1e-7 },   { "angstrom", 1e-7 },
                                { "nm", 1e-6 },    { "um", 1e-3 },  { "mm", 1 },
                                { "cm", 10 },      { "dm", 100 },   { "m", 1e3 },
                                { "km", 1e6 },     { "in", 25.4 },  { "inch", 25.4 },
                                { "inches", 25.4 } };
  return LookUpUnit(unit, table, "spacing is not converted to mm");
}

std::optional<double>
SecondsIn(const std::string & unit)
{
  static const UnitTable table{ { "", {} },       { "frame", {} }, { "ns", 1e-9 },   { "nsec", 1e-9 }, { "us", 1e-6 },
                                { "usec", 1e-6 }, { "ms", 1e-3 },  { "msec", 1e-3 }, { "s", 1 },       { "sec", 1 },
                                { "m", 60 },      { "min", 60 },   { "minute", 60 }, { "h", 3600 },    { "hr", 3600 },
                                { "hour", 3600 }, { "d", 86400 },  { "day", 86400 } };
  return LookUpUnit(unit, table, "time step is not converted to seconds");
}
} // namespace itk::ocl::io
