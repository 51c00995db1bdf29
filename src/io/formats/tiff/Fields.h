// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef src_io_formats_tiff_Fields_h
#define src_io_formats_tiff_Fields_h

#include <map>
#include <optional>
#include <string>

namespace itk::ocl::io
{
/** The named values of a description, such as ImageJ's lines or the attributes of an XML element. */
class Fields : public std::map<std::string, std::string>
{
public:
  std::string
  GetText(const std::string & key, const std::string & fallback = "") const;

  /** Warns of a value that is no finite number, and then gives nothing. */
  std::optional<double>
  GetNumber(const std::string & key) const;

  /** The magnitude of a spacing. Writers use 0 for an unknown one. */
  std::optional<double>
  GetStep(const std::string & key) const;

  /** A size or an index. */
  std::optional<std::size_t>
  GetCount(const std::string & key) const;
};

/** Nothing for a unit that is no length, such as "pixel". Warns of one that it does not know. */
std::optional<double>
MillimetresIn(const std::string & unit);

std::optional<double>
SecondsIn(const std::string & unit);
} // namespace itk::ocl::io

#endif
