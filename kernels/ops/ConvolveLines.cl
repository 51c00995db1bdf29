// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// Convolve.cl for a GPU in float, along the axis whose samples lie side by side, when all results are kept.
//
// There, items that each read their own run would touch many lines of the cache in one load. Here LANES items read a
// segment of a line side by side, and exchange its samples and then its results through local memory.

#define LANES (GROUP < 32 ? GROUP : 32)
#define SEGMENT (LANES * RUN)

// A gap after each run keeps the items in different banks.
#define PADDED(position) ((position) + (position) / RUN)

kernel __attribute__((reqd_work_group_size(GROUP, 1, 1))) void
ConvolveLines(long firstItem,
              global const Input * restrict input,
              global Output * restrict output,
              global const Real * restrict weights,
              int  weightCount,
              long inputLength,
              long outputLength,
              long firstSample,
              long lineCount)
{
  local Real         segments[GROUP / LANES][PADDED(SEGMENT + MOST_WEIGHTS)];
  local Real * const staged = segments[get_local_id(0) / LANES];
  const uint         lane = (uint)get_local_id(0) % LANES;
  const Index        segment = (Index)((firstItem + get_global_id(0)) / LANES);
  const Index        segmentsPerLine = ((Index)outputLength + SEGMENT - 1) / SEGMENT;
  const Index        line = segment / segmentsPerLine;
  const Index        firstResult = (segment - line * segmentsPerLine) * SEGMENT;
  const int          count = line < (Index)lineCount ? (int)min((Index)outputLength - firstResult, (Index)SEGMENT) : 0;
  const Index        last = (Index)inputLength - 1;
  input += min(line, (Index)lineCount - 1) * (Index)inputLength;
  output += line * (Index)outputLength + firstResult;

  // All loads start before any is waited for. Those that no result needs repeat the last that one does.
  Real samples[(SEGMENT + MOST_WEIGHTS) / LANES];
  UNROLL for (int turn = 0; turn < (SEGMENT + MOST_WEIGHTS) / LANES; ++turn)
  {
    Index position = (Index)firstSample + firstResult + min(turn * LANES + (int)lane, count + weightCount - 2);
    if (position < 0 || position > last)
    {
      position = MIRRORS ? Mirror(position, last) : clamp(position, (Index)0, last);
    }
    samples[turn] = (Real)input[position];
  }
  UNROLL for (int turn = 0; turn < (SEGMENT + MOST_WEIGHTS) / LANES; ++turn)
  {
    staged[PADDED(turn * LANES + lane)] = samples[turn];
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  local Real * const own = staged + lane * (RUN + 1);
  Real               window[RUN];
  Real               sums[RUN] = { 0 };
  UNROLL for (int r = 0; r < RUN; ++r)
  {
    window[r] = own[r];
  }
  UNROLL for (int tap = 0; tap < MOST_WEIGHTS; ++tap) if (tap < weightCount)
  {
    const Real weight = weights[tap];
    window[(tap + RUN - 1) % RUN] = own[PADDED(tap + RUN - 1)];
    UNROLL for (int r = 0; r < RUN; ++r)
    {
      sums[r] += weight * window[(tap + r) % RUN];
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  UNROLL for (int r = 0; r < RUN; ++r)
  {
    own[r] = sums[r];
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  UNROLL for (int turn = 0; turn < RUN; ++turn)
  {
    if (turn * LANES + (int)lane < count)
    {
      output[turn * LANES + lane] = CAST_FLOATING(staged[PADDED(turn * LANES + lane)]);
    }
  }
}
