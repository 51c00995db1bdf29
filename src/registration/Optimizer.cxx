// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#include "registration/Optimizer.h"

#include "runtime/Device.h"

#include <chrono>

namespace itk::ocl::reg
{
Optimizer
ReadOptimizer(const Options & options, const Inputs & inputs, const TransformModel::Shape & shape)
{
  static const Table<OptimizerReader *> optimizers{ { "AdaptiveStochasticGradientDescent", ReadAdaptiveDescent },
                                                    { "QuasiNewtonLBFGS", ReadQuasiNewton },
                                                    { "RegularStepGradientDescent", ReadRegularStep },
                                                    { "StandardGradientDescent", ReadStandardDescent } };
  return options.At(0).Pick("Optimizer", {}, optimizers)(options.For("Optimizer", 0), inputs, shape);
}

cl_float4
Iterate(const Cost & cost, const Monitor & monitor, int iterations, const std::function<void(cl_int4)> & queue)
{
  using Clock = std::chrono::steady_clock;
  constexpr int  shortRun = 50;
  constexpr int  longRun = 250;
  constexpr auto quick = std::chrono::milliseconds(50);

  int length = monitor.isInStep ? 1 : shortRun;
  int rowBefore = 0;
  for (int done = 0; done < iterations;)
  {
    const int count = std::min(length, iterations - done);
    // An iteration must not write the row that it reads.
    const int         firstRow = rowBefore == 0 ? 1 : 0;
    Clock::time_point start;
    {
      const std::lock_guard lock(*cost.GetSetting().launcher.GetJob().GetDevice().launching);
      start = Clock::now();
      for (int row = firstRow; row < firstRow + count; rowBefore = row++)
      {
        queue({ { done++, row, rowBefore, 0 } });
      }
    }

    const std::vector<Record> records = cost.ReadLog(firstRow + count);
    length = !monitor.isInStep && Clock::now() - start < quick ? longRun : length;
    for (int row = firstRow; row < firstRow + count; ++row)
    {
      monitor.report(records[row]);
      if (records[row].state.s[2] != 0)
      {
        return records[row].state;
      }
    }
  }
  return {};
}
} // namespace itk::ocl::reg
