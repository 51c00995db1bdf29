// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "io/Messages.h"

#include "itkMacro.h"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <sstream>

namespace itk::ocl::io
{
namespace
{
const char *
CureFor(const std::error_code & code)
{
  switch (code.value())
  {
    case ENOSPC:
    case EDQUOT:
      return "; free some space, or write to another disk";
    case EFBIG:
      return "; raise ulimit -f, or write to a file system that takes larger files";
    case ENAMETOOLONG:
      return "; choose a shorter name";
    case EACCES:
    case EROFS:
      return "; check the permissions, or choose another place";
    case EMFILE:
      return "; raise ulimit -n";
    case EAGAIN:
      return "; no further thread or process can start, so raise ulimit -u and ulimit -v";
    default:
      return "";
  }
}
} // namespace

std::string
DescribeError(const std::exception & error)
{
  if (IsMemoryError(error) && !dynamic_cast<const HostMemoryError *>(&error))
  {
    // The filters say what the memory was for.
    const std::string text = error.what();
    const std::string lead = "no memory left for ";
    const std::size_t start = text.find(lead);
    const std::string purpose = start == std::string::npos ? "" : text.substr(start + lead.size());
    return "there is not enough host memory" +
           (purpose.empty() ? "" : " for " + purpose.substr(0, purpose.find(". "))) + ": " + DescribeMemoryBound();
  }
  std::string text = error.what();
  if (const auto * failure = dynamic_cast<const std::filesystem::filesystem_error *>(&error))
  {
    text = Quote(failure->path2().empty() ? failure->path1() : failure->path2()) + ": " + failure->code().message();
  }
  if (const auto * failure = dynamic_cast<const std::system_error *>(&error))
  {
    text += CureFor(failure->code());
  }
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

bool
IsMemoryError(const std::exception & error)
{
  return dynamic_cast<const std::bad_alloc *>(&error) || dynamic_cast<const MemoryAllocationError *>(&error) ||
         dynamic_cast<const HostMemoryError *>(&error);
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
FormatByteCount(double bytes)
{
  return FormatBytes(static_cast<std::uint64_t>(std::clamp(bytes, 0.0, 0x1p63)));
}
} // namespace itk::ocl::io
