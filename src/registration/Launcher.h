// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_Launcher_h
#define OclImaging_registration_Launcher_h

#include "blocks/Launching.h"
#include "registration/DeviceMemory.h"
#include "registration/SharedTypes.h"

namespace itk::ocl::reg
{
/** How the registration's kernels run on a job's device.
 *
 * A GPU gets many groups of many items. A CPU gets a group of one item for each core, unless separate memory is
 * forced: then it imitates a GPU, so that tests reach that code too. The driver may allow one kernel smaller groups
 * than the others, so only a kernel knows its own. */
class Launcher
{
public:
  /** No buffer that the kernels index has more than mostScalars. `input` is the type of the images that they read. */
  Launcher(Job & job, unsigned int dimension, std::int64_t mostScalars, ScalarType input = ScalarType::Float32);

  Job &
  GetJob() const
  {
    return m_Job;
  }

  bool
  HasWideGroups() const
  {
    return m_GroupSize > 1;
  }

  /** Enough groups for so many items, but no more than keep the device busy. */
  int
  GroupsFor(std::int64_t items) const;

  int
  GetMostGroups() const
  {
    return m_MostGroups;
  }

  /** The source follows SharedTypes.cl, Group.cl and Random.cl. */
  Kernel
  MakeKernel(const std::string & source, const std::string & name, const Defines & defines = {}) const;

  void
  Launch(Kernel & kernel, std::int64_t groups) const;

  /** Undefined content. */
  Volume
  Allocate(ScalarType type, std::int64_t count) const;

  Volume
  Zeros(ScalarType type, std::int64_t count) const;

  /** Sends at least one value, so that there is a buffer. */
  template <typename TValue>
  Volume
  Send(std::vector<TValue> values) const
  {
    values.resize(std::max<std::size_t>(values.size(), 1));
    const AllocationLock lock(m_Job);
    return m_Job.SendParameters(values.data(), ScalarType::UInt8, values.size() * sizeof(TValue));
  }

  /** Waits for the kernels, and reads the first values. */
  template <typename TValue>
  std::vector<TValue>
  Receive(const Volume & volume, std::size_t count) const
  {
    std::vector<TValue> values(count);
    m_Job.ReceiveParameters({ LineOf(ScalarType::UInt8, count * sizeof(TValue)), volume.buffer }, values.data());
    return values;
  }

private:
  static Layout
  LineOf(ScalarType type, std::int64_t count);

  Job &   m_Job;
  int     m_GroupSize;
  int     m_MostGroups;
  Defines m_Defines;
};
} // namespace itk::ocl::reg

#endif
