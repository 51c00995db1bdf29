// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef benchmark_Measure_h
#define benchmark_Measure_h

#include "Workloads.h"

namespace benchmark
{

/** Times are medians, in milliseconds. */
struct Result
{
  double resident{};
  double hostToHost{};
  double stock{};
  /** From host to host, within a budget of a quarter of the input. */
  double inBlocks{};
  bool   keptBudget{};
  /** As multiples of the input's bytes and range. */
  double peakMemory{};
  double largestError{};
};

/** A kernel that reads and writes the volume once. */
double
TimeCopy(const Pixels & input, int repeats);

/** With no stock repeats, the stock filter is neither timed nor compared. */
Result
Measure(const Workload & workload, const Pixels & input, int repeats, int stockRepeats);
} // namespace benchmark

#endif
