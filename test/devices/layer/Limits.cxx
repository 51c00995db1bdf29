// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// Refuses the buffers and launches that exceed the profile's limits.

#include "Layer.h"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <map>
#include <mutex>
#include <numeric>
#include <string>

namespace test::devices
{
namespace
{
struct Argument
{
  std::size_t bytes{};
  /** The size of the buffer, if the parameter is a pointer to constant memory. */
  std::size_t constantBytes{};
};

/** Each kernel's arguments, by their places. Never destroyed, because OpenCL is still called during exit. */
auto &     argumentsOf = *new std::map<cl_kernel, std::map<cl_uint, Argument>>;
std::mutex argumentsMutex;

cl_int
CheckArguments(const Profile & profile, cl_kernel kernel)
{
  cl_ulong localBytes = 0;
  NEXT(clGetKernelWorkGroupInfo)(kernel, nullptr, CL_KERNEL_LOCAL_MEM_SIZE, sizeof(localBytes), &localBytes, nullptr);
  bool        fits = localBytes <= profile.localBytes;
  std::size_t parameterBytes = 0;
  cl_uint     constants = 0;

  const std::lock_guard lock(argumentsMutex);
  for (const auto & [place, argument] : argumentsOf[kernel])
  {
    const std::size_t alignment = std::gcd(argument.bytes, sizeof(cl_double4));
    parameterBytes = (parameterBytes + alignment - 1) / alignment * alignment + argument.bytes;
    constants += argument.constantBytes > 0 ? 1 : 0;
    fits = fits && argument.constantBytes <= profile.constantBytes;
  }
  return fits && parameterBytes <= profile.parameterBytes && constants <= profile.constantArguments
           ? CL_SUCCESS
           : CL_OUT_OF_RESOURCES;
}

/** With ITK_OCL_TEST_LOST_DEVICE=N, the first device to have had N launches fails all further ones, as a GPU does
 * after a reset. */
bool
IsLost(cl_command_queue queue)
{
  static const char * const limit = std::getenv("ITK_OCL_TEST_LOST_DEVICE");
  static auto &             launches = *new std::map<cl_device_id, long>;
  static cl_device_id       lost = nullptr;
  if (!limit)
  {
    return false;
  }
  cl_device_id device = nullptr;
  NEXT(clGetCommandQueueInfo)(queue, CL_QUEUE_DEVICE, sizeof(cl_device_id), &device, nullptr);
  const std::lock_guard lock(argumentsMutex);
  lost = !lost && ++launches[device] > std::stol(limit) ? device : lost;
  return device == lost;
}

cl_int
CheckGroup(const Profile & profile, cl_uint axes, const size_t * global, const size_t * local)
{
  std::size_t items = 1;
  for (cl_uint axis = 0; axis < axes; ++axis)
  {
    if (local[axis] > profile.itemSizes.at(axis))
    {
      return CL_INVALID_WORK_ITEM_SIZE;
    }
    if (local[axis] == 0 || global[axis] % local[axis] != 0)
    {
      return CL_INVALID_WORK_GROUP_SIZE;
    }
    items *= local[axis];
  }
  return items > profile.largestGroupOfKernel ? CL_INVALID_WORK_GROUP_SIZE : CL_SUCCESS;
}
} // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
/** A real driver would take a misaligned buffer of the host, and copy it without a word. */
extern "C" cl_mem
clCreateBuffer(cl_context context, cl_mem_flags flags, size_t size, void * host, cl_int * status)
{
  const Profile & profile = ChosenProfile();
  const bool      isMisaligned = profile.hasUnifiedMemory && (flags & CL_MEM_USE_HOST_PTR) != 0 &&
                            (reinterpret_cast<std::uintptr_t>(host) % 4096 != 0 || size % 64 != 0);
  if (size <= profile.largestAllocation && !isMisaligned)
  {
    return NEXT(clCreateBuffer)(context, flags, size, host, status);
  }
  if (status)
  {
    *status = isMisaligned ? CL_INVALID_HOST_PTR : CL_INVALID_BUFFER_SIZE;
  }
  return nullptr;
}

extern "C" cl_int
clReleaseKernel(cl_kernel kernel)
{
  {
    // The count of references includes PoCL's own, so it cannot tell the program's last.
    const std::lock_guard lock(argumentsMutex);
    argumentsOf.erase(kernel);
  }
  return NEXT(clReleaseKernel)(kernel);
}

extern "C" cl_int
clSetKernelArg(cl_kernel kernel, cl_uint place, size_t size, const void * value)
{
  const cl_int status = NEXT(clSetKernelArg)(kernel, place, size, value);
  if (status == CL_SUCCESS)
  {
    cl_kernel_arg_address_qualifier space = 0;
    NEXT(clGetKernelArgInfo)(kernel, place, CL_KERNEL_ARG_ADDRESS_QUALIFIER, sizeof(space), &space, nullptr);
    Argument argument{ value ? size : sizeof(cl_mem) };
    if (space == CL_KERNEL_ARG_ADDRESS_CONSTANT && value)
    {
      cl_mem buffer = *static_cast<const cl_mem *>(value);
      NEXT(clGetMemObjectInfo)(buffer, CL_MEM_SIZE, sizeof(size_t), &argument.constantBytes, nullptr);
    }
    const std::lock_guard lock(argumentsMutex);
    argumentsOf[kernel][place] = argument;
  }
  return status;
}

extern "C" cl_int
clEnqueueNDRangeKernel(cl_command_queue queue,
                       cl_kernel        kernel,
                       cl_uint          axes,
                       const size_t *   offset,
                       const size_t *   global,
                       const size_t *   local,
                       cl_uint          count,
                       const cl_event * events,
                       cl_event *       event)
{
  if (IsLost(queue))
  {
    return CL_OUT_OF_RESOURCES;
  }
  const Profile & profile = ChosenProfile();
  // Left to itself, PoCL would choose a group within its own limits.
  const size_t chosen[] = { std::gcd(global[0], std::min(profile.itemSizes[0], profile.largestGroupOfKernel)), 1, 1 };
  local = local ? local : chosen;
  // Every failure is below CL_SUCCESS.
  const cl_int status = profile.launchesNothing
                          ? CL_INVALID_OPERATION
                          : std::min(CheckGroup(profile, axes, global, local), CheckArguments(profile, kernel));
  return status != CL_SUCCESS
           ? status
           : NEXT(clEnqueueNDRangeKernel)(queue, kernel, axes, offset, global, local, count, events, event);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
} // namespace test::devices
