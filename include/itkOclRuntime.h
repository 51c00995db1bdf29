// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef itkOclRuntime_h
#define itkOclRuntime_h

#include "OclImagingExport.h"

#include <cstdint>
#include <iosfwd>
#include <string>
#include <vector>

namespace itk
{
/** What a filter does with work that cannot run on the device. \ingroup OclImaging */
enum class OclFallback : std::uint8_t
{
  Warn,  ///< Run the stock filter and say why, once.
  Forbid ///< Throw.
};

/** Where a filter last ran. \ingroup OclImaging */
enum class OclExecutionSite : std::uint8_t
{
  None,
  Device,
  Host,
  DeviceWithHostMapping ///< The host mapped the points, because the device could not do so as ITK does.
};

OclImaging_EXPORT std::ostream &
                  operator<<(std::ostream & out, OclFallback value);
OclImaging_EXPORT std::ostream &
                  operator<<(std::ostream & out, OclExecutionSite value);

/** \brief One usable OpenCL device. \ingroup OclImaging */
struct OclDeviceInfo
{
  unsigned int  Index{};
  std::string   Name;
  std::string   Platform;
  std::string   DriverVersion;
  bool          IsGpu{};
  bool          IsCpu{};
  bool          HasDouble{};
  bool          SharesHostMemory{};
  unsigned int  ComputeUnits{};
  unsigned int  ClockMegahertz{};
  std::uint64_t GlobalMemoryBytes{};
  std::uint64_t LargestAllocationBytes{};
  std::uint64_t LocalMemoryBytes{};
  std::uint64_t LargestWorkGroup{};
};

/** \brief Counters over all devices and threads. \ingroup OclImaging */
struct OclStatistics
{
  std::uint64_t Uploads{};   ///< Pixel buffers copied to a device.
  std::uint64_t Downloads{}; ///< Pixel buffers copied from a device.
  std::uint64_t BytesUploaded{};
  std::uint64_t BytesDownloaded{};
  std::uint64_t ParameterBytes{}; ///< Weights, tables and transforms; no part of BytesUploaded.
  std::uint64_t Launches{};
  std::uint64_t ProgramsCompiled{};
  std::uint64_t ProgramsLoaded{}; ///< Programs taken from the disk cache.
  std::uint64_t LiveBytes{};      ///< Device memory in use.
  std::uint64_t IdleBytes{};      ///< Device memory that the pool keeps for reuse.
  std::uint64_t PeakBytes{};      ///< The most device memory held at once, live and idle together.
  /** Points that went through a transform on the host, for a device to interpolate at. */
  std::uint64_t PointsMappedOnHost{};
};

/** \class OclRuntime
 * \brief The process-wide settings, devices and counters of OclImaging.
 *
 * Each setting starts from its environment variable, and a setter overrides it. A variable with a
 * malformed value raises an ExceptionObject when it is needed. All members are thread-safe.
 *
 * \ingroup OclImaging
 */
class OclImaging_EXPORT OclRuntime
{
public:
  OclRuntime() = delete;

  /** Every usable device, in the order of their indices. Empty when there is none. */
  static std::vector<OclDeviceInfo>
  GetDevices();

  /** The device that filters run on. Throws, with the cause and the cure, when there is none. */
  static OclDeviceInfo
  GetDevice();

  /** ITK_OCL_DEVICE: an index, "gpu", "cpu" or part of a name. Empty: the best GPU, else a CPU device. */
  static void
  SetDeviceSelector(const std::string & selector);
  static std::string
  GetDeviceSelector();

  /** ITK_OCL_FALLBACK: "warn" or "forbid". */
  static void
  SetFallback(OclFallback fallback);
  static OclFallback
  GetFallback();

  /** ITK_OCL_MEMORY_LIMIT: the budget of each device, in bytes. 0: nine tenths of its memory. */
  static void
  SetMemoryLimit(std::uint64_t bytes);
  static std::uint64_t
  GetMemoryLimit();

  /** ITK_OCL_LOG: one line on stderr for each execution. */
  static void
  SetLogging(bool on);
  static bool
  GetLogging();

  /** ITK_OCL_CACHE_DIR: where compiled programs are kept. Empty turns the disk cache off. */
  static void
  SetCacheDirectory(const std::string & directory);
  static std::string
  GetCacheDirectory();

  /** ITK_OCL_SEPARATE_MEMORY: copy pixels even to a device that shares the host's memory. */
  static void
  SetForceSeparateMemory(bool on);
  static bool
  GetForceSeparateMemory();

  static OclStatistics
  GetStatistics();

  /** Zeroes the counts, and restarts PeakBytes from the memory held now. */
  static void
  ResetStatistics();

  /** Gives the pool's idle buffers back to the devices. */
  static void
  ReleaseIdleMemory();
};
} // namespace itk

#endif
