// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_elastix_components_KeyTable_h
#define OclImaging_elastix_components_KeyTable_h

#include "itkOclParameterMap.h"

/** \file
 * Every key of a parameter file that is known. The readers take their defaults from here, the check of a file its
 * unknown keys, and docs/reference/elastix-keys.md its text. */

namespace itk::ocl::elx
{
struct Key
{
  /** Keys that differ only in the image that they are for share a row, with blanks between them. */
  std::string_view names;
  /** Empty if there is none, or if the meaning tells of it. */
  std::string_view defaultValue;
  std::string_view meaning;
};

using Keys = std::vector<Key>;

/** A value of a key such as Metric, and the keys that it reads. */
struct Component
{
  std::string_view names;
  std::string_view meaning;
  Keys             keys;
};

struct KeySection
{
  std::string_view       title;
  Keys                   keys;
  std::vector<Component> components{};
};

constexpr std::string_view NoHarmlessValue = "?";

/** Keys that no component reads. */
struct UnusedKeys
{
  std::string_view names;
  std::string_view reason;
  /** If set, any other value gets the reason as a warning or, if the keys are refused, as an error. */
  std::string_view harmlessValue{};
  bool             isRefused{};
};

OclImagingElastix_EXPORT const std::vector<KeySection> &
                               GetKeySections();

OclImagingElastix_EXPORT const std::vector<UnusedKeys> &
                               GetUnusedKeys();

OclImagingElastix_EXPORT OclParameterMap::Strings
                         SplitNames(std::string_view names);

/** Throws for a key that is refused. Returns a line for each key that is unknown, or that asks for more than it gets.
 */
std::vector<std::string>
CheckRegistrationKeys(const OclParameterMap & map);

/** How many of each key's values a stage's components have read. */
using UsedValues = std::map<std::string, std::size_t>;

/** A sentence that names the known keys and the values that have no effect in the stage, or nothing if there are none.
 * Most files have some, for components that they do not choose. But one with a label was meant, and gets a warning. */
std::string
DescribeUnusedKeys(const OclParameterMap & map, const UsedValues & used, std::vector<std::string> & warnings);
} // namespace itk::ocl::elx

#endif
