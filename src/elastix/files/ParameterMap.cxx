// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "itkOclParameterMap.h"

#include "elastix/files/Words.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace itk
{
using namespace ocl::elx;

namespace
{
std::size_t
EditDistance(std::string_view a, std::string_view b)
{
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a)
  {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j < row.size(); ++j)
    {
      diagonal = std::exchange(row[j], std::min({ row[j] + 1, row[j - 1] + 1, diagonal + (letter != b[j - 1]) }));
    }
  }
  return row.back();
}
} // namespace

OclParameterMap::OclParameterMap(const PlainMap & entries)
{
  for (const auto & [key, values] : entries)
  {
    Set(key, values);
  }
}

auto
OclParameterMap::ToPlainMap() const -> PlainMap
{
  PlainMap plain;
  for (const Entry & entry : m_Entries)
  {
    plain.emplace(entry.Key, entry.Values);
  }
  return plain;
}

auto
OclParameterMap::Find(std::string_view key) const -> const Entry *
{
  const auto found = std::find_if(m_Entries.begin(), m_Entries.end(), [&](const Entry & e) { return e.Key == key; });
  return found == m_Entries.end() ? nullptr : &*found;
}

auto
OclParameterMap::Require(std::string_view key) const -> const Entry &
{
  if (const Entry * entry = Find(key))
  {
    return *entry;
  }
  std::string cause = "the key " + std::string(key) + " is missing";
  for (const Entry & entry : m_Entries)
  {
    if (entry.Key.size() <= key.size() + 2 && EditDistance(ToLower(entry.Key), ToLower(key)) <= key.size() / 8)
    {
      cause += "; line " + std::to_string(entry.Line) + " has " + entry.Key;
    }
  }
  throw OclFileError(m_File, 0, cause);
}

std::size_t
OclParameterMap::Count(std::string_view key) const
{
  const Entry * const entry = Find(key);
  return entry ? entry->Values.size() : 0;
}

std::string
OclParameterMap::GetString(std::string_view                   key,
                           const std::optional<std::string> & fallback,
                           std::size_t                        position) const
{
  if (fallback && !Has(key))
  {
    return *fallback;
  }
  const Strings & values = Require(key).Values;
  if (values.empty())
  {
    throw MakeError(key, "the value is missing");
  }
  return std::string(Trim(values[position < values.size() ? position : 0]));
}

std::string
OclParameterMap::GetChoice(std::string_view                   key,
                           const Strings &                    choices,
                           const std::optional<std::string> & fallback,
                           std::size_t                        position) const
{
  std::string value = GetString(key, fallback, position);
  if (std::find(choices.begin(), choices.end(), value) != choices.end())
  {
    return value;
  }
  std::string cause = Excerpt(value) + " is not supported; use one of";
  for (const std::string & choice : choices)
  {
    cause += (&choice == choices.data() ? " " : ", ") + choice;
  }
  const auto nearest = FindNearestName(value, choices);
  throw MakeError(key, nearest ? cause + " (the nearest is " + *nearest + ")" : cause);
}

bool
OclParameterMap::GetBool(std::string_view key, std::optional<bool> fallback, std::size_t position) const
{
  if (fallback && !Has(key))
  {
    return *fallback;
  }
  const std::string value = GetString(key, {}, position);
  if (ToLower(value) != "true" && ToLower(value) != "false")
  {
    throw MakeError(key, Excerpt(value) + R"( is neither "true" nor "false")");
  }
  return ToLower(value) == "true";
}

double
OclParameterMap::GetNumber(std::string_view key, std::optional<double> fallback, std::size_t position) const
{
  if (fallback && !Has(key))
  {
    return *fallback;
  }
  const std::string value = GetString(key, {}, position);
  if (const auto number = ParseNumber(value))
  {
    return *number;
  }
  throw MakeError(key, DescribeBadNumber(value));
}

