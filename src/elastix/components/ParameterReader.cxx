// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "elastix/components/ParameterReader.h"

#include "elastix/files/Words.h"
#include "registration/OptionError.h"

#include <algorithm>
#include <cmath>

namespace itk::ocl::elx
{
namespace
{
std::optional<std::string_view>
FindDefault(const Keys & keys, const std::string & name)
{
  for (const Key & key : keys)
  {
    for (std::string_view names = key.names; !names.empty();)
    {
      if (TakeWord(names) == name)
      {
        return key.defaultValue;
      }
    }
  }
  return {};
}
} // namespace

ParameterReader
ParameterReader::For(const std::string & kind, std::size_t number, const Component * component) const
{
  ParameterReader reader = *this;
  reader.m_Label = kind + std::to_string(number < m_Map->Count(kind) ? number : 0);
  reader.m_Component = component;
  return reader;
}

ParameterReader
ParameterReader::At(std::size_t position) const
{
  ParameterReader reader = *this;
  reader.m_Position = position;
  return reader;
}

std::string
ParameterReader::WithLabel(const std::string & key) const
{
  return m_Map->Count(m_Label + key) > 0 ? m_Label + key : key;
}

std::size_t
ParameterReader::Count(const std::string & key) const
{
  return m_Map->Count(this->WithLabel(key));
}

std::optional<ParameterReader>
ParameterReader::AtEntryOf(const std::string & key, std::size_t position) const
{
  ParameterReader reader = this->At(position);
  if (position >= reader.Count(key))
  {
    reader.m_Label.clear();
  }
  return position < reader.Count(key) ? std::optional(reader) : std::nullopt;
}

std::string
ParameterReader::FirstOf(const Names & keys) const
{
  return *std::find_if(keys.begin(), keys.end() - 1, [this](const std::string & key) { return this->Has(key); });
}

template <typename TGetter>
auto
ParameterReader::Get(const std::string & key, const TGetter & getter) const
{
  if (!this->Has(key))
  {
    auto listed = m_Component ? FindDefault(m_Component->keys, key) : std::nullopt;
    for (const KeySection & section : GetKeySections())
    {
      listed = listed ? listed : FindDefault(section.keys, key);
    }
    if (listed && !listed->empty())
    {
      OclParameterMap defaults;
      defaults.Set(key, { std::string(*listed) });
      return getter(defaults, key);
    }
  }
  const std::string name = this->WithLabel(key);
  if (m_Used)
  {
    std::size_t & count = (*m_Used)[name];
    count = std::max(count, m_Position < m_Map->Count(name) ? m_Position + 1 : 1);
  }
  return getter(*m_Map, name);
}

double
ParameterReader::Number(const std::string & key, double least, double most) const
{
  const double number = this->Get(key, [&](auto && map, auto && name) { return map.GetNumber(name, {}, m_Position); });
  if (number < least || number > most)
  {
    this->Fail(key,
               reg::ToText(number) + " is out of range; use at " +
                 (number < least ? "least " + reg::ToText(least) : "most " + reg::ToText(most)));
  }
  return number;
}

double
ParameterReader::Positive(const std::string & key) const
{
  const double number = this->Number(key);
  if (number < std::numeric_limits<float>::min())
  {
    this->Fail(key, reg::ToText(number) + " is out of range; use a number above 0");
  }
  return number;
}

int
ParameterReader::Integer(const std::string & key, int least, int most) const
{
  return this->Get(key, [&](auto && map, auto && name) {
    const double number = map.GetNumber(name, {}, m_Position);
    if (number == std::trunc(number) || number < least || number > most)
    {
      return static_cast<int>(map.GetInteger(name, least, most, {}, m_Position));
    }
    this->Warn(key,
               reg::ToText(number) + " is not a whole number, and is read as " + reg::ToText(std::trunc(number)) +
                 ", as in elastix 5.0.1");
    return static_cast<int>(number);
  });
}

bool
ParameterReader::Flag(const std::string & key) const
{
  return this->Get(key, [&](auto && map, auto && name) { return map.GetBool(name, {}, m_Position); });
}

std::string
ParameterReader::Text(const std::string & key) const
{
  return this->Get(key, [&](auto && map, auto && name) { return map.GetString(name, {}, m_Position); });
}

std::string
ParameterReader::Choice(const std::string & key, const Names & choices) const
{
  return this->Get(key, [&](auto && map, auto && name) { return map.GetChoice(name, choices, {}, m_Position); });
}

void
ParameterReader::Fail(const std::string & key, const std::string & causeAndCure) const
{
  throw m_Map->MakeError(this->WithLabel(key), causeAndCure);
}

void
ParameterReader::Warn(const std::string & key, const std::string & text) const
{
  const std::string line = m_Map->MakeError(this->WithLabel(key), text).what();
  if (std::find(m_Warnings->begin(), m_Warnings->end(), line) == m_Warnings->end())
  {
    m_Warnings->push_back(line);
  }
}

std::size_t
FindComponent(const ParameterReader & keys, const std::string & kind, const std::vector<Component> & components)
{
  const char * const otherSide = StartsWith(kind, "Fixed") ? "Moving" : StartsWith(kind, "Moving") ? "Fixed" : nullptr;
  std::map<std::string, std::size_t> rows;
  ParameterReader::Names             choices;
  for (std::size_t row = 0; row < components.size(); ++row)
  {
    for (const std::string & name : SplitNames(components[row].names))
    {
      if (!otherSide || name.find(otherSide) == std::string::npos)
      {
        rows[choices.emplace_back(name)] = row;
      }
    }
  }
  return rows.at(keys.Choice(kind, choices));
}
} // namespace itk::ocl::elx
