// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// Counts, or measures, the pixels of each key. An item adds up pixels by itself for as long as their key stays the
// same. It then merges them into its group's table of LOCAL_SLOTS, and the group at last merges that into the launch's.

// An item's pixels since its key last changed.
typedef struct
{
  Key   key;
  uint  owner, count, least, greatest;
  Input leastValue, greatestValue;
  uint4 firstIndex, lastIndex;
  ulong sum[2], squares[3];
} Streak;

INLINE Streak
StartStreak(Images images, uint offset)
{
  const Input  value = MEASURES ? images.input[offset - 1] : 0;
  const Streak streak = { KeyAt(images, offset), offset,     0,     offset, offset, value, value,
                          (uint4)(UINT_MAX),     (uint4)(0), { 0 }, { 0 } };
  return streak;
}

INLINE void
Measure(Streak * streak, Input value, uint offset)
{
  streak->least = value < streak->leastValue ? offset : streak->least;
  streak->leastValue = value < streak->leastValue ? value : streak->leastValue;
  streak->greatest = value > streak->greatestValue ? offset : streak->greatest;
  streak->greatestValue = value > streak->greatestValue ? value : streak->greatestValue;

  const Term  term = FixedPointOf(value);
  const ulong addend = term.isNegative ? -term.magnitude : term.magnitude;
  streak->sum[0] += addend;
  streak->sum[1] += (streak->sum[0] < addend ? 1 : 0) - (term.isNegative && addend != 0 ? 1 : 0);

  const ulong low = term.magnitude * term.magnitude;
  streak->squares[0] += low;
  const ulong high =
    (INPUT_BYTES > 2 ? mul_hi(term.magnitude, term.magnitude) : 0) + (streak->squares[0] < low ? 1 : 0);
  streak->squares[1] += high;
  streak->squares[2] += streak->squares[1] < high ? 1 : 0;
}

INLINE void
ToWords(Streak streak, uint * words)
{
  words[OwnerWord] = streak.owner;
  words[CountWord] = streak.count;
#if MEASURES
  words[LeastWord] = streak.least;
  words[GreatestWord] = streak.greatest;
  vstore4(~streak.firstIndex, 0, words + FirstIndexWords);
  vstore4(streak.lastIndex, 0, words + LastIndexWords);
  UNROLL for (int word = 0; word < SquaresWords - SumWords; ++word)
  {
    words[SumWords + word] = (uint)(streak.sum[word / 2] >> word % 2 * 32);
  }
  UNROLL for (int word = 0; word < WordsOfMeasures - SquaresWords; ++word)
  {
    words[SquaresWords + word] = (uint)(streak.squares[word / 2] >> word % 2 * 32);
  }
#endif
}

INLINE uint4
IndexOf(Index pixel, uint4 size)
{
  const Index row = pixel / (Index)size.x;
  const Index slice = DIMENSION > 2 ? row / (Index)size.y : 0;
  const Index frame = DIMENSION > 3 ? slice / (Index)size.z : 0;
  return (
    uint4)((uint)(pixel - row * size.x), (uint)(row - slice * size.y), (uint)(slice - frame * size.z), (uint)frame);
}

#define LOWEST_LANE(lanes) (31 - clz((lanes) & -(lanes)))

// Widens the streak's bounds to those lanes of the run that starts at the pixel.
INLINE void
Enclose(Streak * streak, uint lanes, Index pixel, uint4 index, uint4 size)
{
  if (index.x + RUN <= size.x)
  {
    streak->firstIndex = min(streak->firstIndex, index + (uint4)(LOWEST_LANE(lanes), 0, 0, 0));
    streak->lastIndex = max(streak->lastIndex, index + (uint4)(31 - clz(lanes), 0, 0, 0));
    return;
  }
  for (; lanes != 0; lanes &= lanes - 1)
  {
    index = IndexOf(pixel + LOWEST_LANE(lanes), size);
    streak->firstIndex = min(streak->firstIndex, index);
    streak->lastIndex = max(streak->lastIndex, index);
  }
}

INLINE bool
MergeStreak(Streak streak, local uint * own, global uint * table, uint slotCount, Images images)
{
  uint words[WORDS];
  ToWords(streak, words);
  return MergeIntoLocal(own, LOCAL_SLOTS, 4, images, words) || MergeIntoGlobal(table, slotCount, PROBES, images, words);
}

