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

StoredVolume
Workbench::Store(const Region & region, unsigned int components) const
{
  return this->StoresOnHost() ? StoreOnHost({ ScalarType::Float32, components, this->GetDimension(), region })
                              : StoredVolume{ this->Allocate(region, components) };
}

std::vector<float>
Workbench::Read(const StoredVolume & volume) const
{
  const auto * const first = reinterpret_cast<const float *>(volume.onHost.get());
  return first ? std::vector(first, first + volume.ScalarCount()) : this->Receive<float>(volume, volume.ScalarCount());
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
