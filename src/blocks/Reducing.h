// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_blocks_Reducing_h
#define OclImaging_blocks_Reducing_h

#include "blocks/Launching.h"
#include "detail/itkOclExactSum.h"
#include "itkOclPass.h"

#include <algorithm>

/** \file
 * The host's side of Reduce.cl. */

namespace itk::ocl
{
using Int64 = std::int64_t;
#include "kernels/blocks/SumDigits.cl"

/** RUN, for a kernel that reads the block with FOR_EACH_RUN_IN_STRETCH. */
constexpr std::int64_t ReducingRun = 8;

/** A kernel whose parameters start with STRETCH_PARAMETERS and the block, and which writes a record for each group. */
class ReducingKernel
{
public:
  /** For light work, a shorter stretch would not repay the merging of its group. */
  static constexpr std::int64_t ShortestStretch = 4096;

  /** The sources follow Reduce.cl. */
  ReducingKernel(Job &               job,
                 const Volume &      block,
                 const std::string & sources,
                 const char *        name,
                 const Defines &     defines,
                 std::int64_t        shortestStretch = ShortestStretch);

  /** Sets the parameters that follow the block. */
  template <typename... TArguments>
  void
  AddArguments(const TArguments &... arguments)
  {
    m_Kernel.AddArguments(arguments...);
  }

  /** Launches the kernel over the whole block, and calls the function after each launch with the number of groups. */
  void
  Launch(std::int64_t costPerScalar, const std::function<void(std::int64_t groups)> & afterLaunch);

  /** The same for a kernel whose last parameter is the records. It gives each record to merge(). */
  template <typename TRecord, typename TMerge>
  void
  Collect(std::int64_t costPerScalar, const TMerge & merge)
  {
    const Volume         records = m_Job.Allocate(LayoutOfRecords(m_Job, m_Count, sizeof(TRecord), m_ShortestStretch));
    std::vector<TRecord> received(records.region.PixelCount());
    this->AddArguments(records);
    this->Launch(costPerScalar, [&](std::int64_t groups) {
      m_Job.ReceiveParameters(records, received.data());
      std::for_each_n(received.begin(), groups, merge);
    });
  }

  /** The same for a program with a kernel that merges so many records into the first. merge() gets only that. */
  template <typename TRecord, typename TMerge>
  void
  CollectMerged(const char * mergingKernel, std::int64_t costPerScalar, const TMerge & merge)
  {
    const Volume records = m_Job.Allocate(LayoutOfRecords(m_Job, m_Count, sizeof(TRecord), m_ShortestStretch));
    this->AddArguments(records);
    this->Launch(costPerScalar, [&](std::int64_t groups) {
      Kernel merging = this->MakeKernel(mergingKernel);
      merging.SetArguments(records, static_cast<cl_int>(groups));
      merging.LaunchGroups(1);
      TRecord first{};
      m_Job.ReceiveParameters({ records.With(Region()), records.buffer }, &first);
      merge(first);
    });
  }

  /** The device memory that Collect() takes for a block of so many scalars. */
  static Layout
  LayoutOfRecords(const Job &  job,
                  std::int64_t scalars,
                  std::size_t  recordBytes,
                  std::int64_t shortestStretch = ShortestStretch);

private:
  Kernel
  MakeKernel(const char * name) const;

  Job &        m_Job;
  std::string  m_Source;
  Defines      m_Defines;
  std::int64_t m_Count;
  std::int64_t m_ShortestStretch;
  Kernel       m_Kernel;
};

/** Enough to fill the device. */
std::int64_t
CountReducingGroups(const Job &  job,
                    std::int64_t scalars,
                    std::int64_t shortestStretch = ReducingKernel::ShortestStretch);

/** What Reduce.cl needs, but for GROUP. */
Defines
ReducingDefines(const Job & job, const Layout & block);

/** A pass that makes no image, and sees the wanted pixels of the source. It lacks only its run function. */
Pass
ReducingPass(const Source & source, std::function<void()> start, std::uint64_t recordBytes);
} // namespace itk::ocl

#endif
