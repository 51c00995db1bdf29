// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_dense_Workbench_h
#define OclImaging_registration_dense_Workbench_h

#include "detail/itkOclStoredVolume.h"
#include "mapping/Voxels.h"

namespace itk::ocl::dense
{
/** Makes the kernels and the buffers of one registration. */
class Workbench
{
public:
  /** No buffer has more voxels than `largest`. `room` is 0 if the whole registration fits the device. */
  Workbench(Job & job, unsigned int dimension, const Region & largest, std::uint64_t room = 0)
    : m_Job(job)
    , m_Largest{ ScalarType::Float32, 8, dimension, largest }
    , m_Room(room)
  {}

  /** Whether the images and the fields are on the host, so that the device gets only parts of them. */
  bool
  StoresOnHost() const
  {
    return m_Room > 0;
  }

  /** The bytes of device memory that those parts may take. */
  std::uint64_t
  GetRoom() const
  {
    return m_Room;
  }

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

  /** The same for floats, on the side where the images are. */
  StoredVolume
  Store(const Region & region, unsigned int components = 1) const;

  /** All of its floats. */
  std::vector<float>
  Read(const StoredVolume & volume) const;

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

  Job &         m_Job;
  Layout        m_Largest;
  std::uint64_t m_Room;
};

/** A kernel takes a StoredVolume that is on the device as a plain one. */
template <typename TArgument>
const std::conditional_t<std::is_same_v<TArgument, StoredVolume>, Volume, TArgument> &
AsArgument(const TArgument & argument)
{
  return argument;
}

/** These kernels take many registers, so small groups fill a GPU better. */
constexpr std::int64_t GroupItems = 128;

/** Sets the arguments, and runs one item for each voxel of the box, in groups that are so wide along x. */
template <typename... TArguments>
void
LaunchInRows(std::int64_t width, Kernel & kernel, const Extent & items, const TArguments &... arguments)
{
  kernel.SetArguments(AsArgument(arguments)...);
  LaunchBox(kernel, items, width, 1, GroupItems);
}

template <typename... TArguments>
void
Launch(Kernel & kernel, const Extent & items, const TArguments &... arguments)
{
  LaunchInRows(32, kernel, items, arguments...);
}
} // namespace itk::ocl::dense

#endif
