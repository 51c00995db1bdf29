// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_runtime_Device_h
#define OclImaging_runtime_Device_h

#include "itkOclRuntime.h"
#include "runtime/MemoryPool.h"
#include "runtime/ProgramCache.h"
#include "runtime/Staging.h"

#include <shared_mutex>

namespace itk::ocl
{
/** A started device. All threads share its one in-order queue, so a buffer can be reused as soon as the
 * last command that names it has been queued. */
class Device
{
public:
  Device(cl::Device device, OclDeviceInfo deviceInfo);

  /** Waits for all that is on the queue. Use it in place of clFinish, which one driver gets wrong. */
  cl_int
  Drain() const;

  const cl::Device       handle;
  const OclDeviceInfo    info;
  const cl::Context      context;
  const cl::CommandQueue queue;
  MemoryPool             pool{ *this };
  ProgramCache           programs{ *this };
  Staging                staging{ context, queue };

  /** These have queues of their own, so they run beside the kernels and beside each other. */
  Staging blockUploads;
  Staging blockDownloads;

  /** For Turn. */
  std::shared_mutex turn;
  /** Held while waiting for the turn, so that a sole turn is not overtaken for ever. */
  std::mutex turnQueue;
};
} // namespace itk::ocl

#endif
