// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// A recursive filter along one axis, for lines of any length. docs/design.md derives the method.
//
// The state is two complex numbers, one per pole, driven by the differences between neighbouring samples. Each
// item holds SEGMENT samples in registers and filters them from a zero state. A short scan over those results
// gives each item its true states, and it filters again. A group covers a tile: a few lines by a few segments.
// Lines longer than a tile repeat the idea one level up, through global memory.
//
// A segment or a tile is a "span". For each direction, forward and then backward, a span records the sample at
// which that direction enters it, and a state: before the scan the one it leaves with, afterwards the one it
// enters with.
//
// The buffers are seen as [outer][length][inner]. With USES_LOCAL_TILE, inner is 1 and the tile passes through local
// memory, so that neighbouring items touch neighbouring addresses. Input and output may be one buffer, unless
// with HALVES it gets the means of results 0 and 1, 2 and 3, and so on.

#define WHOLE_LINES 0
#define SUMMARISE_TILES 1
#define FINISH_TILES 2

// One gap in 32 keeps the segments in different banks.
#define PADDED(position) ((position) + ((position) >> 5))

Real4
Multiply(Real4 a, Real4 b, Real4 addend)
{
  return (Real4)(a.x * b.x + (addend.x - a.y * b.y),
                 a.x * b.y + (addend.y + a.y * b.x),
                 a.z * b.z + (addend.z - a.w * b.w),
                 a.z * b.w + (addend.w + a.w * b.z));
}

Real4
Advance(Real4 state, Real4 poles, Real from, Real to)
{
  const Real fall = from - to;
  return (Real4)(state.x * poles.x + (fall - state.y * poles.y),
                 state.x * poles.y + state.y * poles.x,
                 state.z * poles.z + (fall - state.w * poles.w),
                 state.z * poles.w + state.w * poles.z);
}

// Adds the real part of the states' weighted sum.
Real
Accumulate(Real sum, Real4 state, Real4 gains)
{
  return sum + state.x * gains.x - state.y * gains.y + state.z * gains.z - state.w * gains.w;
}

// The state with which a direction leaves a segment that it enters from rest. Four steps at a time take fewer products.
INLINE Real4
RunFromRest(const Real * samples, bool isBackward, Real4 poles)
{
  const Real4 squares = Multiply(poles, poles, (Real4)(0));
  const Real4 cubes = Multiply(squares, poles, (Real4)(0));
  const Real4 fourths = Multiply(squares, squares, (Real4)(0));
  Real4       state = 0;
  UNROLL for (int first = 0; first < SEGMENT; first += 4)
  {
    Real falls[4];
    UNROLL for (int k = 0; k < 4; ++k)
    {
      const int to = first + k;
      const int from = max(to - 1, 0);
      falls[k] = isBackward ? -(samples[SEGMENT - 1 - to] - samples[SEGMENT - 1 - from]) : samples[from] - samples[to];
    }
    const Real4 latest =
      (Real4)(falls[3] + falls[2] * poles.x, falls[2] * poles.y, falls[3] + falls[2] * poles.z, falls[2] * poles.w);
    const Real4 added = first == 0 ? latest + falls[1] * squares : latest + falls[1] * squares + falls[0] * cubes;
    state = first == 0 ? added : Multiply(state, fourths, added);
  }
  return state;
}

// Carries a state through the spans of one line, and returns the state that leaves the last.
// polesAcross is the poles to the power of a span's length less one.
#define DEFINE_SCAN(Name, SPACE)                                                               \
  Real4 Name(SPACE Real4 *      states,                                                        \
             SPACE const Real * entries,                                                       \
             Index              line,                                                          \
             Index              lines,                                                         \
             Index              spans,                                                         \
             bool               isBackward,                                                    \
             Real4              state,                                                         \
             Real4              poles,                                                         \
             Real4              polesAcross)                                                   \
  {                                                                                            \
    const Index own = isBackward ? lines * spans : 0;                                          \
    const Index opposite = lines * spans - own;                                                \
    const Index stride = isBackward ? -lines : lines;                                          \
    Index       slot = line + (isBackward ? (spans - 1) * lines : 0);                          \
    for (Index span = 0; span < spans; ++span, slot += stride)                                 \
    {                                                                                          \
      if (span > 0)                                                                            \
      {                                                                                        \
        state = Advance(state, poles, entries[opposite + slot - stride], entries[own + slot]); \
      }                                                                                        \
      const Real4 leaving = Multiply(state, polesAcross, states[own + slot]);                  \
      states[own + slot] = state;                                                              \
      state = leaving;                                                                         \
    }                                                                                          \
    return state;                                                                              \
  }

