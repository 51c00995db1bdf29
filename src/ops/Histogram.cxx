// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "detail/itkOclStatisticsOps.h"

#include "KernelSources.h"
#include "blocks/Reducing.h"
#include "ops/SortKeys.h"

#include <cmath>

namespace itk::ocl
{
namespace
{
/** The room in local memory for so many counts and their edges, in a few sizes that share a program each. */
std::int64_t
CountLocalBins(const Job & job, std::size_t bins)
{
  const std::size_t room = bins <= 1088 ? 1088 : 2048;
  const bool fits = bins <= room && room * (sizeof(cl_uint) + sizeof(cl_long)) <= job.GetDeviceInfo().LocalMemoryBytes;
  return fits ? static_cast<std::int64_t>(room) : 0;
}

/** The place of the first edge, and the bins per unit, if the edges are evenly spaced. */
cl_float2
FitLine(const std::vector<std::int64_t> & keys, ScalarType type)
{
  if (keys.size() < 4)
  {
    return {};
  }
  // The outer edges are often irregular.
  const auto   edgeAt = [&](std::size_t index) { return ValueAs<double>(ValueOfSortKey(keys[index], type)); };
  const double width = (edgeAt(keys.size() - 2) - edgeAt(1)) / static_cast<double>(keys.size() - 3);
  return { { static_cast<float>(edgeAt(1) - width), static_cast<float>(1 / width) } };
}

void
CountBlock(Job & job, const Volume & block, const std::vector<std::int64_t> & keys, std::vector<std::uint64_t> & total)
{
  const std::vector<cl_uint> zeros(keys.size() + 1);
  const Volume   edges = keys.empty() ? Volume() : job.SendConstants(keys.data(), ScalarType::Int64, keys.size());
  const Volume   counts = job.SendParameters(zeros.data(), ScalarType::UInt32, zeros.size());
  ReducingKernel kernel(job,
                        block,
                        std::string(kernels::Vectors) + kernels::Histogram,
                        "ComputeHistogram",
                        Defines().Set("LOCAL_COUNTS", CountLocalBins(job, zeros.size())).Set("RUN", ReducingRun));
  kernel.AddArguments(IfAny{ edges }, static_cast<cl_int>(keys.size()), FitLine(keys, block.type), counts);

  std::vector<cl_uint> before = zeros;
  std::vector<cl_uint> after = zeros;
  kernel.Launch(128, [&](std::int64_t) {
    job.ReceiveParameters(counts, after.data());
    for (std::size_t bin = 0; bin < after.size(); ++bin)
    {
      // The device's counts may wrap, but not within one launch.
      total[bin] += static_cast<cl_uint>(after[bin] - before[bin]);
    }
    before = after;
  });
}
} // namespace

std::vector<std::uint64_t>
ComputeHistogram(Job & job, const Source & source, const std::vector<double> & edges, const Passes & before)
{
  if (!std::is_sorted(edges.begin(), edges.end()) ||
      std::any_of(edges.begin(), edges.end(), [](double edge) { return std::isnan(edge); }))
  {
    job.Fail("the histogram's edges decrease or are NaN. Give them in rising order.");
  }
  const ScalarType          type = (before.empty() ? source.buffered : before.back().output).type;
  std::vector<std::int64_t> keys;
  for (const double edge : edges)
  {
    if (const std::optional<std::int64_t> key = LeastSortKeyFrom(edge, type))
    {
      keys.push_back(*key);
    }
  }

  std::vector<std::uint64_t> total;
  Pass                       pass = ReducingPass(
    source, [&] { total.assign(edges.size() + 1, 0); }, 0);
  pass.scratchBytes = [&](const Job &, const Region &) {
    return (keys.size() + 1) * (sizeof(cl_long) + sizeof(cl_uint));
  };
  pass.run = [&](Job & running, const Volume & block, const Volume &) { CountBlock(running, block, keys, total); };
  Passes passes = before;
  passes.push_back(pass);
  RunReduction(job, source, passes);
  return total;
}
} // namespace itk::ocl
