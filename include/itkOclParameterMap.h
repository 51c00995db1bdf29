// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclParameterMap_h
#define itkOclParameterMap_h

#include "itkOclFileError.h"

#include <map>
#include <optional>
#include <string_view>
#include <vector>

namespace itk
{
/** \class OclParameterMap
 * \brief The entries of one elastix parameter file or transform file: keys, each with a list of values.
 *
 * Values are kept as text, with the line that they came from. The typed getters take a fallback for an absent key, and
 * the position in the list, which is usually the resolution level. As in elastix, a position past the end of the list
 * gives the first value. They throw OclFileError for a value of the wrong kind, and for an absent key with no fallback.
 * Nothing depends on the locale.
 *
 * \ingroup OclImaging
 */
class OclImagingElastix_EXPORT OclParameterMap
{
public:
  using Strings = std::vector<std::string>;

  /** The type that elastix's own library calls a parameter map. */
  using PlainMap = std::map<std::string, Strings>;

  enum class Syntax : std::uint8_t
  {
    Text,
    Toml
  };

  struct Entry
  {
    std::string Key;
    Strings     Values;
    std::size_t Line{}; ///< 0 if it was not read from a file.
  };

  OclParameterMap() = default;
  explicit OclParameterMap(const PlainMap & entries);

  /** Reads TOML if the name ends in .toml, and elastix's text syntax otherwise. */
  static OclParameterMap
  Read(const std::filesystem::path & file);

  /** `file` is the name to give in errors, and the place from which to look for the files that the map names. */
  static OclParameterMap
  Parse(std::string contents, Syntax syntax = Syntax::Text, const std::filesystem::path & file = {});

  /** Whether the name ends in .txt or .toml, in either case. */
  static bool
  HasUsualExtension(const std::filesystem::path & file);

  /** The extension chooses the syntax, as in Read(). */
  void
  Write(const std::filesystem::path & file) const;

  std::string
  Format(Syntax syntax = Syntax::Text) const;

  PlainMap
  ToPlainMap() const;

  const std::filesystem::path &
  GetFile() const
  {
    return m_File;
  }

  /** In the order in which they were read or first set. */
  const std::vector<Entry> &
  GetEntries() const
  {
    return m_Entries;
  }

  /** Null if the key is absent. */
  const Entry *
  Find(std::string_view key) const;

  bool
  Has(std::string_view key) const
  {
    return Find(key) != nullptr;
  }

  /** The number of values; 0 if the key is absent. */
  std::size_t
  Count(std::string_view key) const;

  /** Without any blanks at its ends. */
  std::string
  GetString(std::string_view key, const std::optional<std::string> & fallback = {}, std::size_t position = 0) const;

  /** One of `choices`. The error for anything else names the nearest. */
  std::string
  GetChoice(std::string_view                   key,
            const Strings &                    choices,
            const std::optional<std::string> & fallback = {},
            std::size_t                        position = 0) const;

  /** "true" or "false", in either case. */
  bool
  GetBool(std::string_view key, std::optional<bool> fallback = {}, std::size_t position = 0) const;

  /** Always finite. */
  double
  GetNumber(std::string_view key, std::optional<double> fallback = {}, std::size_t position = 0) const;

  /** Any spelling of a whole number from `least` to `most`, such as 6.000000 or 1e3. */
  std::int64_t
  GetInteger(std::string_view            key,
             std::int64_t                least,
             std::int64_t                most,
             std::optional<std::int64_t> fallback = {},
             std::size_t                 position = 0) const;

  /** The whole list, which must have `count` values if that is given. */
  std::vector<double>
  GetNumbers(std::string_view key, std::optional<std::size_t> count = {}) const;

  /** Adds or replaces an entry. A key is made of ASCII letters, digits and underscores. */
  void
  Set(const std::string & key, Strings values);

  /** Keeps enough digits to read back exactly. */
  void
  SetNumbers(const std::string & key, const std::vector<double> & values);

  void
  Erase(std::string_view key);

  /** An error at the key's line, for a caller that cannot use its value. */
  OclFileError
  MakeError(std::string_view key, const std::string & cause) const;

  /** One line for each key that is not in `known`, with its place and the nearest known key. */
  Strings
  DescribeUnknownKeys(const Strings & known) const;

  /** The one of `names` that `name` is most likely a misspelling of, if any is close. */
  static std::optional<std::string>
  FindNearestName(std::string_view name, const Strings & names);

private:
  const Entry &
  Require(std::string_view key) const;

  void
  RequireValidKey(const Entry & entry) const;

  std::filesystem::path m_File;
  std::vector<Entry>    m_Entries;
};
} // namespace itk

#endif
