// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "ParameterFiles.h"

#include "elastix/files/Syntax.h"
#include "elastix/files/TextFile.h"
#include "io/Messages.h"
#include "pairs/BuiltInParameters.h"

#include <fmt/core.h>

namespace itk::ocl::apps
{
using namespace io;

namespace
{
namespace fs = std::filesystem;

/** Far less than a transform file may have, because each stage's map is copied and checked several times. */
constexpr std::uint64_t MostBytes = std::uint64_t{ 1 } << 23;

OclParameterMap
ReadParameters(const fs::path & file)
{
  return OclParameterMap::Parse(elx::ReadBytes(file, MostBytes), elx::SyntaxOf(file), file);
}
} // namespace

ParameterFiles::ParameterFiles(const Flags & flags)
{
  const std::vector<std::string> names = flags.GetAll("-p");
  if (names.size() > OclFileLimits::ChainDepth)
  {
    throw std::runtime_error(fmt::format(
      "-p is given {} times, but the limit of a chain is {} stages", names.size(), OclFileLimits::ChainDepth));
  }
  for (const std::string & name : names)
  {
    std::error_code ignored;
    const auto      builtIn = fs::is_regular_file(name, ignored) ? std::nullopt : FindBuiltInParameters(name);
    Maps.push_back(builtIn ? OclParameterMap::Parse(*builtIn, OclParameterMap::Syntax::Text, name)
                           : ReadParameters(name));
    MapNames.push_back(Quote(name) + (builtIn ? " (built in)" : ""));
  }
}

void
ParameterFiles::RequireChainWithinLimit(std::size_t initialStages, const std::string & initialName) const
{
  if (initialStages + Maps.size() > OclFileLimits::ChainDepth)
  {
    throw std::runtime_error(
      fmt::format("{} has {} stages and -p adds {}, which passes the limit of {} in a chain; join "
                  "them into one displacement field with `transformix-ocl -def all`",
                  initialName,
                  initialStages,
                  Maps.size(),
                  OclFileLimits::ChainDepth));
  }
}
} // namespace itk::ocl::apps
