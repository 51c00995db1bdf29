// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "Measure.h"
#include "Timing.h"

#include "detail/itkOclGatherOps.h"

#include <algorithm>

#include <cmath>
#include <utility>

namespace benchmark
{
namespace
{
using itk::OclRuntime;

double
LargestDifference(const Filter & ours, const Filter & stock)
{
  const std::vector<Pixels> found = ours.getOutputs();
  const std::vector<Pixels> expected = stock.getOutputs();
  double                    largest = 0;
  for (std::size_t output = 0; output < expected.size(); ++output)
  {
    if (found.at(output).layout.region != expected[output].layout.region)
    {
      return HUGE_VAL;
    }
    for (std::int64_t pixel = 0; pixel < expected[output].layout.ScalarCount(); ++pixel)
    {
      const double difference = std::abs(found[output][pixel] - expected[output][pixel]);
      largest = std::isnan(difference) ? HUGE_VAL : std::max(largest, difference);
    }
  }
  return largest;
}

Filter
MakeAndUpdate(const std::function<Filter()> & make)
{
  Filter filter = make();
  filter.update();
  return filter;
}

void
RestartPeak()
{
  OclRuntime::ReleaseIdleMemory();
  OclRuntime::ResetStatistics();
}
} // namespace

double
TimeCopy(const Pixels & input, int repeats)
{
  itk::ocl::Job          job("copy");
  const itk::ocl::Volume from = job.ReadHost(input.layout, input.values);
  const itk::ocl::Volume to = job.Allocate(from);
  // Several in a row, so that the wait for the device does not count.
  constexpr int copies = 10;
  return MedianTime(repeats + 1,
                    [&] {
                      for (int copy = 0; copy < copies; ++copy)
                      {
                        itk::ocl::Gather(job, from, to);
                      }
                      job.Wait();
                      return 0;
                    }) /
         copies;
}

Result
Measure(const Workload & workload, const Pixels & input, int repeats, int stockRepeats)
{
  Result result;
  RestartPeak();
  const auto    hostToHost = MakeAndUpdate(workload.hostToHost);
  std::uint64_t peak = OclRuntime::GetStatistics().PeakBytes;
  result.hostToHost = MedianTime(repeats, [&] { return MakeAndUpdate(workload.hostToHost); });

  RestartPeak();
  const std::uint64_t heldAlready = OclRuntime::GetStatistics().LiveBytes;
  const Filter        resident = MakeAndUpdate(workload.resident);
  result.resident = MedianTime(repeats, [&] {
    resident.update();
    return 0;
  });
  peak = std::max(peak, OclRuntime::GetStatistics().PeakBytes - heldAlready);
  result.peakMemory = static_cast<double>(peak) / static_cast<double>(input.layout.Bytes());

  const std::uint64_t limit = OclRuntime::GetMemoryLimit();
  const std::uint64_t quarter = std::max<std::uint64_t>(input.layout.Bytes() / 4, itk::ocl::SmallestBudget);
  OclRuntime::SetMemoryLimit(quarter);
  // This also evicts what the runs above left on the device.
  const auto inBlocks = MakeAndUpdate(workload.hostToHost);
  RestartPeak();
  result.inBlocks = MedianTime(repeats, [&] { return MakeAndUpdate(workload.hostToHost); });
  result.keptBudget = OclRuntime::GetStatistics().PeakBytes <= quarter;
  OclRuntime::SetMemoryLimit(limit);

  if (stockRepeats > 0)
  {
    Filter stock;
    result.stock = MedianTime(stockRepeats, [&] { return std::exchange(stock, MakeAndUpdate(workload.stock)); });
    result.largestError = std::max({ LargestDifference(hostToHost, stock),
                                     LargestDifference(resident, stock),
                                     LargestDifference(inBlocks, stock) }) /
                          Range;
  }
  return result;
}
} // namespace benchmark