DEFINE_SCAN(ScanSegments, local)
DEFINE_SCAN(ScanTiles, global)

kernel void
CarryAcrossTiles(long                firstItem,
                 global Real4 *      tileStates,
                 global const Real * tileEntries,
                 long                lineCount,
                 long                tilesPerLine,
                 Real4               poles,
                 Real4               polesAcrossTile)
{
  const Index item = (Index)firstItem + (Index)get_global_id(0);
  const Index lines = (Index)lineCount;
  if (item < 2 * lines)
  {
    ScanTiles(tileStates,
              tileEntries,
              item % lines,
              lines,
              (Index)tilesPerLine,
              item >= lines,
              (Real4)(0),
              poles,
              polesAcrossTile);
  }
}

Output
Finish(Real value)
{
  const ROUNDED rounded = (ROUNDED)value;
  return CAST_FLOATING(rounded);
}

// Runs the statement for each k of a segment. It is compiled twice, so that the usual case needs no bounds.
#define FOR_SEGMENT(condition, statement)              \
  if (condition)                                       \
  {                                                    \
    const bool isUsual = true;                         \
    UNROLL for (int k = 0; k < SEGMENT; ++k) statement \
  }                                                    \
  else                                                 \
  {                                                    \
    const bool isUsual = false;                        \
    UNROLL for (int k = 0; k < SEGMENT; ++k) statement \
  }