std::int64_t
OclParameterMap::GetInteger(std::string_view            key,
                            std::int64_t                least,
                            std::int64_t                most,
                            std::optional<std::int64_t> fallback,
                            std::size_t                 position) const
{
  if (fallback && !Has(key))
  {
    return *fallback;
  }
  constexpr std::int64_t exact = (std::int64_t{ 1 } << 53) - 1;
  least = std::max(least, -exact);
  most = std::min(most, exact);
  const double number = GetNumber(key, {}, position);
  if (number != std::trunc(number) || number < static_cast<double>(least) || number > static_cast<double>(most))
  {
    throw MakeError(key,
                    Excerpt(GetString(key, {}, position)) + " is not a whole number from " + std::to_string(least) +
                      " to " + std::to_string(most));
  }
  return static_cast<std::int64_t>(number);
}

std::vector<double>
OclParameterMap::GetNumbers(std::string_view key, std::optional<std::size_t> count) const
{
  const Strings &     values = Require(key).Values;
  std::vector<double> numbers;
  numbers.reserve(values.size());
  for (const std::string & value : values)
  {
    const auto number = ParseNumber(Trim(value));
    if (!number)
    {
      throw MakeError(key, "value " + std::to_string(numbers.size() + 1) + ": " + DescribeBadNumber(value));
    }
    numbers.push_back(*number);
  }
  if (count && values.size() != *count)
  {
    throw MakeError(key, "expected " + std::to_string(*count) + " values, but found " + std::to_string(values.size()));
  }
  return numbers;
}

void
OclParameterMap::RequireValidKey(const Entry & entry) const
{
  constexpr std::string_view allowed = "abcdefghijklmnopqrstuvwxyz0123456789_";
  if (entry.Key.empty() || ToLower(entry.Key).find_first_not_of(allowed) != std::string::npos)
  {
    throw OclFileError(m_File, entry.Line, Excerpt(entry.Key) + " is not a key; use only ASCII letters, digits and _");
  }
}

void
OclParameterMap::Set(const std::string & key, Strings values)
{
  Entry entry{ key, std::move(values) };
  RequireValidKey(entry);
  const Entry * const existing = Find(key);
  (existing ? m_Entries[existing - m_Entries.data()] : m_Entries.emplace_back()) = std::move(entry);
}

void
OclParameterMap::SetNumbers(const std::string & key, const std::vector<double> & values)
{
  Strings words;
  words.reserve(values.size());
  for (const double value : values)
  {
    words.push_back(FormatNumber(value));
    if (!std::isfinite(value))
    {
      throw OclFileError(m_File, 0, key + ": " + DescribeBadNumber(words.back()));
    }
  }
  Set(key, std::move(words));
}

void
OclParameterMap::Erase(std::string_view key)
{
  if (const Entry * entry = Find(key))
  {
    m_Entries.erase(m_Entries.begin() + (entry - m_Entries.data()));
  }
}

OclFileError
OclParameterMap::MakeError(std::string_view key, const std::string & cause) const
{
  const Entry * const entry = Find(key);
  return { m_File, entry ? entry->Line : 0, std::string(key) + ": " + cause };
}

auto
OclParameterMap::DescribeUnknownKeys(const Strings & known) const -> Strings
{
  Strings lines;
  for (const Entry & entry : m_Entries)
  {
    if (std::find(known.begin(), known.end(), entry.Key) == known.end())
    {
      // So many are no slips of the pen, and each search is slow.
      const auto        nearest = lines.size() < 100 ? FindNearestName(entry.Key, known) : std::nullopt;
      const std::string cause = "the unknown key " + Excerpt(entry.Key) + " is ignored";
      lines.emplace_back(
        OclFileError(m_File, entry.Line, nearest ? cause + "; the nearest is " + *nearest : cause).what());
    }
  }
  return lines;
}

std::optional<std::string>
OclParameterMap::FindNearestName(std::string_view name, const Strings & names)
{
  std::optional<std::string> nearest;
  std::size_t                limit = name.size() / 3 + 2;
  for (const std::string & candidate : names)
  {
    // The lengths alone rule out a very long name, for which the distance would be slow to compute.
    const std::size_t distance =
      name.size() >= candidate.size() + limit ? limit : EditDistance(ToLower(name), ToLower(candidate));
    if (distance < limit)
    {
      limit = distance;
      nearest = candidate;
    }
  }
  return nearest;
}
} // namespace itk
