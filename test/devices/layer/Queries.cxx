// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// What the layer says of the device.

#include "Layer.h"

#include <algorithm>
#include <cstring>
#include <functional>
#include <vector>

namespace test::devices
{
namespace
{
/** Where a query wants its result. */
struct Answer
{
  cl_int
  Give(const void * bytes, std::size_t count) const
  {
    if (value && size < count)
    {
      return CL_INVALID_VALUE;
    }
    if (value)
    {
      std::memcpy(value, bytes, count);
    }
    if (written)
    {
      *written = count;
    }
    return CL_SUCCESS;
  }

  template <typename TValue>
  cl_int
  operator()(const TValue & result) const
  {
    return this->Give(&result, sizeof(result));
  }

  cl_int
  operator()(const std::string & text) const
  {
    return this->Give(text.c_str(), text.size() + 1);
  }

  std::size_t   size;
  void *        value;
  std::size_t * written;
};

std::string
ExtensionsOf(const Profile & profile)
{
  return std::string("cl_khr_byte_addressable_store cl_khr_global_int32_base_atomics "
                     "cl_khr_global_int32_extended_atomics cl_khr_local_int32_base_atomics "
                     "cl_khr_local_int32_extended_atomics") +
         (profile.hasDouble ? " cl_khr_fp64" : "") +
         (profile.hasLongAtomics ? " cl_khr_int64_base_atomics cl_khr_int64_extended_atomics" : "") +
         (profile.isEmbedded && profile.hasLongs ? " cles_khr_int64" : "");
}

cl_uint
AsBool(bool value)
{
  return value ? CL_TRUE : CL_FALSE;
}

bool
IsPocl(cl_platform_id platform)
{
  std::array<char, 256> name{};
  NEXT(clGetPlatformInfo)(platform, CL_PLATFORM_NAME, name.size(), name.data(), nullptr);
  return std::string(name.data()) == "Portable Computing Language";
}
} // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
/** Hides the other platforms, whose devices the profile does not describe. */
extern "C" cl_int
clGetPlatformIDs(cl_uint room, cl_platform_id * platforms, cl_uint * count)
{
  std::vector<cl_platform_id> all(64);
  cl_uint                     found = 0;
  const cl_int                status = NEXT(clGetPlatformIDs)(all.size(), all.data(), &found);
  all.erase(std::remove_if(all.begin(), all.begin() + found, std::not_fn(IsPocl)), all.end());
  std::copy_n(all.begin(), std::min<std::size_t>(room, all.size()), platforms);
  if (count)
  {
    *count = all.size();
  }
  return status;
}

extern "C" cl_int
clGetDeviceIDs(cl_platform_id platform, cl_device_type type, cl_uint room, cl_device_id * devices, cl_uint * count)
{
  return (type & (CL_DEVICE_TYPE_GPU | CL_DEVICE_TYPE_DEFAULT)) == 0
           ? CL_DEVICE_NOT_FOUND
           : NEXT(clGetDeviceIDs)(platform, CL_DEVICE_TYPE_CPU, room, devices, count);
}

extern "C" cl_int
clGetDeviceInfo(cl_device_id device, cl_device_info name, size_t size, void * value, size_t * written)
{
  const Profile & profile = ChosenProfile();
  const Answer    answer{ size, value, written };
  const auto      withinPocl = [&](cl_ulong bytes) {
    cl_ulong real = 0;
    NEXT(clGetDeviceInfo)(device, name, sizeof(real), &real, nullptr);
    return answer(std::min(bytes, real));
  };
  const cl_device_fp_config usualFloats = CL_FP_INF_NAN | CL_FP_ROUND_TO_NEAREST;
  switch (name)
  {
    case CL_DEVICE_TYPE:
      return answer(cl_device_type{ CL_DEVICE_TYPE_GPU });
    case CL_DEVICE_NAME:
      return answer(profile.name + " (simulated)");
    case CL_DEVICE_VERSION:
      return answer(profile.version + ' ');
    case CL_DEVICE_OPENCL_C_VERSION:
      return answer("OpenCL C " + profile.language + ' ');
    case CL_DEVICE_PROFILE:
      return answer(std::string(profile.isEmbedded ? "EMBEDDED_PROFILE" : "FULL_PROFILE"));
    case CL_DEVICE_EXTENSIONS:
      return answer(ExtensionsOf(profile));
    case CL_DEVICE_COMPILER_AVAILABLE:
    case CL_DEVICE_LINKER_AVAILABLE:
      return answer(AsBool(profile.hasCompiler));
    case CL_DEVICE_SINGLE_FP_CONFIG:
      return answer(usualFloats | (profile.hasDenormals ? CL_FP_DENORM : 0));
    case CL_DEVICE_DOUBLE_FP_CONFIG:
      return answer(profile.hasDouble ? usualFloats | CL_FP_DENORM | CL_FP_FMA : 0);
    case CL_DEVICE_MAX_COMPUTE_UNITS:
      return answer(profile.computeUnits);
    case CL_DEVICE_MAX_WORK_GROUP_SIZE:
      return answer(profile.largestGroup);
    case CL_DEVICE_MAX_WORK_ITEM_SIZES:
      return answer(profile.itemSizes);
    case CL_DEVICE_GLOBAL_MEM_SIZE:
      return withinPocl(profile.globalBytes);
    case CL_DEVICE_MAX_MEM_ALLOC_SIZE:
      return withinPocl(profile.largestAllocation);
    case CL_DEVICE_LOCAL_MEM_SIZE:
      return answer(profile.localBytes);
    case CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE:
      return answer(profile.constantBytes);
    case CL_DEVICE_MAX_CONSTANT_ARGS:
      return answer(profile.constantArguments);
    case CL_DEVICE_MAX_PARAMETER_SIZE:
      return answer(profile.parameterBytes);
    case CL_DEVICE_MEM_BASE_ADDR_ALIGN:
      return answer(profile.baseAlignmentBits);
    case CL_DEVICE_HOST_UNIFIED_MEMORY:
      return answer(AsBool(profile.hasUnifiedMemory));
    default:
      return NEXT(clGetDeviceInfo)(device, name, size, value, written);
  }
}

extern "C" cl_int
clGetKernelWorkGroupInfo(cl_kernel                 kernel,
                         cl_device_id              device,
                         cl_kernel_work_group_info name,
                         size_t                    size,
                         void *                    value,
                         size_t *                  written)
{
  return name == CL_KERNEL_WORK_GROUP_SIZE ? Answer{ size, value, written }(ChosenProfile().largestGroupOfKernel)
                                           : NEXT(clGetKernelWorkGroupInfo)(kernel, device, name, size, value, written);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
} // namespace test::devices
