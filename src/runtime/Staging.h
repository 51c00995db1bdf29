// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_runtime_Staging_h
#define OclImaging_runtime_Staging_h

#include "detail/itkOclOpenCL.h"
#include "runtime/WorkerThreads.h"
#include "runtime/HostBlock.h"

namespace itk::ocl
{
/** Moves large buffers through a ring of pinned slots, which the bus reads several times faster than ordinary memory.
 * Worker threads copy between the image and some slots while the bus works on others. Only the caller talks to the
 * driver, whose calls do not run in parallel. Both calls return an OpenCL status, and are done with the host's memory
 * by then.
 */
class Staging
{
public:
  Staging(const cl::Context & context, cl::CommandQueue queue)
    : m_Context(context)
    , m_Queue(std::move(queue))
  {}

  cl_int
  Upload(const HostBlock & host, const cl::Buffer & buffer);

  cl_int
  Download(const cl::Buffer & buffer, const HostBlock & host);

private:
  struct Slot
  {
    cl::Buffer buffer;
    char *     pinned{};
    cl::Event  transfer;

    cl_int
    Wait();
  };
  class Spans;

  /** Whether the transfer is worth staging, and there are slots enough. */
  bool
  PrepareSlots(const Spans & spans);

  /** Has the workers call copy(offset, bytes, pinned) for each piece that is released. */
  void
  AssignCopying(const Spans & spans, const std::function<void(std::size_t, std::size_t, char *)> & copy);

  Slot &
  SlotOf(std::size_t span)
  {
    return m_Slots[span % m_Slots.size()];
  }

  /** Waits for the workers and the bus. */
  cl_int
  Conclude(cl_int status);

  const cl::Context &    m_Context;
  const cl::CommandQueue m_Queue;
  std::mutex             m_Mutex;
  std::vector<Slot>      m_Slots;
  WorkerThreads          m_Workers;
};
} // namespace itk::ocl

#endif
