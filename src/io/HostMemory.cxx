// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "io/HostMemory.h"

#include "io/Messages.h"

#include "itksys/SystemTools.hxx"

#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <limits>
#include <memory>
#include <sstream>
#include <utility>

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

double
RoomInControlGroups(const fs::path & root)
{
  constexpr ControlGroupFiles version1{
    "sys/fs/cgroup/memory", "memory.limit_in_bytes", "memory.usage_in_bytes", "total_"
  };
  constexpr ControlGroupFiles version2{ "sys/fs/cgroup", "memory.max", "memory.current", "" };

  // Each line is "number:controllers:group".
  double        room = std::numeric_limits<double>::infinity();
  std::ifstream groups(root / "proc/self/cgroup");
  for (std::string number, controllers, group;
       std::getline(groups, number, ':') && std::getline(groups, controllers, ':') && std::getline(groups, group);)
  {
    if (controllers.empty() || controllers == "memory")
    {
      room = std::min(room, RoomInControlGroup(root, controllers.empty() ? version2 : version1, group));
    }
  }
  return room;
}

double
RoomOnHost(const fs::path & root)
{
  const auto kibibytes = ReadKernelFigure(root / "proc/meminfo", "MemAvailable:");
  return kibibytes ? *kibibytes * 1024
                   : static_cast<double>(sysconf(_SC_PHYS_PAGES)) * static_cast<double>(sysconf(_SC_PAGESIZE));
}

struct ProcessLimit
{
  decltype(RLIMIT_AS) Resource;
  const char *        UseKey;
  const char *        Name;

  double
  Get() const
  {
    rlimit limit{ RLIM_INFINITY, RLIM_INFINITY };
    getrlimit(Resource, &limit);
    return static_cast<double>(limit.rlim_cur);
  }

  double
  GetUse() const
  {
    return 1024 * ReadKernelFigure("/proc/self/status", UseKey).value_or(0);
  }

  double
  GetRoom() const
  {
    return Get() - GetUse();
  }
};

constexpr ProcessLimit addressSpace{ RLIMIT_AS, "VmSize:", "address space (ulimit -v)" };
constexpr ProcessLimit dataSegment{ RLIMIT_DATA, "VmData:", "data (ulimit -d)" };

int allowancesInForce = 0;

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
  return std::min(RoomOnHost(root), RoomInControlGroups(root));
}

std::string
DescribeMemoryBound(const fs::path & root)
{
  const double available = FindAvailableMemory(root);
  for (const ProcessLimit & limit : { addressSpace, dataSegment })
  {
    if (limit.GetRoom() < available)
    {
      return std::string("the process is limited to ") + FormatByteCount(limit.Get()) + " of " + limit.Name +
             "; raise that limit";
    }
  }
  return available < RoomOnHost(root)
           ? "the container or job may take only " + FormatByteCount(available) +
               " more; raise the memory limit of its control group"
           : "the host has " + FormatByteCount(available) + " available; close other programs, or use a host with more";
}

HostMemoryError
MakeHostMemoryError(double bytes, const std::string & purpose)
{
  return HostMemoryError{ "there is not enough host memory for " + purpose + " (" + FormatByteCount(bytes) +
                          "): " + DescribeMemoryBound() };
}

void
RequireHostMemory(double bytes, const std::string & purpose)
{
  constexpr double notWorthChecking = 16 << 20;
  if (bytes > notWorthChecking &&
      (bytes > std::min(addressSpace.GetRoom(), dataSegment.GetRoom()) ||
       bytes > FindAvailableMemory() + 1024 * ReadKernelFigure("/proc/meminfo", "SwapFree:").value_or(0)))
  {
    throw MakeHostMemoryError(bytes, purpose);
  }
}

MemoryAllowance::MemoryAllowance(double bytes)
{
  rlimit limit{};
  if (const double used = addressSpace.GetUse();
      used > 0 && bytes < addressSpace.GetRoom() && getrlimit(RLIMIT_AS, &limit) == 0)
  {
    m_OldLimit = std::exchange(limit.rlim_cur, static_cast<rlim_t>(used + bytes));
    setrlimit(RLIMIT_AS, &limit);
    ++allowancesInForce;
  }
}

bool
MemoryAllowance::IsAnyInForce()
{
  return allowancesInForce > 0;
}

MemoryAllowance::~MemoryAllowance()
{
  if (rlimit limit{}; m_OldLimit && getrlimit(RLIMIT_AS, &limit) == 0)
  {
    limit.rlim_cur = *m_OldLimit;
    --allowancesInForce;
    setrlimit(RLIMIT_AS, &limit);
  }
}
} // namespace itk::ocl::io
