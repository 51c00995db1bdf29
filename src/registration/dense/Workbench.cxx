// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/dense/Workbench.h"

#include "registration/DeviceMemory.h"

namespace itk::ocl::dense
{
Volume
Workbench::Allocate(const Region & region, unsigned int components, ScalarType type) const
{
  const reg::AllocationLock lock(m_Job);
  return m_Job.Allocate({ type, components, this->GetDimension(), region }, Lifetime::Lasting);
}

Volume
Workbench::SendBytes(const void * bytes, std::size_t count) const
{
  if (count == 0)
  {
    return {};
  }
  const reg::AllocationLock lock(m_Job);
  return m_Job.SendParameters(bytes, ScalarType::UInt8, count);
}
} // namespace itk::ocl::dense
