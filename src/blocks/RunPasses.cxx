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
  const bool   copies = !job.UsesHostMemory();
  return HasRoomFor(job, schedule.GetNeeds(job), isOnHost && copies, product.sink.staysOnDevice || copies)
           ? std::optional(std::move(schedule))
           : std::nullopt;
}

bool
TryInOnePiece(Job & job, const Source & source, const Product & product)
{
  const Sink & sink = product.sink;
  if (sink.layout.region.PixelCount() == 0)
  {
    sink.allocateOnHost();
    return true;
  }
  Volume                        input = ResidentOf(source);
  const std::optional<Schedule> schedule = ScheduleOnePiece(job, source, input, product);
  if (!schedule)
  {
    return false;
  }

  Volume output;
  try
  {
    if (source.findOnHost && !input.buffer)
    {
      const Layout & slab = schedule->GetInput();
      input = job.ReadHost(slab, HostBlock(source.buffered, source.findOnHost(), slab.region).GetFirstByte());
      source.noteCopy(input);
    }
    output = sink.staysOnDevice ? job.Allocate(sink.layout, Lifetime::Lasting)
                                : job.OverwriteHost(sink.layout, sink.allocateOnHost());
    FiniteCheck check(job);
    check.Inspect(*schedule, input);
    schedule->Run(job, input, output, AllocateWorkspace(job, schedule->GetNeeds(job)));
    check.Conclude();
    job.Finish();
  }
  catch (const OclOutOfMemoryError &)
  {
    input = output = {};
    RecoverFromShortage(job);
    return false;
  }
  sink.keep(output);
  return true;
}

void
RunInBlocks(Job & job, const Source & source, const std::vector<const Product *> & products)
{
  const void * const input = source.findOnHost ? source.findOnHost() : nullptr;
  MemoryPool &       pool = job.GetDevice().pool;
  std::uint64_t      room = std::min(pool.GetRoom(MostRoomForBlocks), MostRoomForBlocks);
  if (room < SmallestBudget)
  {
    job.RefuseForMemory(FormatBytes(room) + " of the budget of " + FormatBytes(pool.GetBudget()) +
                        " are free, and making " + products.front()->sink.layout.Describe() + " takes at least " +
                        FormatBytes(SmallestBudget) + ". Raise ITK_OCL_MEMORY_LIMIT.");
  }

  std::vector<void *> results(products.size());
  std::transform(products.begin(), products.end(), results.begin(), [](const Product * product) {
    return product->sink.allocateOnHost();
  });
  for (bool isLastTry = false;;)
  {
    const std::vector<PassGroup> groups = PlanPassGroups(job, ReadableOf(source), products, room);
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
        next->sink.allocateOnHost();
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

bool
TryPassesInPlace(Job & job, const Source & source, const Passes & passes, const std::function<Volume()> & takeOver)
{
  // Once the input is changed there is no starting again, so no other thread may take the scratch memory.
  const MemoryLock lock(job.GetDevice(), MemoryLock::Kind::Exclusive);
  const Volume     resident = source.findOnDevice();
  const Schedule   schedule(AllOf(passes), source.buffered, source.buffered.region);
  const Needs      needs = schedule.GetNeeds(job);
  if (!HasRoomFor(job, needs, !resident.buffer && !job.UsesHostMemory(), false))
  {
    return false;
  }
  const Volume both = takeOver();
  schedule.Run(job, both, both, AllocateWorkspace(job, needs));
  job.Wait();
  return true;
}
} // namespace itk::ocl
