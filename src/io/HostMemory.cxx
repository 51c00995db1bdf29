// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "io/HostMemory.h"

#include "itksys/SystemTools.hxx"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <limits>
#include <memory>
#include <sstream>

namespace itk::ocl::io
{
namespace
{
namespace fs = std::filesystem;

/** The number after the word `key`, or with no key the number that starts the file. */
std::optional<double>
ReadKernelFigure(const fs::path & file, const std::string & key = "")
{
  std::ifstream stream(file);
  for (std::string word; word != key && stream >> word;)
  {}
  double figure = 0;
  return stream >> figure ? std::optional(figure) : std::nullopt;
}

/** Where a version of control groups keeps its figures. */
struct ControlGroupFiles
{
  const char * Mount;
  const char * Limit;
  const char * Usage;
  const char * StatisticsPrefix;
};

/** The least room in the group and those above it. In a container, only the top one may be there. */
double
RoomInControlGroup(const fs::path & root, const ControlGroupFiles & files, fs::path group)
{
  double room = std::numeric_limits<double>::infinity();
  for (bool isTop = false; !isTop; group = group.parent_path())
  {
    isTop = !group.has_relative_path();
    const fs::path folder = root / files.Mount / group.relative_path();
    if (const auto limit = ReadKernelFigure(folder / files.Limit))
    {
      // The usage includes cached files, which give way.
      double used = ReadKernelFigure(folder / files.Usage).value_or(0);
      for (const std::string cache : { "active_file", "inactive_file" })
      {
        used -= ReadKernelFigure(folder / "memory.stat", files.StatisticsPrefix + cache).value_or(0);
      }
      room = std::min(room, *limit - std::clamp(used, 0.0, *limit));
    }
  }
  return room;
}

/** For the whole huge pages within the buffer. */
void
Advise(void * buffer, std::size_t bytes, int advice)
{
  constexpr std::size_t hugePage = std::size_t{ 2 } << 20;
  if (std::align(hugePage, hugePage, buffer, bytes))
  {
    madvise(buffer, bytes - bytes % hugePage, advice);
  }
}
} // namespace

void
AskForHugePages([[maybe_unused]] void * buffer, [[maybe_unused]] std::size_t bytes)
{
#ifdef MADV_HUGEPAGE
  Advise(buffer, bytes, MADV_HUGEPAGE);
#endif
}

void
DiscardPages(void * buffer, std::size_t bytes)
{
  Advise(buffer, bytes, MADV_DONTNEED);
}

std::optional<double>
ParseByteCount(const std::string & text)
{
  std::istringstream words(itksys::SystemTools::LowerCase(text));
  double             bytes = 0;
  std::string        unit;
  words >> bytes >> std::ws;
  std::getline(words, unit);
  for (const std::string prefix : { "", "k", "m", "g", "t" })
  {
    if (bytes >= 1 && bytes < 0x1p63 && (unit == prefix || unit == prefix + "b" || unit == prefix + "ib"))
    {
      return bytes;
    }
    bytes *= 1024;
  }
  return {};
}

double
FindAvailableMemory(const fs::path & root)
{
  constexpr ControlGroupFiles version1{
    "sys/fs/cgroup/memory", "memory.limit_in_bytes", "memory.usage_in_bytes", "total_"
  };
  constexpr ControlGroupFiles version2{ "sys/fs/cgroup", "memory.max", "memory.current", "" };

  const auto kibibytes = ReadKernelFigure(root / "proc/meminfo", "MemAvailable:");
  double     available = kibibytes
                           ? *kibibytes * 1024
                           : static_cast<double>(sysconf(_SC_PHYS_PAGES)) * static_cast<double>(sysconf(_SC_PAGESIZE));

  // Each line is "number:controllers:group".
  std::ifstream groups(root / "proc/self/cgroup");
  for (std::string number, controllers, group;
       std::getline(groups, number, ':') && std::getline(groups, controllers, ':') && std::getline(groups, group);)
  {
    if (controllers.empty() || controllers == "memory")
    {
      available = std::min(available, RoomInControlGroup(root, controllers.empty() ? version2 : version1, group));
    }
  }
  return available;
}
} // namespace itk::ocl::io
