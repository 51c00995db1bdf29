// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "io/Messages.h"

#include "itkMacro.h"

#include <fmt/format.h>

#include <array>
#include <sstream>

namespace itk::ocl::io
{
std::string
DescribeError(const std::exception & error)
{
  if (dynamic_cast<const std::bad_alloc *>(&error) || dynamic_cast<const MemoryAllocationError *>(&error))
  {
    return "there is not enough host memory for an image of this size";
  }
  if (const auto * failure = dynamic_cast<const std::filesystem::filesystem_error *>(&error))
  {
    return Quote(failure->path2().empty() ? failure->path1() : failure->path2()) + ": " + failure->code().message();
  }
  std::string text = error.what();
  if (const auto * fromItk = dynamic_cast<const ExceptionObject *>(&error))
  {
    // ITK's macros start with "ITK ERROR: Class(0x55d58bb39840): ".
    text = fromItk->GetDescription();
    const std::size_t endOfPrefix = text.find("): ", text.find("(0x"));
    text.erase(0, endOfPrefix == std::string::npos ? 0 : endOfPrefix + 3);
  }
  std::vector<std::string> lines;
  std::istringstream       stream(text);
  for (std::string line; std::getline(stream >> std::ws, line);)
  {
    lines.push_back(line);
  }
  return Join(lines, " ");
}

std::string
ErrorLine(const std::string & message)
{
  return "error: " + message + '\n';
}

std::string
Quote(const std::filesystem::path & path)
{
  std::string text = "'";
  for (const char letter : path.string())
  {
    const auto code = static_cast<unsigned char>(letter);
    const bool isControl = code < 0x20 || code == 0x7F;
    text += isControl ? fmt::format("\\x{:02x}", code) : std::string{ letter };
  }
  return text + "'";
}

std::string
Join(const std::vector<std::string> & words, const std::string & separator)
{
  return fmt::to_string(fmt::join(words, separator));
}

std::string
FormatBytes(std::uint64_t bytes)
{
  constexpr std::array units{ "bytes", "KiB", "MiB", "GiB", "TiB" };
  auto                 amount = static_cast<double>(bytes);
  std::size_t          unit = 0;
  for (; amount >= 1024 && unit + 1 < units.size(); ++unit)
  {
    amount /= 1024;
  }
  return fmt::format("{:.{}g} {}", amount, amount < 100 ? 3 : 4, units[unit]);
}
} // namespace itk::ocl::io
