// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "Measure.h"

#include "itkOclGatherOps.h"

#include "itkIndexRange.h"

#include <chrono>
#include <random>

namespace benchmark
{
namespace
{
using itk::OclRuntime;

/** What the action returns is destroyed after the clock stops. */
template <typename TAction>
double
MedianTime(int repeats, const TAction & action)
{
  std::vector<double> times;
  for (int repeat = 0; repeat < repeats; ++repeat)
  {
    const auto                  start = std::chrono::steady_clock::now();
    [[maybe_unused]] const auto kept = action();
    times.push_back(std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
  }
  std::sort(times.begin(), times.end());
  return times.at(times.size() / 2);
}

template <typename TFilter>
double
LargestDifference(TFilter & ours, itk::ImageSource<HostImage> & stock)
{
  double largest = 0;
  for (unsigned int output = 0; output < stock.GetNumberOfIndexedOutputs(); ++output)
  {
    const HostImage & expected = *stock.GetOutput(output);
    if (ours.GetOutput(output)->GetBufferedRegion() != expected.GetBufferedRegion())
    {
      return HUGE_VAL;
    }
    const float * value = ours.GetOutput(output)->GetBufferPointer();
    std::for_each_n(
      expected.GetBufferPointer(), expected.GetBufferedRegion().GetNumberOfPixels(), [&](double reference) {
        const double difference = std::abs(*value++ - reference);
        largest = std::isnan(difference) ? HUGE_VAL : std::max(largest, difference);
      });
  }
  return largest;
}

void
RestartPeak()
{
  OclRuntime::ReleaseIdleMemory();
  OclRuntime::ResetStatistics();
}
} // namespace

HostImage::Pointer
MakeVolume(const itk::Size<3> & size)
{
  auto image = HostImage::New();
  image->SetRegions(size);
  image->Allocate();
  std::array<std::vector<double>, 3> waves;
  for (unsigned int axis = 0; axis < 3; ++axis)
  {
    for (itk::SizeValueType index = 0; index < size[axis]; ++index)
    {
      const double fromFace = std::min(index, size[axis] - 1 - index);
      waves[axis].push_back(
        size[axis] == 1 ? 1 : std::clamp(fromFace / 8 - 1, 0.0, 1.0) * (0.8 + 0.2 * std::sin(0.07 * index + axis)));
    }
  }
  std::minstd_rand noise(1);
  float *          pixel = image->GetBufferPointer();
  for (const auto & index : itk::ZeroBasedIndexRange<3>(size))
  {
    *pixel++ = static_cast<float>(waves[0][index[0]] * waves[1][index[1]] * waves[2][index[2]] * (800 + noise() % 200));
  }
  return image;
}

double
TimeCopy(const HostImage & input, int repeats)
{
  itk::ocl::Job          job("copy");
  const itk::ocl::Volume from = job.ReadHost(itk::ocl::LayoutOf(input), input.GetBufferPointer());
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
Measure(const Workload & workload, const HostImage & input, int repeats, int stockRepeats)
{
  Result     result;
  const auto update = [&input](const auto & make) {
    auto filter = make(&input);
    filter->Update();
    return filter;
  };

  RestartPeak();
  const auto    hostToHost = update(workload.hostToHost);
  std::uint64_t peak = OclRuntime::GetStatistics().PeakBytes;
  result.hostToHost = MedianTime(repeats, [&] { return update(workload.hostToHost); });

  RestartPeak();
  const std::uint64_t heldAlready = OclRuntime::GetStatistics().LiveBytes;
  const auto          residentInput = DeviceImage::New();
  residentInput->Graft(&input);
  residentInput->MoveToDevice();
  const auto resident = workload.resident(residentInput);
  const auto updateResident = [&] {
    // Nothing that depends on the input may be reused.
    residentInput->Modified();
    resident->GetOutput()->UpdateOnDevice();
    return 0;
  };
  updateResident();
  result.resident = MedianTime(repeats, updateResident);
  peak = std::max(peak, OclRuntime::GetStatistics().PeakBytes - heldAlready);
  result.peakMemory = static_cast<double>(peak) / static_cast<double>(itk::ocl::LayoutOf(input).Bytes());


  const std::uint64_t limit = OclRuntime::GetMemoryLimit();
  const std::uint64_t quarter =
    std::max<std::uint64_t>(itk::ocl::LayoutOf(input).Bytes() / 4, itk::ocl::SmallestBudget);
  OclRuntime::SetMemoryLimit(quarter);
  // This also evicts what the runs above left on the device.
  const auto inBlocks = update(workload.hostToHost);
  RestartPeak();
  result.inBlocks = MedianTime(repeats, [&] { return update(workload.hostToHost); });
  result.keptBudget = OclRuntime::GetStatistics().PeakBytes <= quarter;
  OclRuntime::SetMemoryLimit(limit);

  if (stockRepeats > 0)
  {
    FilterPointer<HostImage> stock;
    result.stock = MedianTime(stockRepeats, [&] { return std::exchange(stock, update(workload.stock)); });
    const float * const pixels = input.GetBufferPointer();
    const double        range = *std::max_element(pixels, pixels + input.GetBufferedRegion().GetNumberOfPixels());
    result.largestError = std::max({ LargestDifference(*hostToHost, *stock),
                                     LargestDifference(*resident, *stock),
                                     LargestDifference(*inBlocks, *stock) }) /
                          range;
  }
  return result;
}
} // namespace benchmark
