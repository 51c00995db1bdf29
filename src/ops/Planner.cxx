// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "ops/Planner.h"

#include "ops/Cutter.h"
#include "runtime/Errors.h"

#include <cmath>

namespace itk::ocl
{
namespace
{
/** The cheapest stages for one product, from any of its passes on. */
class Itinerary
{
public:
  Itinerary(const Job & job, const Layout & source, const Product & product, std::size_t number, std::uint64_t room)
    : m_Passes(product.passes)
    , m_Number(number)
    , m_Images{ source }
    , m_Costs(m_Passes.size() + 1)
    , m_Ends(m_Passes.size())
  {
    const std::size_t count = m_Passes.size();
    const Region &    result = product.sink.layout.region;
    for (std::size_t from = 1; from < count; ++from)
    {
      m_Images.push_back(Schedule(this->RangeOf(from, count), m_Passes[from - 1].output, result).GetInput());
    }
    m_Images.push_back(m_Passes.back().output.With(result));

    for (std::size_t from = count; from-- > 0;)
    {
      m_Costs[from] = HUGE_VAL;
      m_Ends[from] = from + 1;
      for (std::size_t to = from + 1; to <= count; ++to)
      {
        if (const double cost = EstimateCost(job, this->StageOf(from, to), room) + this->CostOfStopping(to);
            cost < m_Costs[from])
        {
          m_Costs[from] = cost;
          m_Ends[from] = to;
        }
      }
    }
  }

  std::size_t
  CountPasses() const
  {
    return m_Passes.size();
  }

  double
  GetCost() const
  {
    return m_Costs.front();
  }

  std::size_t
  GetEndOfStage(std::size_t from) const
  {
    return m_Ends[from];
  }

  /** Of leaving the image on the host before the pass, and of all the stages from there. */
  double
  CostOfStopping(std::size_t pass) const
  {
    // Fresh memory on the host costs about as much as a transfer. The result's own can often serve.
    const Layout & image = m_Images[pass];
    const bool     isLikeResult = image.type == m_Images.back().type && image.region == m_Images.back().region;
    return m_Costs[pass] + (isLikeResult ? 0 : static_cast<double>(image.Bytes()));
  }

  Stage
  StageOf(std::size_t from, std::size_t to) const
  {
    return { from == 0, m_Images[from], { { m_Number, this->RangeOf(from, to), m_Images[to] } } };
  }

private:
  PassRange
  RangeOf(std::size_t from, std::size_t to) const
  {
    return { m_Passes.data() + from, m_Passes.data() + to };
  }

  const Passes & m_Passes;
  std::size_t    m_Number;
  /** What the passes from each one on need, and last the result. */
  std::vector<Layout>      m_Images;
  std::vector<double>      m_Costs;
  std::vector<std::size_t> m_Ends;
};

/** A first stage for all the products, with so many passes of each. */
Stage
JoinFirstStages(const std::vector<Itinerary> & itineraries, const std::vector<std::size_t> & ends)
{
  Stage joint = itineraries.front().StageOf(0, ends.front());
  for (std::size_t product = 1; product < ends.size(); ++product)
  {
    joint.branches.push_back(itineraries[product].StageOf(0, ends[product]).branches.front());
  }
  return joint;
}

/** How many passes of each product to run in a joint first stage. All zero if that saves nothing. */
std::vector<std::size_t>
ChooseJointPasses(const Job & job, const std::vector<Itinerary> & itineraries, std::uint64_t room)
{
  const auto costOf = [&](const std::vector<std::size_t> & ends) {
    double cost = EstimateCost(job, JoinFirstStages(itineraries, ends), room);
    for (std::size_t product = 0; product < ends.size(); ++product)
    {
      cost += itineraries[product].CostOfStopping(ends[product]);
    }
    return cost;
  };

  // With one pass each there are the fewest halos. From there, each product in turn goes as far as pays.
  std::vector<std::size_t> best(itineraries.size(), 1);
  double                   lowest = costOf(best);
  double                   costApart = 0;
  for (std::size_t product = 0; product < itineraries.size(); ++product)
  {
    costApart += itineraries[product].GetCost();
    for (std::vector<std::size_t> ends = best; ++ends[product] <= itineraries[product].CountPasses();)
    {
      if (const double cost = costOf(ends); cost < lowest)
      {
        lowest = cost;
        best = ends;
      }
    }
  }
  return lowest < costApart ? best : std::vector<std::size_t>(itineraries.size());
}

/** Empty if some pixel of some stage does not fit. */
std::optional<std::vector<Stage>>
CutAll(const Job & job, const std::vector<Stage> & stages, std::uint64_t room)
{
  std::vector<Stage> plan;
  for (const Stage & whole : stages)
  {
    std::optional<Stage> stage = CutToFit(job, whole, room, plan.empty() ? nullptr : &plan.back());
    if (!stage)
    {
      return {};
    }
    plan.push_back(std::move(*stage));
  }
  return plan;
}

[[noreturn]] void
RefuseStages(const Job & job, const std::vector<Stage> & stages, std::uint64_t room)
{
  std::uint64_t least = 0;
  for (const Stage & stage : stages)
  {
    least = std::max(least, BytesForOnePixel(job, stage, room));
  }
  // The four digits of the message must not round it down.
  job.RefuseForMemory("one pixel of " + stages.back().branches.front().output.Describe() + " takes " +
                      FormatBytes(least + least / 1000) + ", and there is room for " + FormatBytes(room) +
                      ". Raise ITK_OCL_MEMORY_LIMIT, or use a narrower filter.");
}
} // namespace

std::vector<Stage>
PlanStages(const Job & job, const Layout & source, const std::vector<const Product *> & products, std::uint64_t room)
{
  std::vector<Itinerary> itineraries;
  itineraries.reserve(products.size());
  for (const Product * product : products)
  {
    itineraries.emplace_back(job, source, *product, itineraries.size(), room);
  }

  std::vector<Stage>             stages;
  const std::vector<std::size_t> starts =
    products.size() > 1 ? ChooseJointPasses(job, itineraries, room) : std::vector<std::size_t>(1);
  if (starts.front() > 0)
  {
    stages.push_back(JoinFirstStages(itineraries, starts));
  }
  for (std::size_t product = 0; product < products.size(); ++product)
  {
    const Itinerary & itinerary = itineraries[product];
    for (std::size_t from = starts[product]; from < itinerary.CountPasses(); from = itinerary.GetEndOfStage(from))
    {
      stages.push_back(itinerary.StageOf(from, itinerary.GetEndOfStage(from)));
    }
  }

  if (std::optional<std::vector<Stage>> plan = CutAll(job, stages, room))
  {
    return std::move(*plan);
  }

  // The estimates look at few blocks, and can miss one that does not fit. Single passes need the least.
  stages.clear();
  for (const Itinerary & itinerary : itineraries)
  {
    for (std::size_t pass = 0; pass < itinerary.CountPasses(); ++pass)
    {
      stages.push_back(itinerary.StageOf(pass, pass + 1));
    }
  }
  std::optional<std::vector<Stage>> plan = CutAll(job, stages, room);
  if (!plan)
  {
    RefuseStages(job, stages, room);
  }
  return std::move(*plan);
}
} // namespace itk::ocl
