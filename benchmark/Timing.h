// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef benchmark_Timing_h
#define benchmark_Timing_h

#include <algorithm>
#include <chrono>
#include <vector>

namespace benchmark
{
/** In milliseconds. What the action returns is destroyed after the clock stops. */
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
} // namespace benchmark

#endif
