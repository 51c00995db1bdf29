// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "runtime/DeviceChoice.h"

#include "detail/itkOclDeviceScope.h"

#include "runtime/ChosenDevices.h"
#include "runtime/Errors.h"
#include "runtime/Settings.h"

#include "itkByteSwapper.h"

#include "itksys/SystemTools.hxx"

#include <algorithm>
#include <array>
#include <atomic>
#include <map>
#include <sstream>
#include <tuple>

#ifndef _WIN32
#  include <pthread.h>
#endif

namespace itk::ocl
{
namespace
{
std::atomic<bool> isForkedChild{ false };

/** Why the kernels cannot run on the device, or null if they can. */
const char *
FindShortcoming(const cl::Device & device)
{
  const std::string version = device.getInfo<CL_DEVICE_VERSION>();
  if (version.rfind("OpenCL 1.0", 0) == 0 || version.rfind("OpenCL 1.1", 0) == 0)
  {
    return "is older than OpenCL 1.2";
  }
  if (!device.getInfo<CL_DEVICE_AVAILABLE>())
  {
    return "is not available";
  }
  if (!device.getInfo<CL_DEVICE_COMPILER_AVAILABLE>())
  {
    return "has no compiler";
  }
  if (!device.getInfo<CL_DEVICE_ENDIAN_LITTLE>() != ByteSwapper<int>::SystemIsBigEndian())
  {
    return "has another byte order than the host";
  }
  // What follows is all that the embedded profile may lack and the kernels need.
  if (device.getInfo<CL_DEVICE_PROFILE>() != "EMBEDDED_PROFILE")
  {
    return nullptr;
  }
  if (device.getInfo<CL_DEVICE_EXTENSIONS>().find("cles_khr_int64") == std::string::npos)
  {
    return "has the embedded profile without 64-bit integers";
  }
  constexpr cl_device_fp_config usual = CL_FP_INF_NAN | CL_FP_ROUND_TO_NEAREST;
  return (device.getInfo<CL_DEVICE_SINGLE_FP_CONFIG>() & usual) != usual
           ? "has the embedded profile without NaN or rounding to nearest"
           : nullptr;
}

OclDeviceInfo
Describe(const cl::Platform & platform, const cl::Device & device)
{
  OclDeviceInfo info;
  info.Name = device.getInfo<CL_DEVICE_NAME>();
  info.Platform = platform.getInfo<CL_PLATFORM_NAME>();
  info.DriverVersion = device.getInfo<CL_DRIVER_VERSION>();
  info.IsGpu = (device.getInfo<CL_DEVICE_TYPE>() & CL_DEVICE_TYPE_GPU) != 0;
  info.IsCpu = (device.getInfo<CL_DEVICE_TYPE>() & CL_DEVICE_TYPE_CPU) != 0;
  info.HasDouble = device.getInfo<CL_DEVICE_EXTENSIONS>().find("cl_khr_fp64") != std::string::npos;
  cl_bool unified = CL_FALSE;
  device.getInfo(CL_DEVICE_HOST_UNIFIED_MEMORY, &unified);
  info.SharesHostMemory = unified != CL_FALSE;
  info.ComputeUnits = device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>();
  info.ClockMegahertz = device.getInfo<CL_DEVICE_MAX_CLOCK_FREQUENCY>();
  info.GlobalMemoryBytes = device.getInfo<CL_DEVICE_GLOBAL_MEM_SIZE>();
  info.LargestAllocationBytes = device.getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>();
  info.LocalMemoryBytes = device.getInfo<CL_DEVICE_LOCAL_MEM_SIZE>();
  info.LargestWorkGroup = device.getInfo<CL_DEVICE_MAX_WORK_GROUP_SIZE>();
  return info;
}

std::vector<cl::Platform>
ListPlatforms()
{
  const char * const variable = std::getenv("OCL_ICD_FILENAMES");
  const std::string  drivers = variable ? variable : "";
  // A failed query leaves its list empty, which is the right answer.
  std::vector<cl::Platform> platforms;
  cl::Platform::get(&platforms);
  // NVIDIA's loader cuts the variable at its first colon, so that child processes would find only the first driver.
  if (variable && drivers != variable)
  {
    itksys::SystemTools::PutEnv("OCL_ICD_FILENAMES=" + drivers);
  }
  return platforms;
}

/** What the installed drivers offer, found once. */
struct Inventory
{
  Inventory()
  {
#ifndef _WIN32
    pthread_atfork(nullptr, nullptr, [] { isForkedChild = true; });
#endif
    platforms = ListPlatforms();
    for (const cl::Platform & platform : platforms)
    {
      std::vector<cl::Device> devices;
      platform.getDevices(CL_DEVICE_TYPE_ALL, &devices);
      for (const cl::Device & device : devices)
      {
        if (const char * const shortcoming = FindShortcoming(device))
        {
          unusable += ' ' + device.getInfo<CL_DEVICE_NAME>() + ' ' + shortcoming + '.';
        }
        else
        {
          infos.push_back(Describe(platform, device));
          infos.back().Index = static_cast<unsigned int>(handles.size());
          handles.push_back(device);
        }
      }
    }
  }

  static const Inventory &
  Instance()
  {
    static const auto * const instance = new Inventory;
    return *instance;
  }

  std::vector<cl::Platform>  platforms;
  std::vector<cl::Device>    handles;
  std::vector<OclDeviceInfo> infos;
  /** A sentence on each device that is left out. */
  std::string unusable;
};

/** Never destroyed: drivers may be unloaded before static destructors run. */
struct Started
{
  static Started &
  Instance()
  {
    static auto * const instance = new Started;
    return *instance;
  }

