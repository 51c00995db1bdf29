// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_ops_n4_IterationKernel_h
#define OclImaging_ops_n4_IterationKernel_h

#include "KernelSources.h"
#include "blocks/Launching.h"

#include "itkConfigure.h"

namespace itk::ocl::n4
{
#include "kernels/ops/n4/BiasFieldRecord.cl"

/** A kernel of BiasFieldIteration.cl. It is made once, and launched in each iteration. */
class IterationKernel
{
public:
  IterationKernel(Job & job, const char * name)
    : m_Kernel(job,
               ProgramSource({ kernels::BiasFieldRecord, kernels::BiasFieldIteration }),
               name,
               PixelDefines(job, {}, {}, ScalarType::Float32).Set("ITK_6", ITK_VERSION_MAJOR >= 6))
    , m_Group(static_cast<std::int64_t>(m_Kernel.FitGroup(256)))
  {}

  /** With an item for each of so many values. */
  template <typename... TArguments>
  void
  RunItems(std::int64_t count, const TArguments &... arguments)
  {
    m_Kernel.SetArguments(FirstItem, static_cast<cl_int>(count), arguments...);
    LaunchItems(m_Kernel, count, m_Group, CostPerValue);
  }

  /** With a group for each PixelsPerGroup of them. */
  template <typename... TArguments>
  void
  RunGroups(std::int64_t count, const TArguments &... arguments)
  {
    m_Kernel.SetArguments(FirstItem, static_cast<cl_int>(count), arguments...);
    LaunchItems(m_Kernel, DivideUp(count, PixelsPerGroup) * m_Group, m_Group, CostPerValue * PixelsPerGroup / m_Group);
  }

private:
  static constexpr std::int64_t CostPerValue = 128;

  Kernel       m_Kernel;
  std::int64_t m_Group;
};
} // namespace itk::ocl::n4

#endif
