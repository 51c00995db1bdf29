// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef src_io_HostMemory_h
#define src_io_HostMemory_h

#include <cstdint>
#include <filesystem>
#include <optional>
#include <stdexcept>
#include <string>

namespace itk::ocl::io
{
/** The bytes that this process can still take without swapping or passing the limit of a control group it is in.
 * `root` is the folder that holds proc and sys. */
double
FindAvailableMemory(const std::filesystem::path & root = "/");

/** Its text names what bounds this process's memory, and how to get more. */
class HostMemoryError : public std::runtime_error
{
public:
  using std::runtime_error::runtime_error;
};

/** The tightest bound on this process's memory, and its cure: ulimit, a control group, or the host's free memory. */
std::string
DescribeMemoryBound(const std::filesystem::path & root = "/");

/** `purpose` is such as "64x64 pixels of uint8". */
HostMemoryError
MakeHostMemoryError(double bytes, const std::string & purpose);

/** Throws unless that many bytes can be filled, if need be by swapping. An allocation alone may succeed, and the system
 * then kills the process. */
void
RequireHostMemory(double bytes, const std::string & purpose);

/** While it lives, allocations fail once this process has grown by that many bytes. */
class MemoryAllowance
{
public:
  explicit MemoryAllowance(double bytes);
  MemoryAllowance(const MemoryAllowance &) = delete;
  MemoryAllowance &
  operator=(const MemoryAllowance &) = delete;
  ~MemoryAllowance();

  /** False also if the process had less room anyway. */
  static bool
  IsAnyInForce();

private:
  std::optional<std::uint64_t> m_OldLimit;
};

/** For a large buffer that is about to be filled: the first touch of small pages takes longer than the filling. */
void
AskForHugePages(void * buffer, std::size_t bytes);

/** Gives most of a buffer's memory back to the system, and loses its contents. */
void
DiscardPages(void * buffer, std::size_t bytes);

/** "512M", "1.5 GiB": each unit is 1024 times the one before. Empty unless it is such a size, and above 0. */
std::optional<double>
ParseByteCount(const std::string & text);

/** How many bytes of pixels a job may hold. */
struct HostMemory
{
  /** Without the user's choice, the limit is the memory that is available, and the share is half of it. */
  explicit HostMemory(const std::optional<double> & chosen)
    : Limit(chosen ? *chosen : FindAvailableMemory())
    , Share(chosen ? Limit : Limit / 2)
  {}

  double Limit; ///< For a job that cannot do with its share.
  double Share;
};
} // namespace itk::ocl::io

#endif
