// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_Options_h
#define OclImaging_registration_Options_h

#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <vector>

namespace itk::ocl::reg
{
using Names = std::vector<std::string>;

/** Components by their names in elastix. */
template <typename TEntry>
using Table = std::vector<std::pair<std::string, TEntry>>;

/** Lists of values by key. A position past the end of a list gives its first value. */
class ParameterSource
{
public:
  virtual ~ParameterSource() = default;

  virtual std::size_t
  Count(const std::string & key) const = 0;
  virtual double
  GetNumber(const std::string & key, std::size_t position) const = 0;
  virtual std::int64_t
  GetInteger(const std::string & key, std::size_t position, std::int64_t least, std::int64_t most) const = 0;
  virtual bool
  GetFlag(const std::string & key, std::size_t position) const = 0;
  virtual std::string
  GetChoice(const std::string & key, std::size_t position, const Names & choices) const = 0;

  [[noreturn]] virtual void
  Fail(const std::string & key, const std::string & causeAndCure) const = 0;
  virtual void
  Warn(const std::string & key, const std::string & text) const = 0;
};

/** The parameters as one component sees them at one position, which is usually the level. */
class Options
{
public:
  static constexpr double Unbounded = std::numeric_limits<float>::max();

  explicit Options(const ParameterSource & source)
    : m_Source(&source)
  {}

  /** A key that starts with the component's label, such as Metric1, then overrides the plain key. */
  Options
  For(const std::string & kind, std::size_t number) const;
  Options
  At(std::size_t position) const;

  std::size_t
  GetPosition() const
  {
    return m_Position;
  }

  std::size_t
  Count(const std::string & key) const;
  double
  Number(const std::string & key, double fallback, double least = -Unbounded, double most = Unbounded) const;
  double
  Positive(const std::string & key, double fallback) const;
  int
  Integer(const std::string & key, int fallback, int least, int most = 1 << 30) const;
  bool
  Flag(const std::string & key, bool fallback) const;
  /** Without a fallback, the key is required. */
  std::string
  Choice(const std::string & key, const std::optional<std::string> & fallback, const Names & choices) const;

  template <typename TEntry>
  const TEntry &
  Pick(const std::string & key, const std::optional<std::string> & fallback, const Table<TEntry> & table) const
  {
    Names names;
    for (const auto & entry : table)
    {
      names.push_back(entry.first);
    }
    const std::string name = this->Choice(key, fallback, names);
    auto              entry = table.begin();
    while (entry->first != name)
    {
      ++entry;
    }
    return entry->second;
  }

  [[noreturn]] void
  Fail(const std::string & key, const std::string & causeAndCure) const;
  void
  Warn(const std::string & key, const std::string & text) const;

private:
  std::string
  Resolve(const std::string & key) const;

  const ParameterSource * m_Source;
  std::string             m_Label;
  std::size_t             m_Position{};
};

/** With up to six digits, for messages. */
std::string
ToText(double number);
} // namespace itk::ocl::reg

#endif
