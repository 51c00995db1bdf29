// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// Adds pixels to `sum`, with weights that are a product of one factor for each axis. The weights and the sum are of
// `Type`; with a vector, one reading of the pixels gives several sums.
//
// The user defines FOR_TAPS(), WEIGHT() and OFFSET() of a tap and an axis, for four axes, and UNROLL_OUTER.
// `offsetInLine` is that of tap x from the first.
#define SUM_SEPARABLE(Type, sum, pixels, offsetInLine)                                                             \
  FOR_TAPS(t, 3)                                                                                                   \
  {                                                                                                                \
    UNROLL_OUTER FOR_TAPS(z, 2)                                                                                    \
    {                                                                                                              \
      Type         plane = 0;                                                                                      \
      UNROLL_OUTER FOR_TAPS(y, 1)                                                                                  \
      {                                                                                                            \
        global const Input * const start = (pixels) + (OFFSET(t, 3) + OFFSET(z, 2) + OFFSET(0, 0) + OFFSET(y, 1)); \
        Type                       line = 0;                                                                       \
        UNROLL                     FOR_TAPS(x, 0)                                                                  \
        {                                                                                                          \
          line += WEIGHT(x, 0) * (Real)start[offsetInLine];                                                        \
        }                                                                                                          \
        plane += WEIGHT(y, 1) * line;                                                                              \
      }                                                                                                            \
      sum += WEIGHT(t, 3) * WEIGHT(z, 2) * plane;                                                                  \
    }                                                                                                              \
  }
