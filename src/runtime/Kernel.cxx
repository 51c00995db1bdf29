// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "itkOclKernel.h"

#include "runtime/Device.h"
#include "runtime/Errors.h"

namespace itk::ocl
{
Kernel::Kernel(Job & job, const std::string & source, std::string name, const Defines & defines)
  : m_Job(job)
  , m_Name(std::move(name))
{
  // Threads share programs but not kernel objects, whose arguments are not thread-safe.
  cl_int status = CL_SUCCESS;
  m_Kernel = cl::Kernel(job.GetDevice().programs->Get(job, source, defines.GetOptions()), m_Name.c_str(), &status);
  job.Check(status, "creating the kernel " + m_Name);
}

void
Kernel::AddArgument(const Volume & volume)
{
  const Buffer * const buffer = volume.buffer.get();
  if (!buffer || buffer->bytes < volume.Bytes() || buffer->device != &m_Job.GetDevice())
  {
    const std::string found =
      !buffer ? "no buffer" : "a buffer of " + FormatBytes(buffer->bytes) + " on " + buffer->device->info.Name;
    m_Job.Fail("argument " + std::to_string(m_NextArgument) + " of the kernel " + m_Name + " describes " +
               volume.Describe() + " but has " + found + ". Pass a volume as this execution returned it.");
  }
  m_Buffers.resize(std::max<std::size_t>(m_Buffers.size(), m_NextArgument + 1));
  m_Buffers[m_NextArgument] = volume.buffer;
  cl_mem handle = buffer->handle.get();
  this->AddBytes(&handle, sizeof(cl_mem));
}

void
Kernel::AddArgument(const IfAny & optional)
{
  optional.volume.buffer ? this->AddArgument(optional.volume) : this->AddBytes(nullptr, sizeof(cl_mem));
}

void
Kernel::AddReals(ScalarType type, const std::vector<double> & values)
{
  if (type == ScalarType::Float64)
  {
    this->AddBytes(values.data(), values.size() * sizeof(double));
  }
  else
  {
    const std::vector<float> rounded(values.begin(), values.end());
    this->AddBytes(rounded.data(), rounded.size() * sizeof(float));
  }
}

void
Kernel::AddBytes(const void * value, std::size_t bytes)
{
  if (const cl_int status = m_Kernel.setArg(m_NextArgument, bytes, value); status != CL_SUCCESS)
  {
    m_Job.Check(status,
                "setting argument " + std::to_string(m_NextArgument) + " of the kernel " + m_Name + " to " +
                  FormatBytes(bytes));
  }
  ++m_NextArgument;
}

std::size_t
Kernel::GetLargestGroup() const
{
  cl_int            status = CL_SUCCESS;
  const std::size_t largest = m_Kernel.getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(m_Job.GetDevice().handle, &status);
  m_Job.Check(status, "querying the kernel " + m_Name);
  return largest;
}

void
Kernel::Launch(const cl::NDRange & global, const cl::NDRange & local, const cl::NDRange & offset)
{
  std::size_t items = 1;
  for (std::size_t axis = 0; axis < global.dimensions(); ++axis)
  {
    items *= global.get()[axis];
  }
  if (items == 0)
  {
    return;
  }
  if (const cl_int status = m_Job.GetDevice().queue.enqueueNDRangeKernel(m_Kernel, offset, global, local);
      status != CL_SUCCESS)
  {
    m_Job.Check(status, "launching the kernel " + m_Name + " over " + std::to_string(items) + " work items");
  }
  m_Job.Count(&OclStatistics::Launches);
}
} // namespace itk::ocl
