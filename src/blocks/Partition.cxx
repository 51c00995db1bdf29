// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "blocks/Partition.h"

#include "blocks/Launching.h"
#include "runtime/HostBlock.h"

#include <cmath>
#include <numeric>
#include <tuple>
#include <utility>

namespace itk::ocl
{
namespace
{
constexpr double CostOfBlock = 1e7;
constexpr double CostOfRow = 256;

/** Freeing a buffer and making another takes a GPU's driver about a millisecond. */
constexpr double CostOfBuffer = 3e7;

std::uint64_t
TotalOf(const Needs & needs)
{
  return needs.Total(BuffersEachWay, BuffersEachWay);
}

std::pair<Region, Region>
PartAt(const Region & region, unsigned int axis, std::int64_t index)
{
  std::pair parts(region, region);
  parts.first.size[axis] = index - region.index[axis];
  parts.second.index[axis] = index;
  parts.second.size[axis] = region.End(axis) - index;
  return parts;
}

/** Parts the region at the middle one of the grid's planes that cross it, along the axis that has the most. */
std::optional<std::pair<Region, Region>>
PartOnGrid(const Region & region, const Region & frame, const Extent & counts)
{
  std::optional<std::pair<Region, Region>> parts;
  std::int64_t                             most = 0;
  for (unsigned int axis = MaximumDimension; axis-- > 0;)
  {
    const auto planeFrom = [&](std::int64_t at) {
      return DivideUp((at - frame.index[axis]) * counts[axis], frame.size[axis]);
    };
    const std::int64_t first = planeFrom(region.index[axis] + 1);
    if (const std::int64_t planes = planeFrom(region.End(axis)) - first; planes > most)
    {
      most = planes;
      parts = PartAt(region, axis, frame.index[axis] + (first + planes / 2) * frame.size[axis] / counts[axis]);
    }
  }
  return parts;
}

class Partitioner
{
public:
  /** No block may need more than the room, or more of any kind of buffer than the most. */
  Partitioner(const Job & job, const PassGroup & group, std::uint64_t room, const std::optional<Needs> & most = {})
    : m_Job(job)
    , m_Group(group)
    , m_Room(room)
    , m_Most(most)
  {}

  /** Follows the costlier side of each cut, which soon leads away from the image's edges. Infinite if nothing fits. */
  double
  EstimateCost() const
  {
    Block block = this->Examine(m_Group.GetFrame());
    while (!this->Fits(block))
    {
      if (block.region.PixelCount() == 1)
      {
        return HUGE_VAL;
      }
      const auto [low, high] = this->Split(block);
      block = CostPerPixel(low) > CostPerPixel(high) ? low : high;
    }
    return CostPerPixel(block) * static_cast<double>(m_Group.GetFrame().PixelCount());
  }

  /** Empty if some pixel does not fit. */
  std::optional<PassGroup>
  Cut()
  {
    PassGroup          group = m_Group;
    const Extent       counts = this->ChooseGrid();
    std::vector<Block> pending{ this->Examine(group.GetFrame()) };
    while (!pending.empty())
    {
      const Block block = pending.back();
      pending.pop_back();
      if (this->Fits(block))
      {
        Add(block, group);
      }
      else if (block.region.PixelCount() == 1)
      {
        m_Least.Include(block.needs);
        return {};
      }
      else if (const auto parts = PartOnGrid(block.region, group.GetFrame(), counts))
      {
        pending.insert(pending.end(), { this->Examine(parts->second), this->Examine(parts->first) });
      }
      else
      {
        const auto [low, high] = this->Split(block);
        pending.insert(pending.end(), { high, low });
      }
    }
    group.buffers = group.ListBuffers();
    std::sort(group.buffers.rbegin(), group.buffers.rend());
    return group;
  }

  /** The blocks share their buffers, and the one with the largest input need not have the largest output. So each
   * gets less room until all fit together, but never less than the buffers that single pixels need. */
  std::optional<PassGroup>
  CutForSharedBuffers()
  {
    const std::uint64_t room = m_Room;
    for (std::uint64_t spare = room; TotalOf(m_Least) <= room && this->IsAllocatable(m_Least);)
    {
      m_Room = std::min(TotalOf(m_Least) + spare, room);
      std::optional<PassGroup> group = this->Cut();
      if (group && group->GetBytes() <= room)
      {
        return group;
      }
      if (!group)
      {
        m_Least.Include(this->SamplePixels());
      }
      else if (m_Room == TotalOf(m_Least))
      {
        break;
      }
      else
      {
        spare = (m_Room - TotalOf(m_Least)) / 5 * 4;
      }
    }
    return {};
  }

