// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// A finite filter along one axis, which may keep only some of its results.
//
// The buffers are seen as [outer][length][inner]. Each item makes a run of RUN neighbouring results of one line. The
// runs start `step` samples apart, and the first `skipped` results of a line are dropped. With SLIDES, a run's results
// lie one sample apart and share a sliding window. Otherwise they divide the step evenly.
// WEIGHT_COUNT is the number of weights, or 0 if only the argument tells.

// Truncation to an integer exposes the last bit, so sums in double round exactly as ITK's do.
#if REAL_IS_DOUBLE && !OUTPUT_IS_FLOATING
#  pragma OPENCL FP_CONTRACT OFF
#endif

// The window then turns without moving a register.
#if WEIGHT_COUNT
#  define UNROLL_BY_WINDOW UNROLL
#elif IS_GPU
#  define UNROLL_BY_WINDOW _Pragma("unroll 8")
#else
#  define UNROLL_BY_WINDOW
#endif

kernel void
Convolve(long firstItem,
         global const Input * restrict input,
         global Output * restrict output,
         global const Real * restrict weights,
         int  weightCount,
         long inner,
         long inputLength,
         long outputLength,
         long firstSample,
         long step,
         int  skipped,
         long itemCount)
{
  weightCount = WEIGHT_COUNT ? WEIGHT_COUNT : weightCount;
  const Index item = (Index)firstItem + (Index)get_global_id(0);
  if (item >= (Index)itemCount)
  {
    return;
  }
  const Index stride = IS_DENSE ? 1 : (Index)inner;
  const Index runsPerLine = ((Index)outputLength + skipped + RUN - 1) / RUN;
  const Index run = item / stride;
  const Index lane = item - run * stride;
  const Index outer = run / runsPerLine;
  const Index runInLine = run - outer * runsPerLine;
  const Index firstResult = runInLine * RUN - skipped;
  const Index first = (Index)firstSample + runInLine * (Index)step;
  const Index last = (Index)inputLength - 1;
  input += outer * (Index)inputLength * stride + lane;
  output += (outer * (Index)outputLength + firstResult) * stride + lane;

#if !SLIDES
  const Index apart = (Index)step / RUN;
#  define SUM_RUN(SAMPLE)                                                                \
    _Pragma("unroll 2") for (int tap = 0; tap < weightCount; ++tap)                      \
    {                                                                                    \
      UNROLL for (int r = 0; r < RUN; ++r)                                               \
      {                                                                                  \
        sums[r] += weights[tap] * (Real)input[SAMPLE(first + r * apart + tap) * stride]; \
      }                                                                                  \
    }
#else
  const Index apart = 1;
  Real        window[RUN] = { 0 };
// The first RUN - 1 samples fill the window, and each further one meets the next weight.
#  define SUM_RUN(SAMPLE)                                                      \
    UNROLL for (int r = 1; r < RUN; ++r)                                       \
    {                                                                          \
      window[r] = (Real)input[SAMPLE(first + r - 1) * stride];                 \
    }                                                                          \
    UNROLL_BY_WINDOW for (int tap = 0; tap < weightCount; ++tap)               \
    {                                                                          \
      const Real weight = weights[tap];                                        \
      const Real newest = (Real)input[SAMPLE(first + tap + RUN - 1) * stride]; \
      UNROLL for (int r = 0; r < RUN; ++r)                                     \
      {                                                                        \
        window[r] = r + 1 < RUN ? window[(r + 1) % RUN] : newest;              \
        sums[r] += weight * window[r];                                         \
      }                                                                        \
    }
#endif
#define WITHIN_LINE(position) (position)
#define ANYWHERE(position) (MIRRORS ? Mirror(position, last) : clamp((Index)(position), (Index)0, last))

  Real sums[RUN] = { 0 };
  if (first >= 0 && first + weightCount - 1 + (RUN - 1) * apart <= last)
  {
    SUM_RUN(WITHIN_LINE)
  }
  else
  {
    SUM_RUN(ANYWHERE)
  }
  UNROLL for (int r = 0; r < RUN; ++r)
  {
    if (firstResult + r < (Index)outputLength && (r > 0 || firstResult >= 0))
    {
      output[r * stride] = CAST_FLOATING(sums[r]);
    }
  }
}
