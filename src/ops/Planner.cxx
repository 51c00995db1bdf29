// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "ops/Planner.h"

#include "runtime/Errors.h"
#include "runtime/HostBlock.h"

#include <cmath>

namespace itk::ocl
{
namespace
{
// Costs are in bytes: as many as could be moved in the same time.
constexpr double CostOfBlock = 1e7;
constexpr double CostOfRow = 256;

/** Splits a stage's output in two until its blocks fit. */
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
    Block block = this->Examine(m_Stage.output.region);
    while (!this->Fits(block))
    {
      if (block.region.PixelCount() == 1)
      {
        return HUGE_VAL;
      }
      const auto [low, high] = this->Split(block);
      block = CostPerPixel(low) > CostPerPixel(high) ? low : high;
    }
    return CostPerPixel(block) * static_cast<double>(m_Stage.output.region.PixelCount());
  }

  Stage
  Cut() const
  {
    Stage              stage = m_Stage;
    std::vector<Block> pending{ this->Examine(stage.output.region) };
    while (!pending.empty())
    {
      const Block block = pending.back();
      pending.pop_back();
      if (this->Fits(block))
      {
        stage.blocks.push_back(block.region);
        stage.needs.Include(block.needs);
        stage.isLocal = stage.isLocal && block.input == block.region;
        continue;
      }
      if (block.region.PixelCount() == 1)
      {
        m_Job.RefuseForMemory("one pixel of " + stage.output.Describe() + " takes " + FormatBytes(TotalOf(block)) +
                              ", and there is room for " + FormatBytes(m_Room) +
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
    Region region;
    Region input;
    Needs  needs;
    double cost{ HUGE_VAL };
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
    const Schedule schedule(m_Stage.passes, m_Stage.input, region);
    const Region & input = schedule.GetInput().region;
    const Needs    needs = schedule.GetNeeds(m_Job);
    return { region,
             input,
             needs,
             CostOfBlock + CostOfMoving(m_Stage.input, input) + CostOfMoving(m_Stage.output, region) +
               static_cast<double>(needs.scratch) };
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

/** The blocks share their buffers, and the one with the largest input need not have the largest output. */
Stage
CutToFit(const Job & job, const Stage & whole, std::uint64_t room)
{
  for (std::uint64_t roomForOne = room;; roomForOne = roomForOne / 5 * 4)
  {
    Stage stage = Cutter(job, whole, roomForOne).Cut();
    if (stage.needs.Total(BuffersEachWay, BuffersEachWay) <= room)
    {
      return stage;
    }
  }
}
} // namespace

std::vector<Stage>
PlanStages(const Job & job, const Passes & passes, const Layout & input, const Region & output, std::uint64_t room)
{
  // images[k] is what the passes from k on need.
  const std::size_t   count = passes.size();
  const Pass * const  first = passes.data();
  std::vector<Layout> images;
  for (std::size_t index = 0; index < count; ++index)
  {
    images.push_back(
      Schedule({ first + index, first + count }, index == 0 ? input : passes[index - 1].output, output).GetInput());
  }
  images.front() = input;
  images.push_back(passes.back().output.With(output));
  const auto stageOf = [&](std::size_t from, std::size_t to) {
    return Stage{ { first + from, first + to }, images[from], images[to] };
  };

  // The cheapest way on from each pass, and where its first stage ends.
  std::vector<double>      costs(count + 1);
  std::vector<std::size_t> ends(count);
  for (std::size_t from = count; from-- > 0;)
  {
    costs[from] = HUGE_VAL;
    ends[from] = from + 1;
    for (std::size_t to = from + 1; to <= count && count > 1; ++to)
    {
      // Fresh memory on the host costs about as much as a transfer. The result's own can often serve.
      const bool   isLikeResult = images[to].type == images.back().type && images[to].region == output;
      const double cost = Cutter(job, stageOf(from, to), room).EstimateCost() +
                          (isLikeResult ? 0 : static_cast<double>(images[to].Bytes())) + costs[to];
      if (cost < costs[from])
      {
        costs[from] = cost;
        ends[from] = to;
      }
    }
  }

  std::vector<Stage> stages;
  for (std::size_t from = 0; from < count; from = ends[from])
  {
    stages.push_back(CutToFit(job, stageOf(from, ends[from]), room));
  }
  return stages;
}
} // namespace itk::ocl