  /** Enough for each pixel of a coarse grid. Those at the edges, where a cut ends up first, have clipped windows. */
  Needs
  SamplePixels() const
  {
    constexpr std::int64_t perAxis = 5;
    const Region &         frame = m_Group.GetFrame();
    std::vector<Region>    pixels{ { frame.index } };
    for (unsigned int axis = 0; axis < MaximumDimension; ++axis)
    {
      const std::int64_t count = std::min(perAxis, frame.size[axis]);
      for (Region pixel : std::vector(pixels))
      {
        for (std::int64_t sample = 1; sample < count; ++sample)
        {
          pixel.index[axis] = frame.index[axis] + sample * (frame.size[axis] - 1) / (count - 1);
          pixels.push_back(pixel);
        }
      }
    }
    Needs needs = m_Least;
    for (const Region & pixel : pixels)
    {
      needs.Include(this->Examine(pixel).needs);
    }
    return needs;
  }

private:
  struct Block
  {
    Region                     region;
    Region                     input;
    Needs                      needs;
    std::vector<std::uint64_t> outputBytes;
    double                     cost{ HUGE_VAL };
  };

  static void
  Add(const Block & block, PassGroup & group)
  {
    group.blocks.push_back(block.region);
    group.needs.Include(block.needs);
    group.isLocal = group.isLocal && block.input == block.region;
    group.needs.output = 0;
    for (std::size_t index = 0; index < group.branches.size(); ++index)
    {
      std::uint64_t & bytes = group.branches[index].blockBytes;
      bytes = std::max(bytes, block.outputBytes[index]);
      group.needs.output += bytes;
    }
  }

  static double
  CostPerPixel(const Block & block)
  {
    return block.cost / static_cast<double>(block.region.PixelCount());
  }

  static double
  CostOfMoving(const Layout & image, const Region & part)
  {
    const HostBlock block(image, nullptr, part);
    return block.GetBytes() == 0
             ? 0
             : static_cast<double>(block.GetBytes()) + CostOfRow * static_cast<double>(block.CountRows());
  }

  bool
  IsAllocatable(const Needs & needs) const
  {
    return needs.LargestBuffer() <= m_Job.GetDeviceInfo().LargestAllocationBytes;
  }

  /** By what factor the block is too large. */
  double
  ExcessOf(const Block & block) const
  {
    const auto ratio = [](std::uint64_t needed, std::uint64_t allowed) {
      return (static_cast<double>(needed) + 1) / (static_cast<double>(allowed) + 1);
    };
    Needs needs = block.needs;
    needs.Include(m_Least);
    const Needs & most = m_Most ? *m_Most : needs;
    return std::max({ ratio(TotalOf(needs), m_Room),
                      ratio(needs.LargestBuffer(), m_Job.GetDeviceInfo().LargestAllocationBytes),
                      ratio(needs.input, most.input),
                      ratio(needs.output, most.output),
                      ratio(needs.intermediates[0], most.intermediates[0]),
                      ratio(needs.intermediates[1], most.intermediates[1]),
                      ratio(needs.scratch, most.scratch) });
  }

  bool
  Fits(const Block & block) const
  {
    return this->ExcessOf(block) <= 1;
  }

  Block
  Examine(const Region & region) const
  {
    const BlockWork work = m_Group.Prepare(region);
    Block block{ region, work.input.region, {}, {}, CostOfBlock + CostOfMoving(m_Group.input, work.input.region) };
    for (const std::optional<Schedule> & schedule : work.schedules)
    {
      const Needs    needs = schedule ? schedule->GetNeeds(m_Job) : Needs();
      const Layout & output = m_Group.branches[block.outputBytes.size()].output;
      block.cost +=
        schedule ? CostOfMoving(output, schedule->GetOutput().region) + static_cast<double>(needs.scratch) : 0;
      block.needs.Include(needs);
      block.outputBytes.push_back(needs.output);
    }
    block.needs.output = std::accumulate(block.outputBytes.begin(), block.outputBytes.end(), std::uint64_t{ 0 });
    return block;
  }

  /** The largest of a grid's cells, as if it lay at the frame's centre. */
  Block
  ExamineCell(const Extent & counts) const
  {
    Region cell = m_Group.GetFrame();
    for (unsigned int axis = 0; axis < MaximumDimension; ++axis)
    {
      const std::int64_t side = DivideUp(cell.size[axis], counts[axis]);
      cell.index[axis] += (cell.size[axis] - side) / 2;
      cell.size[axis] = side;
    }
    return this->Examine(cell);
  }

