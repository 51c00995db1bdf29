// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// Truncation to an integer exposes the last bit, so sums in double round exactly as ITK's do.
#if REAL_IS_DOUBLE && !OUTPUT_IS_FLOATING
#  pragma OPENCL FP_CONTRACT OFF
#endif

#define PARAMETERS , global const Real * restrict weights
#define ARGUMENTS , weights

INLINE Output
Evaluate(Window window PARAMETERS)
{
  Real sum = 0;
  FOR_EACH_TAP(window, sum += *weights++ * (Real)value)
  return CAST_FLOATING(sum);
}
