// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "faults/FaultLayer.h"

#include "detail/itkOclOpenCL.h"

#include <dlfcn.h>

#include <atomic>
#include <map>
#include <mutex>

namespace test::faults
{
namespace
{
struct Layer
{
  static Layer &
  Instance()
  {
    // The library releases buffers during exit.
    static auto * const instance = new Layer;
    return *instance;
  }

  struct Allocation
  {
    std::size_t bytes;
    int         references;
  };

  std::mutex                   mutex;
  Call                         call{};
  int                          callsToPass{ -1 };
  cl_int                       status{ CL_SUCCESS };
  bool                         hasFailed{ false };
  std::uint64_t                limit{ UINT64_MAX };
  std::uint64_t                bytes{ 0 };
  std::map<cl_mem, Allocation> buffers;
  std::atomic<bool>            isDrained{ true };
};

cl_int
FaultOf(Call call, std::size_t newBytes = 0)
{
  Layer &               layer = Layer::Instance();
  const std::lock_guard lock(layer.mutex);
  if (layer.call == call && layer.callsToPass >= 0 && layer.callsToPass-- == 0)
  {
    layer.hasFailed = true;
    return layer.status;
  }
  return newBytes > 0 && layer.bytes + newBytes > layer.limit ? CL_MEM_OBJECT_ALLOCATION_FAILURE : CL_SUCCESS;
}

void
AddReferences(cl_mem buffer, int change)
{
  Layer &               layer = Layer::Instance();
  const std::lock_guard lock(layer.mutex);
  if (const auto found = layer.buffers.find(buffer);
      found != layer.buffers.end() && (found->second.references += change) == 0)
  {
    layer.bytes -= found->second.bytes;
    layer.buffers.erase(found);
  }
}

/** Returns null, with the status, if the call is to fail. */
template <typename TMake>
auto
MakeUnless(cl_int fault, cl_int * status, const TMake & make) -> decltype(make())
{
  if (fault != CL_SUCCESS && status)
  {
    *status = fault;
  }
  return fault == CL_SUCCESS ? make() : nullptr;
}
} // namespace

void
Arm(Call call, int callsToPass, int status)
{
  Layer &               layer = Layer::Instance();
  const std::lock_guard lock(layer.mutex);
  layer.call = call;
  layer.callsToPass = callsToPass;
  layer.status = status;
}

bool
Disarm()
{
  Layer &               layer = Layer::Instance();
  const std::lock_guard lock(layer.mutex);
  layer.callsToPass = -1;
  return std::exchange(layer.hasFailed, false);
}

void
LimitMemory(std::uint64_t bytes)
{
  const std::lock_guard lock(Layer::Instance().mutex);
  Layer::Instance().limit = bytes;
}

std::size_t
CountBuffers()
{
  const std::lock_guard lock(Layer::Instance().mutex);
  return Layer::Instance().buffers.size();
}

bool
IsDrained()
{
  return Layer::Instance().isDrained;
}

#define REAL(function)                                                                             \
  [] {                                                                                             \
    static const auto real = reinterpret_cast<decltype(&::function)>(dlsym(RTLD_NEXT, #function)); \
    return real;                                                                                   \
  }()

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
#pragma GCC visibility push(default)
extern "C"
{
  cl_mem
  clCreateBuffer(cl_context context, cl_mem_flags flags, size_t size, void * host, cl_int * status)
  {
    const std::size_t bytes = (flags & (CL_MEM_ALLOC_HOST_PTR | CL_MEM_USE_HOST_PTR)) != 0 ? 0 : size;
    cl_mem            buffer = MakeUnless(FaultOf(Call::Allocation, bytes), status, [&] {
      return REAL(clCreateBuffer)(context, flags, size, host, status);
    });
    if (buffer && (flags & CL_MEM_ALLOC_HOST_PTR) == 0)
    {
      const std::lock_guard lock(Layer::Instance().mutex);
      Layer::Instance().buffers[buffer] = { bytes, 1 };
      Layer::Instance().bytes += bytes;
    }
    return buffer;
  }

  cl_int
  clRetainMemObject(cl_mem buffer)
  {
    AddReferences(buffer, 1);
    return REAL(clRetainMemObject)(buffer);
  }

  cl_int
  clReleaseMemObject(cl_mem buffer)
  {
    AddReferences(buffer, -1);
    return REAL(clReleaseMemObject)(buffer);
  }

  cl_int
  clBuildProgram(cl_program           program,
                 cl_uint              count,
                 const cl_device_id * devices,
                 const char *         options,
                 void(CL_CALLBACK * notify)(cl_program, void *),
                 void * data)
  {
    const cl_int fault = FaultOf(Call::Build);
    return fault != CL_SUCCESS ? fault : REAL(clBuildProgram)(program, count, devices, options, notify, data);
  }

  cl_kernel
  clCreateKernel(cl_program program, const char * name, cl_int * status)
  {
    return MakeUnless(FaultOf(Call::Launch), status, [&] { return REAL(clCreateKernel)(program, name, status); });
  }

  cl_int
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
    if (const cl_int fault = FaultOf(Call::Launch); fault != CL_SUCCESS)
    {
      return fault;
    }
    Layer::Instance().isDrained = false;
    return REAL(clEnqueueNDRangeKernel)(queue, kernel, axes, offset, global, local, count, events, event);
  }

  cl_int
  clEnqueueWriteBuffer(cl_command_queue queue,
                       cl_mem           buffer,
                       cl_bool          blocks,
                       size_t           offset,
                       size_t           size,
                       const void *     host,
                       cl_uint          count,
                       const cl_event * events,
                       cl_event *       event)
  {
    const cl_int fault = FaultOf(Call::Transfer);
    return fault != CL_SUCCESS
             ? fault
             : REAL(clEnqueueWriteBuffer)(queue, buffer, blocks, offset, size, host, count, events, event);
  }

  cl_int
  clEnqueueReadBuffer(cl_command_queue queue,
                      cl_mem           buffer,
                      cl_bool          blocks,
                      size_t           offset,
                      size_t           size,
                      void *           host,
                      cl_uint          count,
                      const cl_event * events,
                      cl_event *       event)
  {
    const cl_int fault = FaultOf(Call::Transfer);
    return fault != CL_SUCCESS
             ? fault
             : REAL(clEnqueueReadBuffer)(queue, buffer, blocks, offset, size, host, count, events, event);
  }

  void *
  clEnqueueMapBuffer(cl_command_queue queue,
                     cl_mem           buffer,
                     cl_bool          blocks,
                     cl_map_flags     flags,
                     size_t           offset,
                     size_t           size,
                     cl_uint          count,
                     const cl_event * events,
                     cl_event *       event,
                     cl_int *         status)
  {
    return MakeUnless(FaultOf(Call::Transfer), status, [&] {
      return REAL(clEnqueueMapBuffer)(queue, buffer, blocks, flags, offset, size, count, events, event, status);
    });
  }

  // A wait that fails reports what went wrong in the queue, which has ended by then.
  cl_int
  clFinish(cl_command_queue queue)
  {
    const cl_int status = REAL(clFinish)(queue);
    Layer::Instance().isDrained = true;
    return std::min(status, FaultOf(Call::Wait));
  }

  cl_int
  clWaitForEvents(cl_uint count, const cl_event * events)
  {
    const cl_int status = REAL(clWaitForEvents)(count, events);
    return std::min(status, FaultOf(Call::Wait));
  }
}
#pragma GCC visibility pop
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
} // namespace test::faults