  /** Cells along each axis. Splitting alone leaves blocks with wide halos half empty, so it only mends the cells
   * that are still too large. */
  Extent
  ChooseGrid() const
  {
    const Extent & sides = m_Group.GetFrame().size;
    Extent         counts{ 1, 1, 1, 1 };
    for (Block cell = this->ExamineCell(counts); !this->Fits(cell);)
    {
      // Each step refines the axis that gains most room for its cost.
      const double excess = this->ExcessOf(cell);
      const double growth = std::min(std::cbrt(excess), 2.0);
      double       lowestPrice = HUGE_VAL;
      std::pair    best(counts, cell);
      for (unsigned int axis = MaximumDimension; axis-- > 0;)
      {
        const double side = std::floor(static_cast<double>(cell.region.size[axis]) / growth);
        Extent       finer = counts;
        finer[axis] = std::llround(std::ceil(static_cast<double>(sides[axis]) / std::max(side, 1.0)));
        if (finer[axis] > counts[axis])
        {
          Block        smaller = this->ExamineCell(finer);
          const double gain = std::log(excess / this->ExcessOf(smaller));
          const double price = std::log(CostPerPixel(smaller) / CostPerPixel(cell)) / gain;
          if (gain > 0 && price < lowestPrice)
          {
            lowestPrice = price;
            best = { finer, std::move(smaller) };
          }
        }
      }
      if (lowestPrice == HUGE_VAL)
      {
        return { 1, 1, 1, 1 };
      }
      std::tie(counts, cell) = best;
    }
    return counts;
  }

  /** Across the axis that costs least. */
  std::pair<Block, Block>
  Split(const Block & block) const
  {
    // Halves would end up anywhere between full and half empty. A tenth is left for the halos that cuts add.
    const Region &          region = block.region;
    const double            pieces = std::max(std::ceil(1.1 * this->ExcessOf(block)), 2.0);
    const double            share = std::floor(pieces / 2) / pieces;
    std::pair<Block, Block> best;
    for (unsigned int axis = MaximumDimension; axis-- > 0;)
    {
      if (region.size[axis] > 1)
      {
        const auto [low, high] =
          PartAt(region, axis, region.index[axis] + std::llround(share * static_cast<double>(region.size[axis])));
        const std::pair halves(this->Examine(low), this->Examine(high));
        best = halves.first.cost + halves.second.cost < best.first.cost + best.second.cost ? halves : best;
      }
    }
    return best;
  }

  const Job &          m_Job;
  const PassGroup &    m_Group;
  std::uint64_t        m_Room;
  std::optional<Needs> m_Most;
  /** Enough for the single pixels that were looked at. */
  Needs m_Least;
};

/** The most that blocks can need if a group with one branch takes over the buffers. */
Needs
MostWithin(const PassGroup & group, const std::vector<std::uint64_t> & buffers, std::uint64_t room)
{
  std::vector<std::uint64_t> dealt;
  for (const std::size_t rank : group.RankBuffers())
  {
    dealt.push_back(buffers.at(rank));
  }
  const std::uint64_t taken = std::accumulate(buffers.begin(), buffers.end(), TotalOf({}));
  return { std::min(dealt[2], dealt[3]), std::min(dealt[4], dealt[5]), { dealt[0], dealt[1] }, room - taken };
}
} // namespace

double
EstimateCost(const Job & job, const PassGroup & whole, std::uint64_t room)
{
  return Partitioner(job, whole, room).EstimateCost();
}

std::uint64_t
BytesForOnePixel(const Job & job, const PassGroup & whole, std::uint64_t room)
{
  Partitioner partitioner(job, whole, room);
  partitioner.CutForSharedBuffers();
  return TotalOf(partitioner.SamplePixels());
}

std::optional<PassGroup>
PartitionToFit(const Job & job, const PassGroup & whole, std::uint64_t room, const PassGroup * previous)
{
  std::optional<PassGroup> group = Partitioner(job, whole, room).CutForSharedBuffers();
  if (!group || !previous)
  {
    return group;
  }
  Partitioner reusing(job, whole, room, MostWithin(*group, previous->buffers, room));
  const auto  count =
    std::count_if(group->buffers.begin(), group->buffers.end(), [](std::uint64_t bytes) { return bytes > 0; });
  const double costAfresh = EstimateCost(job, whole, room) + CostOfBuffer * static_cast<double>(count);
  if (std::optional<PassGroup> inheriting = reusing.EstimateCost() < costAfresh ? reusing.Cut() : std::nullopt)
  {
    inheriting->buffers = previous->buffers;
    return inheriting;
  }
  return group;
}
} // namespace itk::ocl
