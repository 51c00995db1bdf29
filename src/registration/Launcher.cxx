// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/Launcher.h"

#include "KernelSources.h"
#include "runtime/Device.h"

#include <algorithm>

namespace itk::ocl::reg
{
namespace
{
int
ChooseGroupSize(const Job & job)
{
  const std::size_t wish = job.GetDeviceInfo().IsGpu ? 128 : OclRuntime::GetForceSeparateMemory() ? 8 : 1;
  return static_cast<int>(job.GetDevice().groups.Fit(wish));
}
} // namespace

Launcher::Launcher(Job & job, unsigned int dimension, std::int64_t mostScalars, ScalarType input)
  : m_Job(job)
  , m_GroupSize(ChooseGroupSize(job))
  , m_MostGroups(static_cast<int>(job.GetDeviceInfo().ComputeUnits) * (m_GroupSize > 1 ? 8 : 1))
  , m_Defines(PixelDefines(job, LineOf(input, 1), {}, ScalarType::Float32, mostScalars))
{
  m_Defines.Set("SHARES_SUMS", this->HasWideGroups()).Set("INPUT_DIMENSION", dimension);
}

int
Launcher::GroupsFor(std::int64_t items) const
{
  // Waking another core takes as long as this much light work.
  constexpr int itemsPerCore = 256;
  return static_cast<int>(
    std::clamp<std::int64_t>(DivideUp(items, this->HasWideGroups() ? m_GroupSize : itemsPerCore), 1, m_MostGroups));
}

Kernel
Launcher::MakeKernel(const std::string & source, const std::string & name, const Defines & defines) const
{
  return { m_Job,
           ProgramSource({ kernels::SharedTypes, kernels::Group, kernels::Random }) + source,
           name,
           Defines(m_Defines).Append(defines),
           FixedGroup{ static_cast<std::size_t>(m_GroupSize) } };
}

void
Launcher::Launch(Kernel & kernel, std::int64_t groups) const
{
  kernel.LaunchGroups(groups);
}

Layout
Launcher::LineOf(ScalarType type, std::int64_t count)
{
  return { type, 1, 1, { {}, { count, 1, 1, 1 } } };
}

Volume
Launcher::Allocate(ScalarType type, std::int64_t count) const
{
  const AllocationLock lock(m_Job);
  return m_Job.Allocate(LineOf(type, count), Lifetime::Lasting);
}

Volume
Launcher::Zeros(ScalarType type, std::int64_t count) const
{
  const std::int64_t words = DivideUp(count * static_cast<std::int64_t>(SizeOf(type)), sizeof(cl_long));
  Volume             volume = this->Allocate(ScalarType::Int64, words);
  ClearWords(m_Job, volume);
  return volume;
}
} // namespace itk::ocl::reg