  std::mutex mutex;
  /** By the device's index, the count of lanes, and the lane. */
  std::map<std::array<unsigned int, 3>, Device> devices;
};

thread_local std::optional<unsigned int> scopedIndex;
thread_local unsigned int                scopedLane = 0;
thread_local unsigned int                scopedLaneCount = 1;

/** Empty unless the selector is such as "1" or "0,2". Longer numbers are model names, such as 4090. */
std::vector<unsigned long>
ParseIndices(const std::string & selector)
{
  std::vector<unsigned long> indices;
  std::istringstream         words(selector);
  for (std::string word; std::getline(words >> std::ws, word, ',');)
  {
    if (word.empty() || word.size() > 2 || word.find_first_not_of("0123456789") != std::string::npos)
    {
      return {};
    }
    indices.push_back(std::stoul(word));
  }
  return indices;
}

std::string
GetSelector()
{
  return scopedIndex ? std::to_string(*scopedIndex) : Settings::Instance().deviceSelector.Get();
}

bool
Matches(const OclDeviceInfo & info, const std::string & selector)
{
  if (selector.empty())
  {
    return true;
  }
  if (selector == "gpu" || selector == "cpu")
  {
    return selector == "gpu" ? info.IsGpu : info.IsCpu;
  }
  if (const std::vector<unsigned long> indices = ParseIndices(selector); !indices.empty())
  {
    return std::count(indices.begin(), indices.end(), info.Index) > 0;
  }
  return Normalize(info.Name).find(selector) != std::string::npos ||
         Normalize(info.Platform).find(selector) != std::string::npos;
}

/** GPUs first, and among them cards with their own memory: compute units do not compare across vendors. */
auto
Rank(const OclDeviceInfo & info)
{
  return std::tuple(
    info.IsGpu, info.IsCpu, !info.SharesHostMemory, std::uint64_t{ info.ComputeUnits } * info.ClockMegahertz);
}
} // namespace

DeviceScope::DeviceScope(std::optional<unsigned int> index)
  : m_Outer(std::exchange(scopedIndex, index ? index : scopedIndex))
{}

DeviceScope::~DeviceScope()
{
  scopedIndex = m_Outer;
}

LaneScope::LaneScope(unsigned int lane, unsigned int count)
  : m_OuterLane(scopedLane)
  , m_OuterCount(scopedLaneCount)
{
  if (lane >= count)
  {
    ThrowError("There is no lane " + std::to_string(lane) + " of " + std::to_string(count) +
               ". Count the lanes from 0.");
  }
  scopedLane = lane;
  scopedLaneCount = count;
}

LaneScope::~LaneScope()
{
  scopedLane = m_OuterLane;
  scopedLaneCount = m_OuterCount;
}

const std::vector<OclDeviceInfo> &
ListDevices()
{
  return Inventory::Instance().infos;
}

const OclDeviceInfo &
ChooseDevice()
{
  const Inventory & inventory = Inventory::Instance();
  if (inventory.infos.empty())
  {
    ThrowUnsupported(std::string(inventory.platforms.empty() ? "No OpenCL platform is installed."
                                                             : "No OpenCL platform has a usable device.") +
                     inventory.unusable +
                     " Install your GPU's OpenCL driver, or a CPU runtime such as PoCL (Debian: pocl-opencl-icd).");
  }

  const std::string     wish = GetSelector();
  const std::string     selector = Normalize(wish);
  const OclDeviceInfo * best = nullptr;
  std::string           choices;
  for (const OclDeviceInfo & info : inventory.infos)
  {
    if (Matches(info, selector) && (!best || Rank(info) > Rank(*best)))
    {
      best = &info;
    }
    choices += (choices.empty() ? "" : ", ") + std::to_string(info.Index) + " (" + info.Name + ')';
  }
  if (!best)
  {
    ThrowUnsupported("No OpenCL device matches \"" + wish + "\"." + inventory.unusable +
                     " Unset ITK_OCL_DEVICE, or set it to one of: " + choices + '.');
  }
  return *best;
}

std::vector<OclDeviceInfo>
ChooseDevices()
{
  const OclDeviceInfo & best = ChooseDevice();
  const std::string     selector = Normalize(GetSelector());
  const auto            kindOf = [](const OclDeviceInfo & info) {
    return std::tie(info.Platform, info.IsGpu, info.SharesHostMemory);
  };
  std::vector<OclDeviceInfo> chosen{ best };
  for (const OclDeviceInfo & info : ListDevices())
  {
    if (info.Index != best.Index && (selector.empty() ? kindOf(info) == kindOf(best) : Matches(info, selector)))
    {
      chosen.push_back(info);
    }
  }
  return chosen;
}

Device &
OpenChosenDevice()
{
  RefuseForkedChild();
  const OclDeviceInfo & info = ChooseDevice();
  Started &             started = Started::Instance();
  const std::lock_guard lock(started.mutex);
  const Device &        whole =
    started.devices.try_emplace({ info.Index, 1, 0 }, Inventory::Instance().handles[info.Index], info).first->second;
  return started.devices.try_emplace({ info.Index, scopedLaneCount, scopedLane }, whole, scopedLaneCount).first->second;
}

std::vector<Device *>
OpenedDevices()
{
  std::vector<Device *> devices;
  if (!isForkedChild)
  {
    Started &             started = Started::Instance();
    const std::lock_guard lock(started.mutex);
    for (auto & entry : started.devices)
    {
      devices.push_back(&entry.second);
    }
  }
  return devices;
}

void
RefuseForkedChild()
{
  if (isForkedChild)
  {
    ThrowUnsupported(
      "OpenCL cannot be used in a process forked after its parent used it. Fork first, or start a new process.");
  }
}
} // namespace itk::ocl
