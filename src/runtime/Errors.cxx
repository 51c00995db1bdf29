// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "runtime/Errors.h"

#include "detail/itkOclOpenCL.h"

#include <iomanip>
#include <sstream>

namespace itk
{
OclUnsupportedError::~OclUnsupportedError() noexcept = default;
OclOutOfMemoryError::~OclOutOfMemoryError() noexcept = default;

namespace ocl
{
namespace
{
std::string
NameOfStatus(int status)
{
#define OCL_STATUS(name) \
  case name:             \
    return #name
  switch (status)
  {
    OCL_STATUS(CL_DEVICE_NOT_AVAILABLE);
    OCL_STATUS(CL_COMPILER_NOT_AVAILABLE);
    OCL_STATUS(CL_MEM_OBJECT_ALLOCATION_FAILURE);
    OCL_STATUS(CL_OUT_OF_RESOURCES);
    OCL_STATUS(CL_OUT_OF_HOST_MEMORY);
    OCL_STATUS(CL_BUILD_PROGRAM_FAILURE);
    OCL_STATUS(CL_MAP_FAILURE);
    OCL_STATUS(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
    OCL_STATUS(CL_INVALID_VALUE);
    OCL_STATUS(CL_INVALID_COMMAND_QUEUE);
    OCL_STATUS(CL_INVALID_MEM_OBJECT);
    OCL_STATUS(CL_INVALID_BUILD_OPTIONS);
    OCL_STATUS(CL_INVALID_KERNEL_NAME);
    OCL_STATUS(CL_INVALID_ARG_INDEX);
    OCL_STATUS(CL_INVALID_ARG_VALUE);
    OCL_STATUS(CL_INVALID_ARG_SIZE);
    OCL_STATUS(CL_INVALID_KERNEL_ARGS);
    OCL_STATUS(CL_INVALID_WORK_GROUP_SIZE);
    OCL_STATUS(CL_INVALID_WORK_ITEM_SIZE);
    OCL_STATUS(CL_INVALID_GLOBAL_WORK_SIZE);
    OCL_STATUS(CL_INVALID_OPERATION);
    OCL_STATUS(CL_INVALID_BUFFER_SIZE);
    default:
      return "OpenCL error " + std::to_string(status);
  }
#undef OCL_STATUS
}

const char *
CureFor(int status)
{
  if (IsOutOfMemory(status))
  {
    return "Close other programs that use the device, or choose another device with ITK_OCL_DEVICE.";
  }
  if (status == CL_BUILD_PROGRAM_FAILURE || status == CL_INVALID_BUILD_OPTIONS)
  {
    return "Correct the kernel if it is your own; otherwise update the OpenCL driver.";
  }
  if (status <= CL_INVALID_KERNEL_NAME && status >= CL_INVALID_KERNEL_ARGS)
  {
    return "Make the call match the kernel's name and parameters.";
  }
  return "Update the OpenCL driver, or choose another device with ITK_OCL_DEVICE.";
}
} // namespace

std::string
FormatBytes(std::uint64_t bytes)
{
  static constexpr const char * units[] = { "B", "KiB", "MiB", "GiB", "TiB" };
  auto                          amount = static_cast<double>(bytes);
  std::size_t                   unit = 0;
  for (; amount >= 1024 && unit + 1 < std::size(units); ++unit)
  {
    amount /= 1024;
  }
  std::ostringstream text;
  text.imbue(std::locale::classic());
  text << std::setprecision(4) << amount << ' ' << units[unit];
  return text.str();
}

bool
IsOutOfMemory(int status)
{
  return status == CL_MEM_OBJECT_ALLOCATION_FAILURE || status == CL_OUT_OF_RESOURCES || status == CL_OUT_OF_HOST_MEMORY;
}

std::string
ExplainStatus(int status)
{
  return NameOfStatus(status) + ". " + CureFor(status);
}

void
ThrowError(const std::string & message)
{
  throw ExceptionObject("OclImaging", 0, message, "");
}

void
ThrowUnsupported(const std::string & message)
{
  throw OclUnsupportedError("OclImaging", 0, message, "");
}
} // namespace ocl
} // namespace itk
