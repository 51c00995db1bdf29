// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef apps_cli_Flags_h
#define apps_cli_Flags_h

#include <cstdint>
#include <map>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

namespace itk::ocl::apps
{
class CommandLineError : public std::runtime_error
{
public:
  using std::runtime_error::runtime_error;
};

/** A command line in elastix's style, which CLI11 cannot read: pairs of a long name with one dash, and a value. */
class Flags
{
public:
  enum class Repeat : std::uint8_t
  {
    Never,
    Freely,
    Numbered ///< As -f0, -f1 and so on.
  };

  struct Definition
  {
    std::string              Name;
    std::string              ValueName;
    std::string              Help;
    std::vector<std::string> Choices{};
    Repeat                   Repeats{};
    std::string              Alias{}; ///< Another name, which the help does not list.
  };

  using Definitions = std::vector<Definition>;

  /** Throws CommandLineError for an unknown or repeated flag, and for a value that is missing or not a choice. */
  Flags(const Definitions & definitions, const std::vector<std::string> & arguments);

  /** No flags yet, for a program that has other words for them. */
  explicit Flags(std::map<std::string, std::string> spellings)
    : m_Spellings(std::make_shared<const std::map<std::string, std::string>>(std::move(spellings)))
  {}

  /** The flag as this program's user knows it. */
  std::string
  Spell(const std::string & name) const
  {
    return m_Spellings && m_Spellings->count(name) != 0 ? m_Spellings->at(name) : name;
  }

  static std::string
  FormatHelp(const Definitions & definitions);

  bool
  Has(const std::string & name) const
  {
    return m_Values.count(name) != 0;
  }

  /** Of the different flags that were given. */
  std::size_t
  Count() const
  {
    return m_Values.size();
  }

  /** Throws CommandLineError if the flag was not given. */
  void
  Require(const std::string & name) const;

  /** Throws CommandLineError if a numbered flag skips a number. */
  void
  RequireNoGaps() const;

  /** Adds a value, or replaces one. The number is 0 unless the flag repeats. */
  void
  Set(const std::string & name, std::size_t number, const std::string & value)
  {
    m_Values[name][number] = value;
  }

  /** Throws CommandLineError unless the value is a whole number above 0. */
  unsigned int
  GetCount(const std::string & name) const;

  /** Empty if the flag was not given. */
  std::string
  Get(const std::string & name) const
  {
    return Has(name) ? m_Values.at(name).begin()->second : "";
  }

  /** In the order of their numbers, or else in that of the command line. */
  std::vector<std::string>
  GetAll(const std::string & name) const;

private:
  std::map<std::string, std::map<std::size_t, std::string>> m_Values;
  std::shared_ptr<const std::map<std::string, std::string>> m_Spellings;
};
} // namespace itk::ocl::apps

#endif
