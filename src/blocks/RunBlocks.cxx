// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "blocks/RunBlocks.h"

#include "blocks/FiniteCheck.h"
#include "runtime/WorkerThreads.h"
#include "runtime/HostMemory.h"

#include <algorithm>

namespace itk::ocl
{
namespace
{
/** In each round one block goes up, the one before is computed, and the one before that comes down. */
class BlockPipeline
{
public:
  BlockPipeline(Job & job, const PassGroup & group)
    : m_Job(job)
    , m_Group(group)
    , m_Check(job)
  {
    for (const std::uint64_t bytes : group.buffers)
    {
      // The plan leaves no room for a buffer that is larger than asked.
      m_Buffers.push_back(AllocateBytes(job, bytes, Lifetime::Lasting));
    }
    const std::vector<std::size_t> ranks = group.RankBuffers();
    const auto                     pairAt = [&](std::size_t pair) {
      return Pair{ m_Buffers.at(ranks.at(2 * pair)), m_Buffers.at(ranks.at(2 * pair + 1)) };
    };
    m_Workspace = pairAt(0);
    m_Inputs = pairAt(1);
    for (std::size_t branch = 0; branch < group.branches.size(); ++branch)
    {
      m_Outputs.push_back(pairAt(2 + branch));
    }
    // The transfers do not queue behind the kernels that last used these buffers.
    job.Wait();
  }

  /** There are outputs for each branch. */
  void
  Run(const Layout & buffered, const void * input, const std::vector<HostOutputs> & outputs)
  {
    const std::size_t  count = m_Group.blocks.size();
    std::exception_ptr uploadError;
    WorkerThreads      uploader;
    uploader.Assign(1, count, [&](std::size_t block) {
      try
      {
        this->Upload(block, buffered, input);
      }
      catch (...)
      {
        uploadError = std::current_exception();
      }
    });

    Job::Steps steps(m_Job, count);
    for (std::size_t round = 0; round < count + 2; ++round)
    {
      if (round < count)
      {
        this->WorkOf(round) = m_Group.Prepare(m_Group.blocks[round]);
        uploader.Release(round + 1);
      }
      const bool computes = round >= 1 && round <= count;
      if (computes)
      {
        this->Compute(round - 1, outputs);
      }
      if (round >= 2)
      {
        this->Download(round - 2, outputs);
      }
      m_Job.Wait();
      uploader.Await();
      if (uploadError)
      {
        std::rethrow_exception(uploadError);
      }
      if (computes)
      {
        steps.Next();
      }
    }
    m_Check.Conclude();
  }

private:
  using Pair = std::array<Volume, BuffersEachWay>;

  BlockWork &
  WorkOf(std::size_t block)
  {
    return m_Work.at(block % m_Work.size());
  }

  void
  Upload(std::size_t block, const Layout & buffered, const void * input)
  {
    if (const Layout & layout = this->WorkOf(block).input; layout.Bytes() > 0)
    {
      m_Job.UploadBlock(buffered, input, { layout, m_Inputs.at(block % BuffersEachWay).buffer });
    }
  }

  void
  Compute(std::size_t block, const std::vector<HostOutputs> & outputs)
  {
    const Volume & input = m_Inputs.at(block % BuffersEachWay);
    Job::Steps     steps(m_Job, m_Outputs.size());
    for (std::size_t branch = 0; branch < m_Outputs.size(); ++branch, steps.Next())
    {
      if (const std::optional<Schedule> & schedule = this->WorkOf(block).schedules[branch])
      {
        const std::vector<Sink> & others = m_Group.branches[branch].passes.end[-1].otherOutputs;
        Volumes                   made{ m_Outputs[branch].at(block % BuffersEachWay) };
        for (const Sink & other : others)
        {
          made.push_back(m_Job.Allocate(other.layout.With(schedule->GetOutput().region)));
        }
        m_Check.Inspect(*schedule, input);
        schedule->Run(m_Job, input, made, m_Workspace);
        // The other outputs have one buffer each, so they cannot wait for the next round.
        for (std::size_t index = 1; index < made.size(); ++index)
        {
          m_Job.Wait();
          m_Job.DownloadBlock(made[index], others[index - 1].layout, outputs[branch][index]);
        }
      }
    }
    m_Job.Flush();
  }

  void
  Download(std::size_t block, const std::vector<HostOutputs> & outputs)
  {
    for (std::size_t branch = 0; branch < m_Outputs.size(); ++branch)
    {
      if (const std::optional<Schedule> & schedule = this->WorkOf(block).schedules[branch];
          schedule && schedule->GetOutput().Bytes() > 0)
      {
        const Volume made{ schedule->GetOutput(), m_Outputs[branch].at(block % BuffersEachWay).buffer };
        m_Job.DownloadBlock(made, m_Group.branches[branch].output, outputs[branch].front());
      }
    }
  }

  Job &                    m_Job;
  const PassGroup &        m_Group;
  std::vector<Volume>      m_Buffers;
  Pair                     m_Inputs;
  std::vector<Pair>        m_Outputs;
  Workspace                m_Workspace;
  FiniteCheck              m_Check;
  std::array<BlockWork, 3> m_Work;
};

/** Whether the product's later groups can all work within the memory of its result. */
bool
MayWriteToResult(std::size_t product, const PassGroup * later, const PassGroup * end)
{
  return std::all_of(later, end, [product](const PassGroup & group) {
    const Branch & branch = group.branches.front();
    return branch.product != product ||
           (group.isLocal && group.input.type == branch.output.type &&
            group.input.components == branch.output.components && group.input.region == branch.output.region);
  });
}
} // namespace

void
RunPassGroups(Job &                            job,
              const std::vector<PassGroup> &   groups,
              const Layout &                   buffered,
              const void *                     source,
              const std::vector<HostOutputs> & results)
{
  // What each product's last group made, unless that went to its result.
  std::vector<std::unique_ptr<char[]>> intermediates(results.size());
  Job::Steps                           steps(job, groups.size());
  for (const PassGroup & group : groups)
  {
    const std::size_t             first = group.branches.front().product;
    const std::unique_ptr<char[]> previous = std::move(intermediates[first]);
    std::vector<HostOutputs>      outputs;
    for (const Branch & branch : group.branches)
    {
      const bool toResult = MayWriteToResult(branch.product, &group + 1, groups.data() + groups.size());
      intermediates[branch.product] = toResult ? nullptr : AllocateOnHost(branch.output);
      outputs.push_back(toResult ? results[branch.product] : HostOutputs{ intermediates[branch.product].get() });
      AdviseHugePages(outputs.back().front(), branch.output.Bytes());
    }
    const void * const input = group.readsSource ? source : previous ? previous.get() : results[first].front();
    BlockPipeline(job, group).Run(group.readsSource ? buffered : group.input, input, outputs);
    steps.Next();
  }
}
} // namespace itk::ocl
