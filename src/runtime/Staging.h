// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_runtime_Staging_h
#define OclImaging_runtime_Staging_h

#include "itkOclOpenCL.h"
#include "runtime/HostBlock.h"

#include <array>
#include <mutex>
#include <vector>

namespace itk::ocl
{
/** Moves large buffers through pinned memory, which the bus reads several times faster than ordinary memory.
 * Each of several threads copies between the image and one of its two pinned slots while the bus works on
 * the other. Both calls return an OpenCL status, and are done with the host's memory by then. */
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
    void *     pinned{};
    cl::Event  transfer;

    cl_int
    Wait();
  };
  using Lane = std::array<Slot, 2>;
  class Chunks;

  /** How many threads should share the transfer, with a lane ready for each. 0: copy directly. */
  std::size_t
  PrepareLanes(const HostBlock & host);

  template <typename TWork>
  cl_int
  RunLanes(std::size_t count, const TWork & work);

  const cl::Context &    m_Context;
  const cl::CommandQueue m_Queue;
  std::mutex             m_Mutex;
  std::vector<Lane>      m_Lanes;
};

/** Asks for huge pages, which halve the cost of first touching a large new buffer. */
void
AdviseHugePages(void * host, std::size_t bytes);
} // namespace itk::ocl

#endif
