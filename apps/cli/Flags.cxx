// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "cli/Flags.h"

#include "io/Messages.h"

#include "itkOclParameterMap.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

namespace itk::ocl::apps
{
using namespace io;

Flags::Flags(const Definitions & definitions, const std::vector<std::string> & arguments)
{
  std::vector<std::string> names;
  for (const Definition & definition : definitions)
  {
    names.push_back(definition.Name);
    if (!definition.Alias.empty())
    {
      names.push_back(definition.Alias);
    }
  }
  const auto has = [](const auto & words, const std::string & word) {
    return std::find(words.begin(), words.end(), word) != words.end();
  };

  for (std::size_t i = 0; i < arguments.size(); i += 2)
  {
    const std::string & given = arguments[i];
    const std::size_t   length = given.find_last_not_of("0123456789") + 1;
    const bool          isNumbered = std::any_of(definitions.begin(), definitions.end(), [&](const Definition & one) {
      return one.Repeats == Repeat::Numbered && one.Name == given.substr(0, length) && given.size() <= length + 4;
    });
    const std::string   name = isNumbered ? given.substr(0, length) : given;
    if (!has(names, name))
    {
      const auto nearest = OclParameterMap::FindNearestName(name, names);
      throw CommandLineError(Quote(name) + " is not a flag" + (nearest ? "; the nearest is " + *nearest : ""));
    }
    const Definition & definition = *std::find_if(definitions.begin(), definitions.end(), [&](const Definition & one) {
      return one.Name == name || one.Alias == name;
    });
    const std::string  value = i + 1 < arguments.size() ? arguments[i + 1] : "";
    if (!definition.Choices.empty() && !has(definition.Choices, value))
    {
      throw CommandLineError(name + " must be followed by " + Join(definition.Choices, " or "));
    }
    if (value.empty() || has(names, value))
    {
      throw CommandLineError(name + " must be followed by " + definition.ValueName);
    }
    auto &            values = m_Values[definition.Name];
    const std::size_t number =
      definition.Repeats == Repeat::Freely ? values.size() : std::stoul('0' + given.substr(name.size()));
    if (values.emplace(number, value).first->second != value)
    {
      throw CommandLineError(
        given + " is given twice" +
        (definition.Alias.empty() ? "" : "; " + definition.Alias + " is another name for " + definition.Name));
    }
  }
  RequireNoGaps();
}

void
Flags::RequireNoGaps() const
{
  for (const auto & [name, values] : m_Values)
  {
    if (const std::size_t last = values.rbegin()->first; last >= values.size())
    {
      throw CommandLineError(Spell(name) + std::to_string(last) + " is given, but not all numbers from 0 up to it");
    }
  }
}

void
Flags::Require(const std::string & name) const
{
  if (!Has(name))
  {
    throw CommandLineError(Spell(name) + " is required");
  }
}

unsigned int
Flags::GetCount(const std::string & name) const
{
  const std::string  text = Get(name);
  unsigned int       count = 0;
  const char * const end = text.data() + text.size();
  if (std::from_chars(text.data(), end, count).ptr != end || count == 0)
  {
    throw CommandLineError(name + " must be followed by a whole number above 0");
  }
  return count;
}

std::vector<std::string>
Flags::GetAll(const std::string & name) const
{
  std::vector<std::string> values;
  for (std::size_t number = 0; Has(name) && number < m_Values.at(name).size(); ++number)
  {
    values.push_back(m_Values.at(name).at(number));
  }
  return values;
}

std::string
Flags::FormatHelp(const Definitions & definitions)
{
  std::string text;
  for (const Definition & definition : definitions)
  {
    text += fmt::format("  {:17} {}\n", definition.Name + ' ' + definition.ValueName, definition.Help);
  }
  return text;
}
} // namespace itk::ocl::apps
