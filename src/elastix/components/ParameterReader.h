// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_elastix_components_ParameterReader_h
#define OclImaging_elastix_components_ParameterReader_h

#include "elastix/components/KeyTable.h"

#include <limits>

namespace itk::ocl::elx
{
/** A parameter map as one component sees it at one position, which is usually the level. An absent key has the default
 * that the table of keys gives it, or is an error if there is none. */
class ParameterReader
{
public:
  using Names = OclParameterMap::Strings;

  static constexpr double Unbounded = std::numeric_limits<float>::max();

  /** It notes in `used`, if given, what it reads. */
  ParameterReader(const OclParameterMap & map, std::vector<std::string> & warnings, UsedValues * used = nullptr)
    : m_Map(&map)
    , m_Warnings(&warnings)
    , m_Used(used)
  {}

  /** A key that starts with the component's label, such as Metric1, then overrides the plain key. If the map names
   * fewer components of that kind, it is the first. */
  ParameterReader
  For(const std::string & kind, std::size_t number, const Component * component = nullptr) const;
  ParameterReader
  At(std::size_t position) const;

  std::size_t
  GetPosition() const
  {
    return m_Position;
  }

  std::size_t
  Count(const std::string & key) const;
  bool
  Has(const std::string & key) const
  {
    return this->Count(key) > 0;
  }
  /** For a list whose first value does not stand for those that it lacks. It is read from the plain key where the
   * labelled one is too short, and is empty where both are. */
  std::optional<ParameterReader>
  AtEntryOf(const std::string & key, std::size_t position) const;
  /** The first of the keys that the map has, or else the last. */
  std::string
  FirstOf(const Names & keys) const;

  double
  Number(const std::string & key, double least = -Unbounded, double most = Unbounded) const;
  double
  Positive(const std::string & key) const;
  /** As elastix 5.0.1 does, it drops a fraction, but with a warning. */
  int
  Integer(const std::string & key, int least, int most = 1 << 30) const;
  bool
  Flag(const std::string & key) const;
  std::string
  Text(const std::string & key) const;

  std::string
  Choice(const std::string & key, const Names & choices) const;

  [[noreturn]] void
  Fail(const std::string & key, const std::string & causeAndCure) const;
  /** Once for each text. */
  void
  Warn(const std::string & key, const std::string & text) const;

private:
  std::string
  WithLabel(const std::string & key) const;

  /** Calls the getter with the map and the key that hold the value. */
  template <typename TGetter>
  auto
  Get(const std::string & key, const TGetter & getter) const;

  const OclParameterMap *    m_Map;
  std::vector<std::string> * m_Warnings;
  UsedValues *               m_Used;
  const Component *          m_Component{};
  std::string                m_Label;
  std::size_t                m_Position{};
};

/** The components of one kind, each with the function that turns its keys into the engine's options. */
template <typename TRead>
using ComponentTable = std::vector<std::pair<Component, TRead *>>;

template <typename TRead>
std::vector<Component>
ListComponents(const ComponentTable<TRead> & table)
{
  std::vector<Component> components;
  for (const auto & row : table)
  {
    components.push_back(row.first);
  }
  return components;
}

/** The row that the key names at the position. For a kind that starts with Fixed or Moving, no name of
 * the other side counts. */
std::size_t
FindComponent(const ParameterReader & keys, const std::string & kind, const std::vector<Component> & components);

/** Reads the component of that number among those that the key `kind` names. */
template <typename TRead, typename... TArguments>
auto
ReadComponent(const ParameterReader &       keys,
              const std::string &           kind,
              std::size_t                   number,
              const ComponentTable<TRead> & table,
              const TArguments &... arguments)
{
  const auto & [component, read] = table[FindComponent(keys.At(number), kind, ListComponents(table))];
  return read(keys.For(kind, number, &component), arguments...);
}
} // namespace itk::ocl::elx

#endif
