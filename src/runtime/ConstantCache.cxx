// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "runtime/ConstantCache.h"

#include "runtime/Device.h"

namespace itk::ocl
{
std::shared_ptr<Buffer>
ConstantCache::Get(const Job & job, std::string content)
{
  const std::lock_guard lock(m_Mutex);
  if (const auto found = m_Buffers.find(content); found != m_Buffers.end())
  {
    return found->second;
  }

  constexpr std::size_t mostBuffers = 64;
  if (m_Buffers.size() == mostBuffers)
  {
    m_Buffers.clear();
  }
  Device &   device = job.GetDevice();
  cl_int     status = CL_SUCCESS;
  cl::Buffer handle(device.context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, content.size(), content.data(), &status);
  job.Check(status, "sending " + std::to_string(content.size()) + " bytes of constants");
  const auto buffer = std::make_shared<Buffer>(Buffer{ &device, std::move(handle), content.size() });
  return m_Buffers.emplace(std::move(content), buffer).first->second;
}

void
ConstantCache::Clear()
{
  const std::lock_guard lock(m_Mutex);
  m_Buffers.clear();
}
} // namespace itk::ocl
