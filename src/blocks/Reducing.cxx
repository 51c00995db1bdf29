// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "blocks/Reducing.h"

#include "KernelSources.h"

namespace itk::ocl
{
std::int64_t
CountReducingGroups(const Job & job, std::int64_t scalars, std::int64_t shortestStretch)
{
  return std::min<std::int64_t>(DivideUp(scalars, shortestStretch), 16 * job.GetDeviceInfo().ComputeUnits);
}

Defines
ReducingDefines(const Job & job, const Layout & block)
{
  return PixelDefines(job, block, block, ScalarType::Float32)
    .Set("INPUT_BYTES", static_cast<std::int64_t>(SizeOf(block.type)))
    .Set("INPUT_IS_SIGNED", IsSignedInteger(block.type));
}

ReducingKernel::ReducingKernel(Job &               job,
                               const Volume &      block,
                               const std::string & sources,
                               const char *        name,
                               const Defines &     defines,
                               std::int64_t        shortestStretch)
  : m_Job(job)
  , m_Source(ProgramSource({ kernels::SumDigits, kernels::Reduce, sources.c_str() }))
  , m_Defines(ReducingDefines(job, block).Append(defines))
  , m_Count(block.ScalarCount())
  , m_ShortestStretch(shortestStretch)
  , m_Kernel(this->MakeKernel(name))
{
  m_Kernel.SetArguments(FirstItem, FirstItem, FirstItem, block);
}

Kernel
ReducingKernel::MakeKernel(const char * name) const
{
  // A CPU runs a group's items in turn, and each would read the stretch's memory again.
  return { m_Job, m_Source, name, m_Defines, FixedGroup{ m_Job.GetDeviceInfo().IsGpu ? 128U : 4U } };
}

void
ReducingKernel::Launch(std::int64_t costPerScalar, const std::function<void(std::int64_t)> & afterLaunch)
{
  // This also keeps a launch's sums of 32-bit digits, and its 32-bit counts, from overflowing.
  const std::int64_t perLaunch =
    std::min<std::int64_t>(DivideUp(MostCostPerLaunch / costPerScalar, ReducingRun) * ReducingRun, 1 << 29);
  const auto width = static_cast<std::int64_t>(m_Kernel.GetFixedGroup());
  for (std::int64_t first = 0; first < m_Count; first += perLaunch)
  {
    const std::int64_t count = std::min(perLaunch, m_Count - first);
    const std::int64_t groups = CountReducingGroups(m_Job, count, m_ShortestStretch);
    m_Kernel.SetArguments(
      cl_long{ first }, cl_long{ first + count }, cl_long{ DivideUp(count, groups * width) * width });
    m_Kernel.LaunchGroups(groups);
    afterLaunch(groups);
  }
}

Layout
ReducingKernel::LayoutOfRecords(const Job &  job,
                                std::int64_t scalars,
                                std::size_t  recordBytes,
                                std::int64_t shortestStretch)
{
  return { ScalarType::UInt8,
           static_cast<unsigned int>(recordBytes),
           1,
           { {}, { CountReducingGroups(job, scalars, shortestStretch), 1, 1, 1 } } };
}

Pass
ReducingPass(const Source & source, std::function<void()> start, std::uint64_t recordBytes)
{
  Pass pass{ { source.buffered.type, 0, source.buffered.dimension, source.wanted }, {} };
  pass.startReduction = std::move(start);
  pass.scratchBytes = [recordBytes, components = source.buffered.components](const Job & job, const Region & block) {
    return ReducingKernel::LayoutOfRecords(job, block.PixelCount() * components, recordBytes).Bytes();
  };
  return pass;
}
} // namespace itk::ocl
