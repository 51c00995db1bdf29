// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "runtime/Device.h"

#include "runtime/Errors.h"

namespace itk::ocl
{
namespace
{
void
CheckStart(cl_int status, const OclDeviceInfo & info)
{
  if (status != CL_SUCCESS)
  {
    ThrowUnsupported("The device " + info.Name + " could not be started: " + ExplainStatus(status));
  }
}

cl::Context
MakeContext(const cl::Device & device, const OclDeviceInfo & info)
{
  cl_int      status = CL_SUCCESS;
  cl::Context context(device, nullptr, nullptr, nullptr, &status);
  CheckStart(status, info);
  return context;
}
} // namespace

Device::Device(cl::Device device, OclDeviceInfo deviceInfo)
  : handle(std::move(device))
  , info(std::move(deviceInfo))
  , context(MakeContext(handle, info))
  , programs(std::make_shared<ProgramCache>(*this))
{}

Device::Device(const Device & whole, unsigned int lanes)
  : handle(whole.handle)
  , info(whole.info)
  , context(whole.context)
  // PoCL can abort if two queues run one kernel at once on grids of different sizes.
  , queue(info.Platform == "Portable Computing Language" ? whole.queue : this->MakeQueue())
  , laneCount(lanes)
  , programs(whole.programs)
  , launching(whole.launching)
{}

bool
Device::HasDeviceFence(const cl::Device & device, const OclDeviceInfo & info)
{
  // NVIDIA's memory model starts with Volta.
  cl_uint generation = 0;
  return info.Platform == "NVIDIA CUDA" &&
         device.getInfo(CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV, &generation) == CL_SUCCESS && generation >= 7;
}

cl::CommandQueue
Device::MakeQueue() const
{
  cl_int           status = CL_SUCCESS;
  cl::CommandQueue made(context, handle, 0, &status);
  CheckStart(status, info);
  return made;
}

cl_int
Device::Drain() const
{
  // Mesa 22's clFinish does not wait for commands that were flushed before.
  cl_int status = CL_SUCCESS;
  if (info.Platform == "rusticl")
  {
    cl::Event marker;
    status = queue.enqueueMarkerWithWaitList(nullptr, &marker);
    queue.flush();
    status = status != CL_SUCCESS ? status : marker.wait();
  }
  // Every failure is below CL_SUCCESS.
  return std::min(status, queue.finish());
}
} // namespace itk::ocl
