// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// The mean of a window. With ROUNDS, it is rounded as ITK's BinShrinkImageFilter does.

#pragma OPENCL FP_CONTRACT OFF

#define PARAMETERS , int count, Real inverseCount
#define ARGUMENTS , count, inverseCount

INLINE Output
Evaluate(Window window PARAMETERS)
{
  SUM sum = 0;
  FOR_EACH_TAP(window, sum += value)
#if OUTPUT_IS_FLOATING
  return (Real)sum * inverseCount;
#elif ROUNDS
  return (Output)(convert_long_rte(2 * ((Real)sum * inverseCount) + 0.5f) >> 1);
#elif IS_BIN
  return CAST((Real)sum * inverseCount);
#else
  return CAST(sum / (TAPS ? TAP_COUNT : count));
#endif
}
