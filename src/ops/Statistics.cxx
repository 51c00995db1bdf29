// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "detail/itkOclStatisticsOps.h"

#include "KernelSources.h"
#include "ops/SortKeys.h"
#include "ops/StatisticsRecords.h"

#include <cmath>

namespace itk::ocl
{
namespace
{
PixelStatistics
ReduceBlock(Job & job, const Volume & block, bool withSums)
{
  PixelStatistics found{ static_cast<std::uint64_t>(block.ScalarCount()) };
  std::int64_t    least = INT64_MAX;
  std::int64_t    greatest = INT64_MIN;
  ReducingKernel  kernel(job,
                        block,
                        std::string(kernels::Vectors) + kernels::StatisticsRecords + kernels::Statistics,
                        "ComputeStatistics",
                        Defines().Set("SUMS", withSums).Set("RUN", ReducingRun));
  kernel.CollectMerged<StatisticsRecord>("MergeStatistics", withSums ? 160 : 32, [&](const StatisticsRecord & record) {
    least = std::min(least, record.leastKey);
    greatest = std::max(greatest, record.greatestKey);
    if (withSums)
    {
      found.sum.Add(record.sum);
      found.sumOfSquares.Add(record.sumOfSquares);
    }
    found.isAllFinite = found.isAllFinite && record.hasNonFinite == 0;
  });
  found.minimum = ValueOfSortKey(least, block.type);
  found.maximum = ValueOfSortKey(greatest, block.type);
  return found;
}

PixelStatistics
ReduceImage(Job & job, const Source & source, Passes passes, bool withSums)
{
  PixelStatistics total;
  passes.push_back(ReducingPass(
    source, [&total] { total = {}; }, sizeof(StatisticsRecord)));
  passes.back().run = [&total, withSums](Job & running, const Volume & block, const Volume &) {
    total.Merge(ReduceBlock(running, block, withSums));
  };
  RunReduction(job, source, passes);
  return total;
}
} // namespace

double
PixelStatistics::GetMean() const
{
  return isAllFinite ? static_cast<double>(sum.GetValue() / count) : NAN;
}

double
PixelStatistics::GetVariance() const
{
  const long double spread = std::max(sumOfSquares.GetValue() - sum.GetValue() * sum.GetValue() / count, 0.0L);
  return isAllFinite ? static_cast<double>(spread / (count - 1)) : NAN;
}

void
PixelStatistics::Merge(const PixelStatistics & other)
{
  if (other.count == 0)
  {
    return;
  }
  minimum = count == 0 ? other.minimum : std::min(minimum, other.minimum);
  maximum = count == 0 ? other.maximum : std::max(maximum, other.maximum);
  count += other.count;
  sum.Add(other.sum);
  sumOfSquares.Add(other.sumOfSquares);
  isAllFinite = isAllFinite && other.isAllFinite;
}

PixelStatistics
ComputeStatistics(Job & job, const Source & source, const Passes & before)
{
  return ReduceImage(job, source, before, true);
}

PixelStatistics
FindExtrema(Job & job, const Source & source, const Passes & before)
{
  return ReduceImage(job, source, before, false);
}

double
FindLargestMagnitude(Job & job, const Volume & volume)
{
  const PixelStatistics found = ReduceBlock(job, volume, false);
  return std::max({ 0.0, -ValueAs<double>(found.minimum), ValueAs<double>(found.maximum) });
}
} // namespace itk::ocl
