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
Measure(Streak * streak, Input value, uint offset, uint4 index)
{
  streak->least = value < streak->leastValue ? offset : streak->least;
  streak->leastValue = value < streak->leastValue ? value : streak->leastValue;
  streak->greatest = value > streak->greatestValue ? offset : streak->greatest;
  streak->greatestValue = value > streak->greatestValue ? value : streak->greatestValue;
  streak->firstIndex = min(streak->firstIndex, index);
  streak->lastIndex = max(streak->lastIndex, index);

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

// Each group takes a stretch of pixels, and each of its items RUN neighbours at a time. The word after the table's
// slots tells that they were too few.
kernel void
FillLabelTable(global const LABEL * restrict labels,
               global const Input * restrict input,
               long          firstPixel,
               global uint * table,
               uint          slotCount,
               uint          pixelCount,
               uint          stretchLength,
               uint4         size)
{
  local uint own[LOCAL_SLOTS * WORDS];
  for (uint word = get_local_id(0); word < LOCAL_SLOTS * WORDS; word += GROUP)
  {
    own[word] = 0;
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  const Images images = { labels + firstPixel, input + firstPixel };
  const uint   end = min((uint)(get_group_id(0) + 1) * stretchLength, pixelCount);
  uint         pixel = (uint)get_group_id(0) * stretchLength + (uint)get_local_id(0) * RUN;
  uint4        index = IndexOf((Index)firstPixel + pixel, size);
  uint         words[WORDS];
  bool         hasRoom = true;
  Streak       streak = StartStreak(images, min(pixel + 1, pixelCount));
  for (bool isDone = pixel >= end; !isDone && hasRoom;)
  {
    isDone = pixel >= end;
    const uint offset = min(pixel + 1, end);
    if (isDone || !AreSame(KeyAt(images, offset), streak.key))
    {
      ToWords(streak, words);
      hasRoom =
        MergeIntoLocal(own, LOCAL_SLOTS, 4, images, words) || MergeIntoGlobal(table, slotCount, PROBES, images, words);
      streak = StartStreak(images, offset);
    }

    ++streak.count;
    pixel += (pixel + 1) % RUN == 0 ? (GROUP - 1) * RUN + 1 : 1;
#if MEASURES
    Measure(&streak, images.input[offset - 1], offset, index);
    if (++index.x == size.x || pixel % RUN == 0)
    {
      index = IndexOf((Index)firstPixel + pixel, size);
    }
#endif
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  for (uint slot = get_local_id(0); slot < LOCAL_SLOTS && hasRoom; slot += GROUP)
  {
    UNROLL for (int word = 0; word < WORDS; ++word)
    {
      words[word] = own[slot * WORDS + word];
    }
    hasRoom = words[OwnerWord] == 0 || MergeIntoGlobal(table, slotCount, PROBES, images, words);
  }
  if (!hasRoom)
  {
    atomic_or(table + slotCount * WORDS, 1);
  }
}

kernel void
DescribeSlots(global const LABEL * restrict labels,
              global const Input * restrict input,
              long firstPixel,
              global const uint * restrict table,
              uint slotCount,
              global LabelRecord * restrict records)
{
  const Images images = { labels + firstPixel, input + firstPixel };
  const uint   number = get_global_id(0);
  if (number < slotCount && table[number * WORDS + OwnerWord] != 0)
  {
    global const uint * const slot = table + number * WORDS;
    const Key                 key = KeyAt(images, slot[OwnerWord]);
    records[number].labelBits = key.label;
    records[number].second = key.second;
#if MEASURES
    records[number].leastKey = SortKeyOf(images.input[slot[LeastWord] - 1]);
    records[number].greatestKey = SortKeyOf(images.input[slot[GreatestWord] - 1]);
#endif
  }
}
