// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "ops/RunBlocks.h"

#include "ops/FiniteCheck.h"
#include "runtime/Staging.h"

#include <algorithm>
#include <future>

namespace itk::ocl
{
namespace
{
/** In each round one block goes up, the one before is computed, and the one before that comes down. */
void
RunStage(Job & job, const Stage & stage, const Layout & buffered, const void * input, void * output)
{
  // The plan leaves no room for a buffer that is larger than asked.
  const auto allocatePair = [&job](std::uint64_t bytes) {
    return std::array<Volume, BuffersEachWay>{ AllocateBytes(job, bytes, Lifetime::Lasting),
                                               AllocateBytes(job, bytes, Lifetime::Lasting) };
  };
  const auto      inputs = allocatePair(stage.needs.input);
  const auto      outputs = allocatePair(stage.needs.output);
  const Workspace workspace = AllocateWorkspace(job, stage.needs, Lifetime::Lasting);
  // The transfers do not queue behind the kernels that last used these buffers.
  job.Wait();

  const std::size_t       count = stage.blocks.size();
  FiniteCheck             check(job);
  Job::Steps              steps(job, count);
  std::optional<Schedule> arrived;
  for (std::size_t round = 0; round < count + 2; ++round)
  {
    std::optional<Schedule> arriving;
    std::future<void>       upload;
    if (round < count)
    {
      arriving.emplace(stage.passes, stage.input, stage.blocks[round]);
    }
    if (arriving && input)
    {
      const Volume block{ arriving->GetInput(), inputs.at(round % 2).buffer };
      upload =
        std::async(std::launch::async | std::launch::deferred, [&, block] { job.UploadBlock(buffered, input, block); });
    }
    if (arrived)
    {
      check.Inspect(*arrived, inputs.at(1 - round % 2));
      arrived->Run(job, inputs.at(1 - round % 2), outputs.at(1 - round % 2), workspace);
      job.Flush();
    }
    if (round >= 2)
    {
      job.DownloadBlock(
        { stage.output.With(stage.blocks[round - 2]), outputs.at(round % 2).buffer }, stage.output, output);
    }
    job.Wait();
    if (upload.valid())
    {
      upload.get();
    }
    if (arrived)
    {
      steps.Next();
    }
    arrived = std::move(arriving);
  }
  check.Conclude();
}

/** Whether every later stage can work within the memory of the final result. */
bool
MayWriteToResult(std::vector<Stage>::const_iterator stage, const std::vector<Stage> & stages)
{
  return std::all_of(stage + 1, stages.end(), [](const Stage & later) {
    return later.isLocal && later.input.type == later.output.type && later.input.region == later.output.region;
  });
}
} // namespace

void
RunStages(Job & job, const std::vector<Stage> & stages, const Layout & buffered, const void * input, void * output)
{
  Job::Steps              steps(job, stages.size());
  std::unique_ptr<char[]> previous;
  for (auto stage = stages.begin(); stage != stages.end(); ++stage, steps.Next())
  {
    // Left uninitialised, so that the threads are the first to touch it.
    std::unique_ptr<char[]> next(MayWriteToResult(stage, stages) ? nullptr : new char[stage->output.Bytes()]);
    void * const            written = next ? next.get() : output;
    AdviseHugePages(written, stage->output.Bytes());
    RunStage(job, *stage, stage == stages.begin() ? buffered : stage->input, input, written);
    input = written;
    previous = std::move(next);
  }
}
} // namespace itk::ocl
