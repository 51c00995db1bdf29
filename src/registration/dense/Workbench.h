// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_dense_Workbench_h
#define OclImaging_registration_dense_Workbench_h

#include "mapping/Voxels.h"

namespace itk::ocl::dense
{
/** Makes the kernels and the buffers of one registration. */
class Workbench
{
public:
  /** No buffer has more voxels than `largest`. */
  Workbench(Job & job, unsigned int dimension, const Region & largest)
    : m_Job(job)
    , m_Largest{ ScalarType::Float32, 8, dimension, largest }
  {}

  Job &
  GetJob() const
  {
    return m_Job;
  }

  unsigned int
  GetDimension() const
  {
    return m_Largest.dimension;
  }

  Kernel
  MakeKernel(std::initializer_list<const char *> sources, const std::string & name, const Defines & defines = {}) const
  {
    return MakeVoxelKernel(m_Job, m_Largest, sources, name, defines);
  }

  /** Undefined content. */
  Volume
  Allocate(const Region & region, unsigned int components = 1, ScalarType type = ScalarType::Float32) const;

  template <typename TValue>
  Volume
  Send(const std::vector<TValue> & values) const
  {
    return this->SendBytes(values.data(), values.size() * sizeof(TValue));
  }

  /** Waits for the kernels, and reads the first values. */
  template <typename TValue>
  std::vector<TValue>
  Receive(const Volume & volume, std::size_t count) const
  {
    std::vector<TValue> values(count);
    m_Job.ReceiveParameters({ { ScalarType::UInt8, 1, 1, Line(count * sizeof(TValue)) }, volume.buffer },
                            values.data());
    return values;
  }

  static Region
  Line(std::size_t length)
  {
    return { {}, { static_cast<std::int64_t>(length), 1, 1, 1 } };
  }

private:
  Volume
  SendBytes(const void * bytes, std::size_t count) const;

  Job &  m_Job;
  Layout m_Largest;
};

/** Sets the arguments, and runs one item for each voxel of the box. */
template <typename... TArguments>
void
Launch(Kernel & kernel, const Extent & items, const TArguments &... arguments)
{
  kernel.SetArguments(arguments...);
  LaunchBox(kernel, items);
}
} // namespace itk::ocl::dense

#endif
