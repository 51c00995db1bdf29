// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/optimizers/Iterate.h"

#include "runtime/Device.h"

#include <chrono>

namespace itk::ocl::reg
{
namespace
{
constexpr int ShortRun = 50;
constexpr int LongRun = 250;

int
IterateInRuns(const Cost &                                              cost,
              const Monitor &                                           monitor,
              int                                                       iterations,
              int                                                       firstLength,
              const std::function<void(const LoggedIteration &, int)> & queue)
{
  using Clock = std::chrono::steady_clock;
  constexpr auto quick = std::chrono::milliseconds(50);

  int             length = monitor.waitsForEachIteration ? 1 : firstLength;
  LoggedIteration next{};
  while (next.number < iterations)
  {
    // An iteration must not write the row that it reads.
    const int         firstRow = next.previousRow == 0 ? 1 : 0;
    const int         endRow = firstRow + std::min(length, iterations - next.number);
    Clock::time_point start;
    {
      const std::lock_guard lock(*cost.GetContext().launcher.GetJob().GetDevice().launching);
      start = Clock::now();
      queue({ next.number, firstRow, next.previousRow }, endRow - firstRow);
    }
    next.number += endRow - firstRow;
    next.previousRow = endRow - 1;

    const std::vector<LogRow> rows = cost.ReadLog(endRow);
    length = !monitor.waitsForEachIteration && Clock::now() - start < quick ? LongRun : length;
    for (int row = firstRow; row < endRow; ++row)
    {
      monitor.report(rows[row]);
      if (rows[row].state.stopCode != 0)
      {
        return rows[row].state.stopCode;
      }
    }
  }
  return 0;
}
} // namespace

int
Iterate(const Cost &                                         cost,
        const Monitor &                                      monitor,
        int                                                  iterations,
        const std::function<void(const LoggedIteration &)> & queue)
{
  return IterateInRuns(cost, monitor, iterations, ShortRun, [&](LoggedIteration next, int count) {
    for (; count-- > 0; next.previousRow = next.row++, ++next.number)
    {
      queue(next);
    }
  });
}

int
IterateInLongRuns(const Cost &                                              cost,
                  const Monitor &                                           monitor,
                  int                                                       iterations,
                  const std::function<void(const LoggedIteration &, int)> & queue)
{
  return IterateInRuns(cost, monitor, iterations, LongRun, queue);
}
} // namespace itk::ocl::reg
