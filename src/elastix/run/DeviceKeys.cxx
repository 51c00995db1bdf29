// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "elastix/run/DeviceKeys.h"

#include "itkOclRuntime.h"

#include <algorithm>

namespace itk::ocl::elx
{
namespace
{
constexpr const char * TypeKey = "OpenCLDeviceType";
constexpr const char * NumberKey = "OpenCLDeviceID";
} // namespace

std::optional<unsigned int>
FindDeviceInKeys(const std::vector<OclParameterMap> & maps)
{
  for (const OclParameterMap & map : maps)
  {
    const auto number = map.GetInteger(NumberKey, -1, 1000, -1);
    if (number < 0 && !map.Has(TypeKey))
    {
      continue;
    }

    // As in elastix, the number counts the devices of one type, which is the GPU if there is any.
    const std::vector<OclDeviceInfo> all = OclRuntime::GetDevices();
    const bool hasGpu = std::any_of(all.begin(), all.end(), [](const OclDeviceInfo & device) { return device.IsGpu; });
    const std::string         type = map.GetChoice(TypeKey, { "GPU", "CPU" }, hasGpu ? "GPU" : "CPU");
    std::vector<unsigned int> indices;
    for (const OclDeviceInfo & device : all)
    {
      if (type == "GPU" ? device.IsGpu : device.IsCpu)
      {
        indices.push_back(device.Index);
      }
    }
    if (std::max<std::int64_t>(number, 0) >= static_cast<std::int64_t>(indices.size()))
    {
      throw map.MakeError(indices.empty() && map.Has(TypeKey) ? TypeKey : NumberKey,
                          "this machine has " + std::to_string(indices.size()) + " OpenCL devices of type " + type +
                            ", counted from 0; `itkocl devices` lists them");
    }
    return indices[std::max<std::int64_t>(number, 0)];
  }
  return {};
}

void
WarnOfLaterDevices(const std::vector<OclParameterMap> & maps, std::vector<std::string> & warnings)
{
  const OclParameterMap * chooser = nullptr;
  for (const OclParameterMap & map : maps)
  {
    for (const auto & [key, none] : { std::pair(TypeKey, ""), std::pair(NumberKey, "-1") })
    {
      const std::string value = map.GetString(key, none);
      chooser = !chooser && value != none ? &map : chooser;
      if (value != none && value != chooser->GetString(key, none))
      {
        warnings.emplace_back(map.MakeError(key, "an earlier stage has chosen the device, so it is ignored").what());
      }
    }
  }
}
} // namespace itk::ocl::elx
