// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// The layer itself: it must take all that a profile allows, and nothing more.

#include "support/Simulation.h"

#include "detail/itkOclOpenCL.h"

#include <gtest/gtest.h>

namespace test
{
namespace
{
/** Bare OpenCL, with none of the library in between. */
struct Gpu
{
  cl_int
  Build(const std::string & source, const std::string & options = "")
  {
    const cl::Program program(context, source);
    const cl_int      status = program.build(options.c_str());
    kernel = cl::Kernel(program, "Test");
    return status;
  }

  /** Builds a kernel whose first parameter is a buffer of 64 KiB, `out`. */
  cl_int
  BuildBody(const std::string & body, const std::string & parameters = "")
  {
    const cl_int status = this->Build("kernel void Test(global int * out" + parameters + ") {" + body + "}");
    kernel.setArg(0, out);
    return status;
  }

  cl_int
  Launch(const cl::NDRange & group = cl::NDRange(1)) const
  {
    const cl_int status = queue.enqueueNDRangeKernel(kernel, cl::NullRange, group, group);
    return status != CL_SUCCESS ? status : queue.finish();
  }

  cl_int
  Allocate(std::size_t bytes, void * host = nullptr) const
  {
    cl_int           status = CL_SUCCESS;
    const cl::Buffer buffer(context, host ? CL_MEM_USE_HOST_PTR : CL_MEM_READ_WRITE, bytes, host, &status);
    return status;
  }

  static cl::Device
  Find()
  {
    std::vector<cl::Device> devices;
    cl::Platform::getDefault().getDevices(CL_DEVICE_TYPE_GPU, &devices);
    return devices.at(0);
  }