kernel void
FilterTiles(long                 firstItem,
            global const Input * input,
            global Output *      output,
            global Real4 *       tileStates,
            global Real *        tileEntries,
            local Real4 *        states,
            local Real *         entries,
            local Real *         localTile,
            long                 inner,
            long                 length,
            long                 lineCount,
            long                 tilesPerLine,
            int                  lanes,
            int                  segments,
            int                  phase,
            Real4                poles,
            Real4                polesAcrossSegment,
            Real4                forwardGains,
            Real4                backwardGains,
            Real                 directGain)
{
  const int   item = (int)get_local_id(0);
  const int   items = (int)get_local_size(0);
  const Index lines = (Index)lineCount;
  const Index lineGroups = (lines + lanes - 1) / lanes;
  const Index group = (Index)firstItem / items + (Index)get_group_id(0);
  const Index tile = group / lineGroups;
  const Index firstLine = (group - tile * lineGroups) * lanes;
  const int   lanesHere = (int)min((Index)lanes, lines - firstLine);
  const Index tileStart = tile * segments * SEGMENT;
  const int   tileLength = (int)min((Index)(segments * SEGMENT), (Index)length - tileStart);

  const int  lane = USES_LOCAL_TILE ? item / segments : item % lanes;
  const int  segment = USES_LOCAL_TILE ? item % segments : item / lanes;
  const bool isActive = lane < lanesHere && segment < segments;
  const int  start = segment * SEGMENT;
  const int  slot = segment * lanes + lane;
  const int  slots = segments * lanes;

  const Index stride = (Index)inner;
  const Index line = firstLine + min(lane, lanesHere - 1);

  // Past the line's end the last sample repeats, which is ITK's boundary condition.
  const int count = tileLength - start;
  Real      samples[SEGMENT];
#if USES_LOCAL_TILE
  // The tile is whole lines or a part of one, so it is contiguous.
  const Index tileOffset = firstLine * (Index)length + tileStart;
  const int   stagedCount = lanesHere * tileLength;
  const bool  isFull = stagedCount == items * SEGMENT && items % 32 == 0;
#  define STAGED localTile[isUsual ? PADDED(item) + k * PADDED(items) : PADDED(k * items + item)]
  FOR_SEGMENT(isFull, {
    samples[k] = (Real)(input + tileOffset + item)[isUsual ? k * items : min(k * items, stagedCount - 1 - item)];
  })
  FOR_SEGMENT(isFull, { STAGED = samples[k]; })
  barrier(CLK_LOCAL_MEM_FENCE);

  const int  first = lane * tileLength + start;
  const bool isWhole = count >= SEGMENT && tileLength % SEGMENT == 0;
#  define SAMPLE(k) localTile[isUsual ? PADDED(first) + (k) : PADDED(first + (k))]
#else
  const Index first = (line / stride * (Index)length + tileStart) * stride + line % stride;
  const bool  isWhole = count >= SEGMENT;
#  define SAMPLE(k) (Real) input[first + (start + (k)) * stride]
#endif

  if (isActive)
  {
    FOR_SEGMENT(isWhole, { samples[k] = SAMPLE(isUsual ? k : min(k, count - 1)); })
    states[slot] = RunFromRest(samples, false, poles);
    states[slots + slot] = RunFromRest(samples, true, poles);
    entries[slot] = samples[0];
    entries[slots + slot] = samples[SEGMENT - 1];
  }
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);

  for (int scan = item; scan < 2 * lanesHere; scan += items)
  {
    const bool  isBackward = scan >= lanesHere;
    const int   scanLane = isBackward ? scan - lanesHere : scan;
    const Index tileSlot = ((isBackward ? (Index)tilesPerLine : 0) + tile) * lines + firstLine + scanLane;
    const Real4 entering = phase == FINISH_TILES ? tileStates[tileSlot] : (Real4)(0);
    const Real4 leaving =
      ScanSegments(states, entries, scanLane, lanes, segments, isBackward, entering, poles, polesAcrossSegment);
    if (phase == SUMMARISE_TILES)
    {
      tileStates[tileSlot] = leaving;
      tileEntries[tileSlot] = entries[(isBackward ? 2 * slots - lanes : 0) + scanLane];
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  if (isActive && phase != SUMMARISE_TILES)
  {
    Real  results[SEGMENT];
    Real4 state = states[slots + slot];
    UNROLL for (int k = SEGMENT - 1; k >= 0; --k)
    {
      state = k == SEGMENT - 1 ? state : Advance(state, poles, samples[(k + 1) % SEGMENT], samples[k]);
      results[k] = Accumulate(0, state, backwardGains);
    }
    state = states[slot];
    UNROLL for (int k = 0; k < SEGMENT; ++k)
    {
      state = k == 0 ? state : Advance(state, poles, samples[max(k - 1, 0)], samples[k]);
      results[k] = Accumulate(results[k], state, forwardGains) + directGain * samples[k];
    }
#if HALVES
    const Index firstMean = (line / stride * ((Index)length / 2) + (tileStart + start) / 2) * stride + line % stride;
#  define STORE(k)  \
    if (k % 2 == 1) \
    output[firstMean + k / 2 * stride] = Finish((results[k & ~1] + results[k]) / 2)
#elif USES_LOCAL_TILE
#  define STORE(k) SAMPLE(k) = results[k]
#else
#  define STORE(k) output[first + (start + k) * stride] = Finish(results[k])
#endif
    FOR_SEGMENT(isWhole, {
      if (isUsual || k < count)
      {
        STORE(k);
      }
    })
  }

#if USES_LOCAL_TILE && !HALVES
  barrier(CLK_LOCAL_MEM_FENCE);
  if (phase != SUMMARISE_TILES)
  {
    FOR_SEGMENT(isFull, {
      if (isUsual || k * items + item < stagedCount)
      {
        (output + tileOffset + item)[k * items] = Finish(STAGED);
      }
    })
  }
#endif
}
