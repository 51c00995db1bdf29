// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "ops/Cutter.h"

#include "runtime/Errors.h"
#include "runtime/HostBlock.h"

#include <cmath>
#include <numeric>

namespace itk::ocl
{
namespace
{
constexpr double CostOfBlock = 1e7;
constexpr double CostOfRow = 256;

class Cutter
{
public:
  Cutter(const Job & job, const Stage & stage, std::uint64_t room)
    : m_Job(job)
    , m_Stage(stage)
    , m_Room(room)
  {}

  /** Follows the costlier side of each cut, which soon leads away from the image's edges. Infinite if nothing fits. */
  double
  EstimateCost() const
  {
    Block block = this->Examine(m_Stage.GetFrame());
    while (!this->Fits(block))
    {
      if (block.region.PixelCount() == 1)
      {
        return HUGE_VAL;
      }
      const auto [low, high] = this->Split(block);
      block = CostPerPixel(low) > CostPerPixel(high) ? low : high;
    }
    return CostPerPixel(block) * static_cast<double>(m_Stage.GetFrame().PixelCount());
  }

  Stage
  Cut() const
  {
    Stage              stage = m_Stage;
    std::vector<Block> pending{ this->Examine(stage.GetFrame()) };
    while (!pending.empty())
    {
      const Block block = pending.back();
      pending.pop_back();
      if (this->Fits(block))
      {
        stage.blocks.push_back(block.region);
        stage.needs.Include(block.needs);
        stage.isLocal = stage.isLocal && block.input == block.region;
        stage.needs.output = 0;
        for (std::size_t index = 0; index < stage.branches.size(); ++index)
        {
          std::uint64_t & bytes = stage.branches[index].blockBytes;
          bytes = std::max(bytes, block.outputBytes[index]);
          stage.needs.output += bytes;
        }
        continue;
      }
      if (block.region.PixelCount() == 1)
      {
        m_Job.RefuseForMemory("one pixel of " + stage.branches.front().output.Describe() + " takes " +
                              FormatBytes(TotalOf(block)) + ", and there is room for " + FormatBytes(m_Room) +
                              ". Raise ITK_OCL_MEMORY_LIMIT, or use a narrower filter.");
      }
      const auto [low, high] = this->Split(block);
      pending.insert(pending.end(), { high, low });
    }
    return stage;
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

  static std::uint64_t
  TotalOf(const Block & block)
  {
    return block.needs.Total(BuffersEachWay, BuffersEachWay);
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
  Fits(const Block & block) const
  {
    return TotalOf(block) <= m_Room && block.needs.LargestBuffer() <= m_Job.GetDeviceInfo().LargestAllocationBytes;
  }

  Block
  Examine(const Region & region) const
  {
    const BlockWork work = m_Stage.Prepare(region);
    Block block{ region, work.input.region, {}, {}, CostOfBlock + CostOfMoving(m_Stage.input, work.input.region) };
    for (const std::optional<Schedule> & schedule : work.schedules)
    {
      const Needs    needs = schedule ? schedule->GetNeeds(m_Job) : Needs();
      const Layout & output = m_Stage.branches[block.outputBytes.size()].output;
      block.cost +=
        schedule ? CostOfMoving(output, schedule->GetOutput().region) + static_cast<double>(needs.scratch) : 0;
      block.needs.Include(needs);
      block.outputBytes.push_back(needs.output);
    }
    block.needs.output = std::accumulate(block.outputBytes.begin(), block.outputBytes.end(), std::uint64_t{ 0 });
    return block;
  }

  /** Across the axis that costs least. */
  std::pair<Block, Block>
  Split(const Block & block) const
  {
    // Halves would end up anywhere between full and half empty. A tenth is left for the halos that cuts add.
    const Region & region = block.region;
    const double   pieces =
      std::max(std::ceil(1.1 * static_cast<double>(TotalOf(block)) / static_cast<double>(m_Room)), 2.0);
    const double            share = std::floor(pieces / 2) / pieces;
    std::pair<Block, Block> best;
    for (unsigned int axis = MaximumDimension; axis-- > 0;)
    {
      if (region.size[axis] > 1)
      {
        Region low = region;
        Region high = region;
        low.size[axis] = std::llround(share * static_cast<double>(region.size[axis]));
        high.index[axis] += low.size[axis];
        high.size[axis] -= low.size[axis];
        const std::pair halves(this->Examine(low), this->Examine(high));
        best = halves.first.cost + halves.second.cost < best.first.cost + best.second.cost ? halves : best;
      }
    }
    return best;
  }

  const Job &   m_Job;
  const Stage & m_Stage;
  std::uint64_t m_Room;
};

} // namespace

double
EstimateCost(const Job & job, const Stage & whole, std::uint64_t room)
{
  return Cutter(job, whole, room).EstimateCost();
}

Stage
CutToFit(const Job & job, const Stage & whole, std::uint64_t room)
{
  // The blocks share their buffers, and the one with the largest input need not have the largest output.
  for (std::uint64_t roomForOne = room;; roomForOne = roomForOne / 5 * 4)
  {
    Stage stage = Cutter(job, whole, roomForOne).Cut();
    if (stage.GetBytes() <= room)
    {
      return stage;
    }
  }
}
} // namespace itk::ocl
