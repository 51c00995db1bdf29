// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "pairs/BuiltInParameters.h"

#include "itkOclDefaultParameterMap.h"

#include <algorithm>
#include <filesystem>
#include <map>

namespace itk::ocl::apps
{
namespace
{
namespace fs = std::filesystem;

const std::vector<std::string> defaults{ "translation", "rigid", "affine", "bspline" };

const std::map<std::string, std::string> presets{
#include "Presets.inc"
};
} // namespace

std::vector<std::string>
ListBuiltInParameters()
{
  std::vector<std::string> names = defaults;
  for (const auto & preset : presets)
  {
    names.push_back(preset.first);
  }
  return names;
}

std::optional<std::string>
FindBuiltInParameters(const std::string & name)
{
  if (std::count(defaults.begin(), defaults.end(), name) > 0)
  {
    return OclDefaultParameterMap(name).Format();
  }
  for (const auto & [preset, text] : presets)
  {
    if (name == preset || fs::path(name).lexically_normal() == fs::path("presets") / (preset + ".txt"))
    {
      return text;
    }
  }
  return std::nullopt;
}
} // namespace itk::ocl::apps
