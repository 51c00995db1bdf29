// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// Truncation to an integer exposes the last bit, so the arithmetic in double is exactly ITK's.
#if REAL_IS_DOUBLE
#  pragma OPENCL FP_CONTRACT OFF
#endif

#define PARAMETERS , Real4 inverseSpacing
#define ARGUMENTS , inverseSpacing

INLINE Output
Evaluate(Window window PARAMETERS)
{
  Real sum = 0;
  UNROLL for (int axis = 0; axis < DIMENSION; ++axis)
  {
    const Real scale = ComponentOf(inverseSpacing, axis);
#if REAL_IS_DOUBLE
    const Real slope =
      scale / 2 * (Real)AlongAxes(window, axis, 1, -1, 0) - scale / 2 * (Real)AlongAxes(window, axis, -1, -1, 0);
#else
    const Real slope = scale * CentralDifference(window, axis, -1, 0);
#endif
    sum += slope * slope;
  }
  return CAST_FLOATING(IS_SQUARED ? sum : sqrt(sum));
}
