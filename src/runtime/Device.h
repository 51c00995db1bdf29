// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_runtime_Device_h
#define OclImaging_runtime_Device_h

#include "itkOclRuntime.h"
#include "runtime/ConstantCache.h"
#include "runtime/GroupLimits.h"
#include "runtime/MemoryPool.h"
#include "runtime/ProgramCache.h"
#include "runtime/Staging.h"

#include <shared_mutex>

namespace itk::ocl
{
/** A started device, or a lane of one. Its threads share its one in-order queue, so a buffer can be reused as soon as
 * the last command that names it has been queued. */
class Device
{
public:
  Device(cl::Device device, OclDeviceInfo deviceInfo);

  /** One of so many lanes of the whole device. */
  Device(const Device & whole, unsigned int lanes);

  /** Waits for all that is on the queue. Use it in place of clFinish, which one driver gets wrong. */
  cl_int
  Drain() const;

  const cl::Device    handle;
  const OclDeviceInfo info;
  const GroupLimits   groups{ handle };
  const bool canRoundDivision{ (handle.getInfo<CL_DEVICE_SINGLE_FP_CONFIG>() & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT) !=
                               0 };
  /** Whether a kernel can make its writes visible to other work groups that are running. */
  const bool             hasDeviceFence{ HasDeviceFence(handle, info) };
  const cl::Context      context;
  const cl::CommandQueue queue{ this->MakeQueue() };
  /** The pool's budget is divided by this. */
  const unsigned int                  laneCount{ 1 };
  MemoryPool                          pool{ *this };
  const std::shared_ptr<ProgramCache> programs;
  ConstantCache                       constants;
  Staging                             staging{ context, queue };

  /** These have queues of their own, so they run beside the kernels and beside each other. */
  Staging blockUploads{ context, this->MakeQueue() };
  Staging blockDownloads{ context, this->MakeQueue() };

  /** Shared by the lanes, and held for a long run of launches. A driver serves threads faster in turn than at once. */
  const std::shared_ptr<std::mutex> launching{ std::make_shared<std::mutex>() };

  /** For MemoryLock. */
  std::shared_mutex memoryMutex;
  /** Held while waiting for that mutex, so that an exclusive lock is not overtaken for ever. */
  std::mutex memoryWaitMutex;

private:
  static bool
  HasDeviceFence(const cl::Device & device, const OclDeviceInfo & info);

  cl::CommandQueue
  MakeQueue() const;
};
} // namespace itk::ocl

#endif
