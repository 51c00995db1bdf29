// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/Options.h"

#include <locale>
#include <sstream>

namespace itk::ocl::reg
{
Options
Options::For(const std::string & kind, std::size_t number) const
{
  Options options = *this;
  options.m_Label = kind + std::to_string(number);
  return options;
}

Options
Options::At(std::size_t position) const
{
  Options options = *this;
  options.m_Position = position;
  return options;
}

std::string
Options::Resolve(const std::string & key) const
{
  return m_Source->Count(m_Label + key) > 0 ? m_Label + key : key;
}

std::size_t
Options::Count(const std::string & key) const
{
  return m_Source->Count(this->Resolve(key));
}

double
Options::Number(const std::string & key, double fallback, double least, double most) const
{
  if (this->Count(key) == 0)
  {
    return fallback;
  }
  const double number = m_Source->GetNumber(this->Resolve(key), m_Position);
  if (number < least || number > most)
  {
    this->Fail(key,
               ToText(number) + " is out of range; use at " +
                 (number < least ? "least " + ToText(least) : "most " + ToText(most)));
  }
  return number;
}

double
Options::Positive(const std::string & key, double fallback) const
{
  const double number = this->Number(key, fallback);
  if (this->Count(key) > 0 && number < std::numeric_limits<float>::min())
  {
    this->Fail(key, ToText(number) + " is out of range; use a number above 0");
  }
  return number;
}

int
Options::Integer(const std::string & key, int fallback, int least, int most) const
{
  return this->Count(key) == 0 ? fallback
                               : static_cast<int>(m_Source->GetInteger(this->Resolve(key), m_Position, least, most));
}

bool
Options::Flag(const std::string & key, bool fallback) const
{
  return this->Count(key) == 0 ? fallback : m_Source->GetFlag(this->Resolve(key), m_Position);
}

std::string
Options::Choice(const std::string & key, const std::optional<std::string> & fallback, const Names & choices) const
{
  return this->Count(key) == 0 && fallback ? *fallback : m_Source->GetChoice(this->Resolve(key), m_Position, choices);
}

void
Options::Fail(const std::string & key, const std::string & causeAndCure) const
{
  m_Source->Fail(this->Resolve(key), causeAndCure);
  std::terminate();
}

void
Options::Warn(const std::string & key, const std::string & text) const
{
  m_Source->Warn(this->Resolve(key), text);
}

std::string
ToText(double number)
{
  std::ostringstream text;
  text.imbue(std::locale::classic());
  text << number;
  return text.str();
}
} // namespace itk::ocl::reg
