// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "blocks/Planner.h"

#include "blocks/Partition.h"
#include "runtime/Errors.h"

#include <cmath>

namespace itk::ocl
{
namespace
{
/** The cheapest groups for one product, from any of its passes on. */
class CheapestGrouping
{
public:
  CheapestGrouping(const Job &     job,
                   const Layout &  source,
                   const Product & product,
                   std::size_t     number,
                   std::uint64_t   room)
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
        if (const double cost = EstimateCost(job, this->GroupOf(from, to), room) + this->CostOfStopping(to);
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
  GetEndOfGroup(std::size_t from) const
  {
    return m_Ends[from];
  }

  /** Of leaving the image on the host before the pass, and of all the groups from there. */
  double
  CostOfStopping(std::size_t pass) const
  {
    // Fresh memory on the host costs about as much as a transfer. The result's own can often serve.
    const Layout & image = m_Images[pass];
    const bool     isLikeResult = image.type == m_Images.back().type && image.region == m_Images.back().region;
    return m_Costs[pass] + (isLikeResult ? 0 : static_cast<double>(image.Bytes()));
  }

  PassGroup
  GroupOf(std::size_t from, std::size_t to) const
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

/** A first group for all the products, with so many passes of each. */
PassGroup
JoinFirstGroups(const std::vector<CheapestGrouping> & groupings, const std::vector<std::size_t> & ends)
{
  PassGroup joint = groupings.front().GroupOf(0, ends.front());
  for (std::size_t product = 1; product < ends.size(); ++product)
  {
    joint.branches.push_back(groupings[product].GroupOf(0, ends[product]).branches.front());
  }
  return joint;
}

/** How many passes of each product to run in a joint first group. All zero if that saves nothing. */
std::vector<std::size_t>
ChooseJointPasses(const Job & job, const std::vector<CheapestGrouping> & groupings, std::uint64_t room)
{
  const auto costOf = [&](const std::vector<std::size_t> & ends) {
    double cost = EstimateCost(job, JoinFirstGroups(groupings, ends), room);
    for (std::size_t product = 0; product < ends.size(); ++product)
    {
      cost += groupings[product].CostOfStopping(ends[product]);
    }
    return cost;
  };

  // With one pass each there are the fewest halos. From there, each product in turn goes as far as pays.
  std::vector<std::size_t> best(groupings.size(), 1);
  double                   lowest = costOf(best);
  double                   costApart = 0;
  for (std::size_t product = 0; product < groupings.size(); ++product)
  {
    costApart += groupings[product].GetCost();
    for (std::vector<std::size_t> ends = best; ++ends[product] <= groupings[product].CountPasses();)
    {
      if (const double cost = costOf(ends); cost < lowest)
      {
        lowest = cost;
        best = ends;
      }
    }
  }
  return lowest < costApart ? best : std::vector<std::size_t>(groupings.size());
}

/** Empty if some pixel of some group does not fit. */
std::optional<std::vector<PassGroup>>
CutAll(const Job & job, const std::vector<PassGroup> & groups, std::uint64_t room)
{
  std::vector<PassGroup> plan;
  for (const PassGroup & whole : groups)
  {
    std::optional<PassGroup> group = PartitionToFit(job, whole, room, plan.empty() ? nullptr : &plan.back());
    if (!group)
    {
      return {};
    }
    plan.push_back(std::move(*group));
  }
  return plan;
}

[[noreturn]] void
RefuseGroups(const Job & job, const std::vector<PassGroup> & groups, std::uint64_t room)
{
  std::uint64_t least = 0;
  for (const PassGroup & group : groups)
  {
    least = std::max(least, BytesForOnePixel(job, group, room));
  }
  // The four digits of the message must not round it down.
  job.RefuseForMemory("one pixel of " + groups.back().branches.front().output.Describe() + " takes " +
                      FormatBytes(least + least / 1000) + ", and there is room for " + FormatBytes(room) +
                      ". Raise ITK_OCL_MEMORY_LIMIT, or use a narrower filter.");
}
} // namespace

std::vector<PassGroup>
PlanPassGroups(const Job &                          job,
               const Layout &                       source,
               const std::vector<const Product *> & products,
               std::uint64_t                        room)
{
  std::vector<CheapestGrouping> groupings;
  groupings.reserve(products.size());
  for (const Product * product : products)
  {
    groupings.emplace_back(job, source, *product, groupings.size(), room);
  }

  std::vector<PassGroup>         groups;
  const std::vector<std::size_t> starts =
    products.size() > 1 ? ChooseJointPasses(job, groupings, room) : std::vector<std::size_t>(1);
  if (starts.front() > 0)
  {
    groups.push_back(JoinFirstGroups(groupings, starts));
  }
  for (std::size_t product = 0; product < products.size(); ++product)
  {
    const CheapestGrouping & grouping = groupings[product];
    for (std::size_t from = starts[product]; from < grouping.CountPasses(); from = grouping.GetEndOfGroup(from))
    {
      groups.push_back(grouping.GroupOf(from, grouping.GetEndOfGroup(from)));
    }
  }

  if (std::optional<std::vector<PassGroup>> plan = CutAll(job, groups, room))
  {
    return std::move(*plan);
  }

  // The estimates look at few blocks, and can miss one that does not fit. Single passes need the least.
  groups.clear();
  for (const CheapestGrouping & grouping : groupings)
  {
    for (std::size_t pass = 0; pass < grouping.CountPasses(); ++pass)
    {
      groups.push_back(grouping.GroupOf(pass, pass + 1));
    }
  }
  std::optional<std::vector<PassGroup>> plan = CutAll(job, groups, room);
  if (!plan)
  {
    RefuseGroups(job, groups, room);
  }
  return std::move(*plan);
}
} // namespace itk::ocl
