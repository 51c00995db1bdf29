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
  this->Build(source, defines);
}

Kernel::Kernel(Job & job, const std::string & source, std::string name, const Defines & defines, FixedGroup group)
  : m_Job(job)
  , m_Name(std::move(name))
{
  // Only the compiled kernel tells how large its groups may be, and how much local memory they take.
  const Device & device = job.GetDevice();
  for (m_FixedGroup = device.groups.Fit(group.wish);; m_FixedGroup = this->FitGroup(m_FixedGroup / 2))
  {
    this->Build(source, Defines(defines).Set("GROUP", static_cast<std::int64_t>(m_FixedGroup)));
    const cl_ulong localBytes = m_Kernel.getWorkGroupInfo<CL_KERNEL_LOCAL_MEM_SIZE>(device.handle);
    if (m_FixedGroup <= m_LargestGroup && localBytes <= device.info.LocalMemoryBytes)
    {
      return;
    }
    if (m_FixedGroup == 1)
    {
      job.Refuse("the kernel " + m_Name + " needs " + FormatBytes(localBytes) +
                 " of local memory, and the device has " + FormatBytes(device.info.LocalMemoryBytes) +
                 ". Choose another device with ITK_OCL_DEVICE.");
    }
  }
}

void
Kernel::Build(const std::string & source, const Defines & defines)
{
  // Threads share programs but not kernel objects, whose arguments are not thread-safe.
  const Device & device = m_Job.GetDevice();
  cl_int         status = CL_SUCCESS;
  m_Kernel = cl::Kernel(device.programs->Get(m_Job, source, defines.GetOptions()), m_Name.c_str(), &status);
  if (status == CL_SUCCESS)
  {
    m_LargestGroup = m_Kernel.getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(device.handle, &status);
  }
  m_Job.Check(status, "creating the kernel " + m_Name);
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
  return m_Job.GetDevice().groups.Clamp(m_LargestGroup);
}

std::size_t
Kernel::FitGroup(std::size_t wish, unsigned int axis) const
{
  return m_Job.GetDevice().groups.Fit(std::min(wish, m_LargestGroup), axis);
}

void
Kernel::LaunchGroups(std::size_t count)
{
  this->Launch(cl::NDRange(count * m_FixedGroup), cl::NDRange(m_FixedGroup));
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
