// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "itkOclPass.h"

#include "blocks/FiniteCheck.h"
#include "blocks/Planner.h"
#include "blocks/RunBlocks.h"
#include "runtime/Device.h"
#include "runtime/Errors.h"
#include "runtime/HostMemory.h"
#include "runtime/MemoryLock.h"

namespace itk::ocl
{
namespace
{
/** Larger blocks save nothing, and their first upload and last download overlap with nothing. */
constexpr std::uint64_t MostRoomForBlocks = std::uint64_t{ 4 } << 30;

PassRange
AllOf(const Passes & passes)
{
  return { passes.data(), passes.data() + passes.size() };
}

Layout
ReadableOf(const Source & source)
{
  return source.buffered.With(source.findOnHost ? source.wanted : Region{ {}, {} });
}

Volume
ResidentOf(const Source & source)
{
  return source.findOnHost ? source.findOnDevice() : Volume();
}

/** The product's sink, and then its last pass's other outputs. */
std::vector<const Sink *>
SinksOf(const Product & product)
{
  std::vector<const Sink *> sinks{ &product.sink };
  for (const Sink & other : product.passes.back().otherOutputs)
  {
    sinks.push_back(&other);
  }
  return sinks;
}

HostOutputs
AllocateOutputsOnHost(const Product & product)
{
  HostOutputs buffers;
  for (const Sink * sink : SinksOf(product))
  {
    buffers.push_back(sink->allocateOnHost());
  }
  return buffers;
}

/** Blocks that overlap would be counted or written twice. */
void
RequireValid(const Job & job, const Product & product)
{
  for (const Pass & pass : product.passes)
  {
    const auto isElsewhere = [&](const Sink & other) { return other.layout.region != product.sink.layout.region; };
    if ((pass.startReduction || !pass.otherOutputs.empty()) &&
        (&pass != &product.passes.back() || pass.margin != Extent{} ||
         std::any_of(pass.otherOutputs.begin(), pass.otherOutputs.end(), isElsewhere)))
    {
      job.Fail("a pass that reduces or has other outputs must be the last, have no margin, and give all its outputs "
               "the same region.");
    }
  }
}

void
StartReduction(const Passes & passes)
{
  if (passes.back().startReduction)
  {
    passes.back().startReduction();
  }
}

/** Scratch may have borrowed idle buffers far larger than it asked for, and would again. */
void
RecoverFromShortage(Job & job)
{
  job.Abandon();
  job.GetDevice().pool.ReleaseIdle();
}

bool
HasRoomFor(const Job & job, const Needs & needs, bool takesInput, bool takesOutput)
{
  const std::uint64_t total = needs.Total(takesInput ? 1 : 0, takesOutput ? 1 : 0);
  return needs.LargestBuffer() <= job.GetDeviceInfo().LargestAllocationBytes &&
         job.GetDevice().pool.GetRoom(total) >= total;
}

/** Empty if there is no room. The volume is the source's on the device, if it has one. */
std::optional<Schedule>
ScheduleOnePiece(const Job & job, const Source & source, const Volume & resident, const Product & product)
{
  const bool   isOnHost = source.findOnHost && !resident.buffer;
  const Layout readable = ReadableOf(source);
  Schedule     schedule(AllOf(product.passes),
                    readable,
                    product.sink.layout.region,
                    isOnHost          ? source.GetSlab().region
                        : resident.buffer ? resident.region
                                          : readable.region);
  schedule.HoldResidentInputs();
  const bool copies = !job.UsesHostMemory();
  return HasRoomFor(job, schedule.GetNeeds(job), isOnHost && copies, product.sink.staysOnDevice || copies)
           ? std::optional(std::move(schedule))
           : std::nullopt;
}

bool
TryInOnePiece(Job & job, const Source & source, const Product & product)
{
  StartReduction(product.passes);
  if (product.sink.layout.region.PixelCount() == 0)
  {
    AllocateOutputsOnHost(product);
    return true;
  }
  Volume                        input = ResidentOf(source);
  const std::optional<Schedule> schedule = ScheduleOnePiece(job, source, input, product);
  if (!schedule)
  {
    return false;
  }

  const std::vector<const Sink *> sinks = SinksOf(product);
  Volumes                         outputs;
  try
  {
    if (source.findOnHost && !input.buffer)
    {
      const Layout & slab = schedule->GetInput();
      input = job.ReadHost(slab, HostBlock(source.buffered, source.findOnHost(), slab.region).GetFirstByte());
      source.noteCopy(input);
    }
    for (const Sink * sink : sinks)
    {
      outputs.push_back(sink->layout.Bytes() == 0 ? Volume()
                        : sink->staysOnDevice     ? job.Allocate(sink->layout, Lifetime::Lasting)
                                                  : job.OverwriteHost(sink->layout, sink->allocateOnHost()));
    }
    FiniteCheck check(job);
    check.Inspect(*schedule, input);
    schedule->Run(job, input, outputs, AllocateWorkspace(job, schedule->GetNeeds(job)));
    check.Conclude();
    job.Finish();
  }
  catch (const OclOutOfMemoryError &)
  {
    input = {};
    outputs.clear();
    RecoverFromShortage(job);
    return false;
  }
  for (std::size_t index = 0; index < sinks.size(); ++index)
  {
    sinks[index]->keep(outputs[index]);
  }
  return true;
}

void
RunInBlocks(Job & job, const Source & source, const std::vector<const Product *> & products)
{
  const void * const input = source.findOnHost ? source.findOnHost() : nullptr;
  for (const Product * product : products)
  {
    for (const Pass & pass : product->passes)
    {
      // They make room for the blocks, and are then uploaded in blocks themselves.
      for (const OtherInput & other : pass.otherInputs)
      {
        other.source.findOnHost();
      }
    }
  }
  MemoryPool &  pool = job.GetDevice().pool;
  std::uint64_t room = std::min(pool.GetRoom(MostRoomForBlocks), MostRoomForBlocks);
  if (room < SmallestBudget)
  {
    job.RefuseForMemory(FormatBytes(room) + " of the budget of " + FormatBytes(pool.GetBudget()) +
                        " are free, and making " + products.front()->sink.layout.Describe() + " takes at least " +
                        FormatBytes(SmallestBudget) + ". Raise ITK_OCL_MEMORY_LIMIT.");
  }

  std::vector<HostOutputs> results(products.size());
  std::transform(products.begin(), products.end(), results.begin(), [](const Product * product) {
    return AllocateOutputsOnHost(*product);
  });
  for (bool isLastTry = false;;)
  {
    const std::vector<PassGroup> groups = PlanPassGroups(job, ReadableOf(source), products, room);
    for (const Product * product : products)
    {
      StartReduction(product->passes);
    }
    try
    {
      RunPassGroups(job, groups, source.buffered, input, results);
      return;
    }
    catch (const OclOutOfMemoryError &)
    {
      // Another process may have the memory that the budget counts on.
      RecoverFromShortage(job);
      if (isLastTry)
      {
        throw;
      }
      std::uint64_t tried = 0;
      for (const PassGroup & group : groups)
      {
        tried = std::max(tried, group.GetBytes());
      }
      room = std::max(tried / 2, SmallestBudget);
      isLastTry = room == SmallestBudget;
    }
  }
}
} // namespace

Layout
Source::GetSlab() const
{
  Layout slab = buffered;
  for (unsigned int axis = MaximumDimension; axis-- > 0;)
  {
    slab.region.index[axis] = wanted.index[axis];
    slab.region.size[axis] = wanted.size[axis];
    if (wanted.size[axis] > 1)
    {
      break;
    }
  }
  return slab;
}

void
Append(Passes & passes, const Passes & more)
{
  passes.insert(passes.end(), more.begin(), more.end());
}

bool
FitsInOnePiece(const Job & job, const Source & source, const Product & product)
{
  return ScheduleOnePiece(job, source, ResidentOf(source), product).has_value();
}

void
RunPasses(Job & job, const Source & source, const std::vector<Product> & products)
{
  for (const Product & product : products)
  {
    RequireValid(job, product);
  }
  auto       next = products.begin();
  const auto makeInOnePiece = [&] {
    for (Job::Steps steps(job, products.size()); next != products.end() && TryInOnePiece(job, source, *next); ++next)
    {
      steps.Next();
    }
    return next == products.end();
  };
  if (const MemoryLock lock(job.GetDevice(), MemoryLock::Kind::Shared); makeInOnePiece())
  {
    return;
  }
  // What other threads were using is free by now.
  if (const MemoryLock lock(job.GetDevice(), MemoryLock::Kind::Exclusive); !makeInOnePiece())
  {
    std::vector<const Product *> rest;
    for (; next != products.end(); ++next)
    {
      const Layout & layout = next->sink.layout;
      if (layout.region.PixelCount() == 0)
      {
        StartReduction(next->passes);
        AllocateOutputsOnHost(*next);
      }
      else if (next->passes.size() == 1 && next->passes.front().onlyCopies)
      {
        const HostBlock pixels(source.buffered, source.findOnHost(), layout.region);
        CopyOnHost(pixels, next->sink.allocateOnHost());
      }
      else
      {
        rest.push_back(&*next);
      }
    }
    if (!rest.empty())
    {
      RunInBlocks(job, source, rest);
    }
  }
}

void
RunReduction(Job & job, const Source & source, const Passes & passes)
{
  const Sink nothing{ passes.back().output, false, [] { return nullptr; }, [](const Volume &) {} };
  RunPasses(job, source, { { passes, nothing } });
}

bool
TryPassesInPlace(Job & job, const Source & source, const Passes & passes, const std::function<Volume()> & takeOver)
{
  if (passes.back().startReduction || !passes.back().otherOutputs.empty())
  {
    return false;
  }
  // Once the input is changed there is no starting again, so no other thread may take the scratch memory.
  const MemoryLock lock(job.GetDevice(), MemoryLock::Kind::Exclusive);
  const Volume     resident = source.findOnDevice();
  Schedule         schedule(AllOf(passes), source.buffered, source.buffered.region);
  schedule.HoldResidentInputs();
  const Needs needs = schedule.GetNeeds(job);
  if (!HasRoomFor(job, needs, !resident.buffer && !job.UsesHostMemory(), false))
  {
    return false;
  }
  const Volume both = takeOver();
  schedule.Run(job, both, { both }, AllocateWorkspace(job, needs));
  job.Wait();
  return true;
}
} // namespace itk::ocl
