// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "itkOclRuntime.h"

#include "runtime/Counters.h"
#include "runtime/DeviceChoice.h"
#include "runtime/Settings.h"

#include <ostream>

namespace itk
{
using ocl::Settings;

std::ostream &
operator<<(std::ostream & out, OclFallback value)
{
  return out << (value == OclFallback::Warn ? "warn" : "forbid");
}

std::ostream &
operator<<(std::ostream & out, OclExecutionSite value)
{
  static constexpr const char * names[] = { "none", "device", "host", "device, with points mapped on the host" };
  return out << names[static_cast<std::size_t>(value)];
}

std::vector<OclDeviceInfo>
OclRuntime::GetDevices()
{
  return ocl::ListDevices();
}

OclDeviceInfo
OclRuntime::GetDevice()
{
  return ocl::ChooseDevice();
}

void
OclRuntime::SetDeviceSelector(const std::string & selector)
{
  Settings::Instance().deviceSelector.Set(selector);
}

std::string
OclRuntime::GetDeviceSelector()
{
  return Settings::Instance().deviceSelector.Get();
}

void
OclRuntime::SetFallback(OclFallback fallback)
{
  Settings::Instance().fallback.Set(fallback);
}

OclFallback
OclRuntime::GetFallback()
{
  return Settings::Instance().fallback.Get();
}

void
OclRuntime::SetMemoryLimit(std::uint64_t bytes)
{
  Settings::Instance().memoryLimit.Set(bytes);
}

std::uint64_t
OclRuntime::GetMemoryLimit()
{
  return Settings::Instance().memoryLimit.Get();
}

void
OclRuntime::SetLogging(bool on)
{
  Settings::Instance().logging.Set(on);
}

bool
OclRuntime::GetLogging()
{
  return Settings::Instance().logging.Get();
}

void
OclRuntime::SetCacheDirectory(const std::string & directory)
{
  Settings::Instance().cacheDirectory.Set(directory);
}

std::string
OclRuntime::GetCacheDirectory()
{
  return Settings::Instance().cacheDirectory.Get();
}

void
OclRuntime::SetForceSeparateMemory(bool on)
{
  Settings::Instance().forceSeparateMemory.Set(on);
}

bool
OclRuntime::GetForceSeparateMemory()
{
  return Settings::Instance().forceSeparateMemory.Get();
}

OclStatistics
OclRuntime::GetStatistics()
{
  return ocl::Counters::Update([](OclStatistics &) {});
}

void
OclRuntime::ResetStatistics()
{
  ocl::Counters::Update([](OclStatistics & values) {
    OclStatistics fresh;
    fresh.LiveBytes = values.LiveBytes;
    fresh.IdleBytes = values.IdleBytes;
    values = fresh;
  });
}

void
OclRuntime::ReleaseIdleMemory()
{
  for (ocl::Device * device : ocl::OpenedDevices())
  {
    device->pool.ReleaseIdle();
    device->constants.Clear();
  }
}
} // namespace itk
