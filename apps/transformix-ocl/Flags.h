// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef apps_transformix_Flags_h
#define apps_transformix_Flags_h

#include <map>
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
  struct Definition
  {
    std::string              Name;
    std::string              ValueName;
    std::string              Help; ///< Empty for a flag that the help does not list.
    std::vector<std::string> Choices{};
  };

  using Definitions = std::vector<Definition>;

  /** Throws CommandLineError for an unknown or repeated flag, and for a value that is missing or not a choice. */
  Flags(const Definitions & definitions, const std::vector<std::string> & arguments);

  static std::string
  FormatHelp(const Definitions & definitions);

  bool
  Has(const std::string & name) const
  {
    return m_Values.count(name) != 0;
  }

  /** Empty if the flag was not given. */
  std::string
  Get(const std::string & name) const
  {
    return Has(name) ? m_Values.at(name) : "";
  }

private:
  std::map<std::string, std::string> m_Values;
};
} // namespace itk::ocl::apps

#endif
