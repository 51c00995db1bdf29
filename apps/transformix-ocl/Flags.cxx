// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "Flags.h"

#include "common/Messages.h"

#include "itkOclParameterMap.h"

#include <algorithm>

namespace itk::ocl::apps
{
Flags::Flags(const Definitions & definitions, const std::vector<std::string> & arguments)
{
  std::vector<std::string> names;
  for (const Definition & definition : definitions)
  {
    names.push_back(definition.Name);
  }
  const auto has = [](const auto & words, const std::string & word) {
    return std::find(words.begin(), words.end(), word) != words.end();
  };

  for (std::size_t i = 0; i < arguments.size(); i += 2)
  {
    const std::string & name = arguments[i];
    if (!has(names, name))
    {
      const auto nearest = OclParameterMap::FindNearestName(name, names);
      throw CommandLineError(Quote(name) + " is not a flag" + (nearest ? "; the nearest is " + *nearest : ""));
    }
    const Definition & definition = definitions[std::find(names.begin(), names.end(), name) - names.begin()];
    const std::string  value = i + 1 < arguments.size() ? arguments[i + 1] : "";
    if (!definition.Choices.empty() && !has(definition.Choices, value))
    {
      throw CommandLineError(name + " must be followed by " + Join(definition.Choices, " or "));
    }
    if (value.empty() || has(names, value))
    {
      throw CommandLineError(name + " must be followed by " + definition.ValueName);
    }
    if (m_Values.emplace(name, value).first->second != value)
    {
      throw CommandLineError(name + " is given twice");
    }
  }
}

std::string
Flags::FormatHelp(const Definitions & definitions)
{
  constexpr std::size_t column = 20;
  std::string           text;
  for (const Definition & definition : definitions)
  {
    if (!definition.Help.empty())
    {
      std::string usage = "  " + definition.Name + ' ' + definition.ValueName + ' ';
      usage.resize(std::max(usage.size(), column), ' ');
      text += usage + definition.Help + '\n';
    }
  }
  return text;
}
} // namespace itk::ocl::apps
