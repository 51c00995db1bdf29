// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/optimizers/Iterate.h"

#include "runtime/Device.h"

#include <chrono>

namespace itk::ocl::reg
{
int
Iterate(const Cost &                                         cost,
        const Monitor &                                      monitor,
        int                                                  iterations,
        const std::function<void(const LoggedIteration &)> & queue)
{
  return IterateInRuns(cost, monitor, iterations, [&](LoggedIteration next, int count) {
    for (; count-- > 0; next.previousRow = next.row++, ++next.number)
    {
      queue(next);
    }
  });
}

int
IterateInRuns(const Cost &                                              cost,
              const Monitor &                                           monitor,
              int                                                       iterations,
              const std::function<void(const LoggedIteration &, int)> & queue)
{
  using Clock = std::chrono::steady_clock;
  constexpr int  shortRun = 50;
  constexpr int  longRun = 250;
  constexpr auto quick = std::chrono::milliseconds(50);

  int             length = monitor.waitsForEachIteration ? 1 : shortRun;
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
    length = !monitor.waitsForEachIteration && Clock::now() - start < quick ? longRun : length;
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
} // namespace itk::ocl::reg