  cl::Device       device = Find();
  cl::Context      context{ device };
  cl::CommandQueue queue{ context, device };
  cl::Buffer       out{ context, CL_MEM_READ_WRITE, 64 << 10 };
  cl::Kernel       kernel;
};

constexpr const char * UsesDouble = "double wide = *out; *out = wide * wide;";
constexpr const char * UsesDoubleLiteral = "float narrow = *out; *out = narrow * 0.1;";
constexpr const char * UsesLongAtomics = "atom_add((global long *)out, 1L);";

TEST(Layer, ReportsTheProfile)
{
  CONTINUE_UNDER("apple-m1");
  const cl::Device device = Gpu::Find();
  EXPECT_EQ(device.getInfo<CL_DEVICE_NAME>(), "Apple M1 (simulated)");
  EXPECT_EQ(device.getInfo<CL_DEVICE_TYPE>(), CL_DEVICE_TYPE_GPU);
  EXPECT_EQ(device.getInfo<CL_DEVICE_PROFILE>(), "FULL_PROFILE");
  EXPECT_EQ(device.getInfo<CL_DEVICE_MAX_WORK_ITEM_SIZES>(), std::vector<std::size_t>(3, 256));
  EXPECT_EQ(device.getInfo<CL_DEVICE_LOCAL_MEM_SIZE>(), 32768);
  EXPECT_EQ(device.getInfo<CL_DEVICE_MAX_CONSTANT_ARGS>(), 31);
  EXPECT_EQ(device.getInfo<CL_DEVICE_DOUBLE_FP_CONFIG>(), 0);
  EXPECT_EQ(device.getInfo<CL_DEVICE_EXTENSIONS>().find("64"), std::string::npos);
}

TEST(Layer, HoldsAGroupToTheKernelsLimit)
{
  CONTINUE_UNDER("apple-m1");
  Gpu gpu;
  ASSERT_EQ(gpu.BuildBody("out[get_global_id(0)] = get_local_size(0);"), CL_SUCCESS);
  EXPECT_EQ(gpu.device.getInfo<CL_DEVICE_MAX_WORK_GROUP_SIZE>(), 256);
  EXPECT_EQ(gpu.kernel.getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(gpu.device), 64);
  EXPECT_EQ(gpu.Launch(cl::NDRange(64)), CL_SUCCESS);
  EXPECT_EQ(gpu.Launch(cl::NDRange(65)), CL_INVALID_WORK_GROUP_SIZE);
  EXPECT_EQ(gpu.Launch(cl::NDRange(8, 4, 4)), CL_INVALID_WORK_GROUP_SIZE);

  cl_int chosen = 0;
  gpu.queue.enqueueNDRangeKernel(gpu.kernel, cl::NullRange, cl::NDRange(8192));
  gpu.queue.enqueueReadBuffer(gpu.out, CL_TRUE, 0, sizeof(chosen), &chosen);
  EXPECT_EQ(chosen, 64);
}

TEST(Layer, HoldsEachAxisToItsLimit)
{
  CONTINUE_UNDER("narrow-groups");
  Gpu gpu;
  ASSERT_EQ(gpu.BuildBody(""), CL_SUCCESS);
  EXPECT_EQ(gpu.Launch(cl::NDRange(8, 2, 1)), CL_SUCCESS);
  for (const cl::NDRange & group : { cl::NDRange(9), cl::NDRange(1, 3), cl::NDRange(1, 1, 2) })
  {
    EXPECT_EQ(gpu.Launch(group), CL_INVALID_WORK_ITEM_SIZE);
  }
}

TEST(Layer, CountsLocalMemoryOfBothKinds)
{
  CONTINUE_UNDER("minimum");
  Gpu gpu;
  ASSERT_EQ(gpu.BuildBody("volatile local int own[4096]; own[*out] = 1; *out = own[out[1]];", ", local int * given"),
            CL_SUCCESS);
  gpu.queue.enqueueFillBuffer(gpu.out, cl_int{}, 0, 2 * sizeof(cl_int));
  gpu.kernel.setArg(1, cl::Local(16384));
  EXPECT_EQ(gpu.Launch(), CL_SUCCESS);
  gpu.kernel.setArg(1, cl::Local(16388));
  EXPECT_EQ(gpu.Launch(), CL_OUT_OF_RESOURCES);
}

TEST(Layer, LimitsConstantMemory)
{
  CONTINUE_UNDER("minimum");
  Gpu        gpu;
  const auto launchWith = [&gpu](int count, std::size_t bytes) {
    std::string parameters;
    for (int number = 0; number < count; ++number)
    {
      parameters += ", constant int * table" + std::to_string(number);
    }
    EXPECT_EQ(gpu.BuildBody("", parameters), CL_SUCCESS);
    const cl::Buffer table(gpu.context, CL_MEM_READ_ONLY, bytes);
    for (int number = 0; number < count; ++number)
    {
      gpu.kernel.setArg(1 + number, table);
    }
    return gpu.Launch();
  };
  EXPECT_EQ(launchWith(8, 65536), CL_SUCCESS);
  EXPECT_EQ(launchWith(8, 65540), CL_OUT_OF_RESOURCES);
  EXPECT_EQ(launchWith(9, 4), CL_OUT_OF_RESOURCES);
}

TEST(Layer, LimitsTheParameters)
{
  CONTINUE_UNDER("minimum");
  Gpu gpu;
  for (const std::size_t bytes : { 1024 - sizeof(cl_mem), 1025 - sizeof(cl_mem) })
  {
    ASSERT_EQ(gpu.Build("typedef struct { char bytes[" + std::to_string(bytes) +
                        "]; } Large; kernel void Test(global int * out, Large large) {}"),
              CL_SUCCESS);
    gpu.kernel.setArg(0, gpu.out);
    gpu.kernel.setArg(1, bytes, std::vector<char>(bytes).data());
    EXPECT_EQ(gpu.Launch(), bytes + sizeof(cl_mem) <= 1024 ? CL_SUCCESS : CL_OUT_OF_RESOURCES);
  }
}

TEST(Layer, LimitsAnAllocation)
{
  CONTINUE_UNDER("minimum");
  EXPECT_EQ(Gpu().Allocate(128 << 20), CL_SUCCESS);
  EXPECT_EQ(Gpu().Allocate((128 << 20) + 1), CL_INVALID_BUFFER_SIZE);
}

TEST(Layer, SharesOnlyAlignedBuffers)
{
  CONTINUE_UNDER("intel-uhd");
  alignas(4096) static char pages[8192];
  const Gpu                 gpu;
  EXPECT_EQ(gpu.Allocate(192, pages), CL_SUCCESS);
  EXPECT_EQ(gpu.Allocate(160, pages), CL_INVALID_HOST_PTR);
  EXPECT_EQ(gpu.Allocate(192, pages + 2048), CL_INVALID_HOST_PTR);
}

TEST(Layer, BuildsNothingThatTheProfileLacks)
{
  CONTINUE_UNDER("minimum");
  Gpu gpu;
  EXPECT_EQ(gpu.BuildBody("float narrow = *out; atomic_add(out, (int)(narrow * 0.1f));"), CL_SUCCESS);
  for (const char * body : { UsesDouble, UsesDoubleLiteral, UsesLongAtomics, "int quad = *out;" })
  {
    EXPECT_EQ(gpu.BuildBody(body), CL_BUILD_PROGRAM_FAILURE) << body;
  }
  EXPECT_EQ(gpu.Build("kernel void Test(global REAL * out) {}", "-D REAL=double4 -w"), CL_BUILD_PROGRAM_FAILURE);
  EXPECT_EQ(gpu.Build("#if defined(cl_khr_fp64) || __OPENCL_C_VERSION__ != 120\n#error\n#endif\nkernel void Test() {}"),
            CL_SUCCESS);
  EXPECT_EQ(gpu.Build("kernel void Test() {}", "-cl-std=CL2.0"), CL_INVALID_BUILD_OPTIONS);
}

TEST(Layer, BuildsWhatTheProfileHas)
{
  CONTINUE_UNDER("amd-rx570");
  EXPECT_EQ(Gpu().BuildBody(std::string(UsesDouble) + UsesDoubleLiteral + UsesLongAtomics), CL_SUCCESS);
}

TEST(Layer, TheEmbeddedProfileHasNoLongs)
{
  CONTINUE_UNDER("embedded");
  Gpu gpu;
  EXPECT_EQ(gpu.device.getInfo<CL_DEVICE_PROFILE>(), "EMBEDDED_PROFILE");
  EXPECT_EQ(gpu.BuildBody("*out = 1;"), CL_SUCCESS);
  EXPECT_EQ(gpu.BuildBody("*out = (long)*out >> 8;"), CL_BUILD_PROGRAM_FAILURE);
}
} // namespace
} // namespace test