// Each group takes a stretch of pixels, and each of its items RUN neighbours at a time.
kernel void
FillLabelTable(global const LABEL * restrict labels,
               global const Input * restrict input,
               long                      firstPixel,
               global LabelTableStatus * status,
               uint                      slotCount,
               uint                      pixelCount,
               uint                      stretchLength,
               uint4                     size)
{
  local uint own[LOCAL_SLOTS * WORDS];
  for (uint word = get_local_id(0); word < LOCAL_SLOTS * WORDS; word += GROUP)
  {
    own[word] = 0;
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  global uint * const table = (global uint *)(status + 1);
  const Images        images = { labels + firstPixel, input + firstPixel };
  const uint          start = (uint)get_group_id(0) * stretchLength;
  const uint          end = min(start + stretchLength, pixelCount);
  bool                hasRoom = true;
  Streak              streak = StartStreak(images, min(start + (uint)get_local_id(0) * RUN + 1, pixelCount));
  for (uint tile = start; tile < end; tile += GROUP * RUN)
  {
    const uint first = tile + (uint)get_local_id(0) * RUN;
    if (first < end && hasRoom)
    {
      const int   count = min(end - first, (uint)RUN);
      const Index pixel = (Index)firstPixel + first;
      const uint4 index = IndexOf(pixel, size);
      READ_RUN(LABEL, runLabels, labels, pixel, count)
      READ_RUN(INPUT, values, input, pixel, count)
      for (uint left = (1U << count) - 1; left != 0 && hasRoom;)
      {
        uint same = 0;
        UNROLL for (int lane = 0; lane < RUN; ++lane)
        {
          same |= AreSame(KeyOf(runLabels.at[lane], values.at[lane]), streak.key) ? 1U << lane : 0;
        }
        same &= left;
        left ^= same;
        streak.count += popcount(same);
        if (MEASURES && same != 0)
        {
          Enclose(&streak, same, pixel, index, size);
          UNROLL for (int lane = 0; lane < RUN; ++lane)
          {
            if (same >> lane & 1)
            {
              Measure(&streak, values.at[lane], first + lane + 1);
            }
          }
        }
        if (left != 0)
        {
          hasRoom = MergeStreak(streak, own, table, slotCount, images);
          streak = StartStreak(images, first + LOWEST_LANE(left) + 1);
        }
      }
    }
    // Without it, a GPU's items part at their first merge, and then run one after another.
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  hasRoom = hasRoom && (streak.count == 0 || MergeStreak(streak, own, table, slotCount, images));
  barrier(CLK_LOCAL_MEM_FENCE);

  for (uint slot = get_local_id(0); slot < LOCAL_SLOTS && hasRoom; slot += GROUP)
  {
    uint words[WORDS];
    UNROLL for (int word = 0; word < WORDS; ++word)
    {
      words[word] = own[slot * WORDS + word];
    }
    hasRoom = words[OwnerWord] == 0 || MergeIntoGlobal(table, slotCount, PROBES, images, words);
  }
  if (!hasRoom)
  {
    atomic_or(&status->isFull, 1);
  }
}

// Lists the slots that are in use, in no fixed order.
kernel void
ListSlots(global const LABEL * restrict labels,
          global const Input * restrict input,
          long                      firstPixel,
          global LabelTableStatus * status,
          uint                      slotCount,
          global LabelRecord * restrict list)
{
  const Images              images = { labels + firstPixel, input + firstPixel };
  global const uint * const slot = (global const uint *)(status + 1) + get_global_id(0) * WORDS;
  if (get_global_id(0) >= slotCount || slot[OwnerWord] == 0)
  {
    return;
  }
  const uint                 earlier = atomic_inc(&status->usedSlots);
  global LabelRecord * const record = (global LabelRecord *)((global uint *)(list + earlier) + earlier * WORDS);
  const Key                  key = KeyAt(images, slot[OwnerWord]);
  record->labelBits = key.label;
  record->second = key.second;
#if MEASURES
  record->leastKey = SortKeyOf(images.input[slot[LeastWord] - 1]);
  record->greatestKey = SortKeyOf(images.input[slot[GreatestWord] - 1]);
#endif
  for (int word = 0; word < WORDS; ++word)
  {
    ((global uint *)(record + 1))[word] = slot[word];
  }
}
