// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// Connected components of a dense block, by union-find.
//
// Each row is packed into words of 32 flags. A node is a run of flags within a word, and its number is 16 times the
// word's plus half its first bit's, so nodes are in the order of the pixels. A tree's root is its least node.
// Parents only ever move towards the root, so an item that reads a stale one merely takes longer.

#define NUMBERED 0x80000000U

#define BLOCK_PARAMETERS \
  long firstItem, uint itemCount, int4 size, global uint *restrict words, volatile global uint *parents
#define TAKE_ITEM(item)                                       \
  const uint item = (uint)firstItem + (uint)get_global_id(0); \
  if (item >= itemCount)                                      \
  {                                                           \
    return;                                                   \
  }
#define WORDS_PER_ROW (((uint)size.x + 31) / 32)

#define STARTS_OF(flags) ((flags) & ~((flags) << 1))
#define FOR_EACH_BIT(bit, bits) for (uint left = (bits), bit; bit = 31 - clz(left), left != 0; left ^= 1U << bit)
#define FOR_EACH_NODE(node, word)                                                                            \
  for (uint left = STARTS_OF(words[word]), node; node = 16 * word + (31 - clz(left & -left)) / 2, left != 0; \
       left &= left - 1)

// The bit must be set.
INLINE uint
NodeAt(uint word, uint flags, uint bit)
{
  return 16 * word + (31 - clz(STARTS_OF(flags) & (UINT_MAX >> (31 - bit)))) / 2;
}

// It halves the path on its way.
INLINE uint
FindRoot(volatile global uint * parents, uint node)
{
  for (uint parent; (parent = parents[node]) != node;)
  {
    const uint grandparent = parents[parent];
    if (grandparent != parent)
    {
      atomic_min(parents + node, grandparent);
    }
    node = grandparent;
  }
  return node;
}

INLINE void
Unite(volatile global uint * parents, uint a, uint b)
{
  for (a = FindRoot(parents, a), b = FindRoot(parents, b); a != b;)
  {
    const uint later = max(a, b);
    a = min(a, b);
    const uint held = atomic_cmpxchg(parents + later, later, a);
    b = held == later ? a : FindRoot(parents, held);
  }
}

// An item for each word.
kernel void
PackFlags(BLOCK_PARAMETERS, global const Input * restrict input)
{
  TAKE_ITEM(word)
  const uint row = word / WORDS_PER_ROW;
  const int  first = 32 * (word - row * WORDS_PER_ROW);
  input += (Index)row * size.x + first;

  uint flags = 0;
  UNROLL for (int bit = 0; bit < 32; ++bit)
  {
    flags |= (first + bit < size.x && input[bit] != 0 ? 1U : 0U) << bit;
  }
  words[word] = flags;
  FOR_EACH_NODE(node, word)
  {
    parents[node] = node;
  }
}

// Unites the runs of a word with those that they touch in the word of an earlier row.
INLINE void
LinkWords(global const uint * words, volatile global uint * parents, uint word, uint other, bool hasLeft, bool hasRight)
{
  const uint flags = words[word];
  const uint facing = words[other];

  // A contact that began in the words to the left is united there.
  const uint continued = hasLeft ? (words[word - 1] & words[other - 1]) >> 31 : 0;
  FOR_EACH_BIT(bit, STARTS_OF(flags & facing) & ~continued)
  {
    Unite(parents, NodeAt(word, flags, bit), NodeAt(other, facing, bit));
  }

#if IS_FULLY_CONNECTED
  // Corners count only where no face does.
  const uint toLeft = hasLeft ? words[other - 1] : 0;
  const uint toRight = hasRight ? words[other + 1] : 0;
  FOR_EACH_BIT(bit, STARTS_OF(flags) & ~facing & (facing << 1 | toLeft >> 31))
  {
    Unite(parents, NodeAt(word, flags, bit), bit == 0 ? NodeAt(other - 1, toLeft, 31) : NodeAt(other, facing, bit - 1));
  }
  FOR_EACH_BIT(bit, flags & ~(flags >> 1) & ~facing & (facing >> 1 | toRight << 31))
  {
    Unite(
      parents, NodeAt(word, flags, bit), bit == 31 ? NodeAt(other + 1, toRight, 0) : NodeAt(other, facing, bit + 1));
  }
#endif
}

// An item for each word.
kernel void
LinkRuns(BLOCK_PARAMETERS)
{
  TAKE_ITEM(word)
  if (words[word] == 0)
  {
    return;
  }
  const uint row = word / WORDS_PER_ROW;
  const uint column = word - row * WORDS_PER_ROW;
  if (column > 0 && (words[word] & words[word - 1] >> 31) != 0)
  {
    Unite(parents, 16 * word, NodeAt(word - 1, words[word - 1], 31));
  }

  // The first 13 of the 27 steps along y, z and t lead to earlier rows.
  const int3 index = (int3)(row % size.y, row / size.y % size.z, row / size.y / size.z);
  for (int cell = DIMENSION < 4 ? 9 : 0; cell < 13; ++cell)
  {
    const int3 step = (int3)(cell % 3, cell / 3 % 3, cell / 9) - 1;
    const bool sharesFace = cell == 4 || cell == 10 || cell == 12;
    if ((IS_FULLY_CONNECTED || sharesFace) && all(index + step >= 0) && all(index + step < size.yzw))
    {
      const uint other = word + (step.x + size.y * (step.y + size.z * step.z)) * WORDS_PER_ROW;
      LinkWords(words, parents, word, other, column > 0, column + 1 < WORDS_PER_ROW);
    }
  }
}

// An item for each word. Each node then points to its root.
kernel void
Flatten(BLOCK_PARAMETERS)
{
  TAKE_ITEM(word)
  FOR_EACH_NODE(node, word)
  {
    atomic_min(parents + node, FindRoot(parents, node));
  }
}

// An item for each SEGMENT words. It counts their roots into `numbers`. If those already hold the counts of all earlier
// segments, it gives each root its number instead, and may list it.
kernel void
NumberRoots(BLOCK_PARAMETERS,
            uint wordCount,
            global uint * restrict numbers,
            int areSummed,
            global uint * restrict roots)
{
  TAKE_ITEM(segment)
  uint number = areSummed ? numbers[segment] : 0;
  for (uint word = segment * SEGMENT; word < min((segment + 1) * SEGMENT, wordCount); ++word)
  {
    FOR_EACH_NODE(node, word)
    {
      const bool isRoot = parents[node] == node;
      if (isRoot && areSummed)
      {
        parents[node] = NUMBERED | number;
        if (roots)
        {
          roots[number] = node;
        }
      }
      number += isRoot ? 1 : 0;
    }
  }
  numbers[segment] = number;
}

// An item for each bit of each word.
kernel void
WriteLabels(BLOCK_PARAMETERS, global Output * restrict output, ulong firstLabel)
{
  TAKE_ITEM(item)
  const uint word = item / 32;
  const uint row = word / WORDS_PER_ROW;
  const int  x = item - 32 * row * WORDS_PER_ROW;
  Output     label = 0;
  if (words[word] >> item % 32 & 1)
  {
    // Nothing changes them any more, so they may be cached.
    global const uint * const settled = (global const uint *)parents;
    const uint                parent = settled[NodeAt(word, words[word], item % 32)];
    label = (Output)firstLabel + ((parent & NUMBERED ? parent : settled[parent]) & ~NUMBERED);
  }
  if (x < size.x)
  {
    output[(Index)row * size.x + x] = label;
  }
}
