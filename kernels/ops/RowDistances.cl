// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// The first axis of Maurer's distance transform. A site is a pixel that is not 0, and the result is the weighted square
// of the distance along x to the nearest site, or `far`. Each row is cut into words of 32 pixels.

typedef struct
{
  uint sites;
  int  before; // The x of the last site in earlier words, or NO_SITE.
  int  after;  // The same for the first in later words.
} Word;

#define NO_SITE -1
#define WORDS_PER_ROW ((length + 31) / 32)
#define HIGHEST_BIT(bits) (31 - (int)clz(bits))
#define LOWEST_BIT(bits) HIGHEST_BIT((bits) & -(bits))

#define ROW_PARAMETERS long firstItem, long itemCount, int length, global Word *restrict words
#define TAKE_ITEM(item)                                          \
  const Index item = (Index)firstItem + (Index)get_global_id(0); \
  if (item >= (Index)itemCount)                                  \
  {                                                              \
    return;                                                      \
  }

// An item for each word.
kernel void
PackSites(ROW_PARAMETERS, global const Input * restrict input)
{
  TAKE_ITEM(word)
  const Index row = word / WORDS_PER_ROW;
  const int   first = 32 * (int)(word - row * WORDS_PER_ROW);
  uint        sites = 0;
  for (int start = 0; start < min(32, length - first); start += RUN)
  {
    const int count = min(RUN, length - first - start);
    READ_RUN(INPUT, pixels, input, row * length + first + start, count)
    UNROLL for (int lane = 0; lane < RUN; ++lane)
    {
      sites |= (lane < count && pixels.at[lane] != 0 ? 1U : 0U) << (start + lane);
    }
  }
  words[word].sites = sites;
}

// An item for each row.
kernel void
LinkWords(ROW_PARAMETERS)
{
  TAKE_ITEM(row)
  words += row * WORDS_PER_ROW;
  for (int word = 0, before = NO_SITE; word < WORDS_PER_ROW; ++word)
  {
    words[word].before = before;
    before = words[word].sites != 0 ? 32 * word + HIGHEST_BIT(words[word].sites) : before;
  }
  for (int word = WORDS_PER_ROW - 1, after = NO_SITE; word >= 0; --word)
  {
    words[word].after = after;
    after = words[word].sites != 0 ? 32 * word + LOWEST_BIT(words[word].sites) : after;
  }
}

// Eight items for each word, which take every eighth of its pixels.
kernel void
WriteSquares(ROW_PARAMETERS, global Output * restrict output, Real weight, Real far)
{
  TAKE_ITEM(item)
  const Index row = item / 8 / WORDS_PER_ROW;
  const int   first = 32 * (int)(item / 8 - row * WORDS_PER_ROW);
  const Word  word = words[item / 8];
  UNROLL for (int step = 0; step < 4; ++step)
  {
    const int  bit = 8 * step + (int)(item % 8);
    const uint below = word.sites << (31 - bit);
    const uint above = word.sites >> bit;
    const int  x = first + bit;
    const int  left = below != 0 ? (int)clz(below) : word.before != NO_SITE ? x - word.before : INT_MAX;
    const int  right = above != 0 ? LOWEST_BIT(above) : word.after != NO_SITE ? word.after - x : INT_MAX;
    const Real distance = min(left, right);
    if (x < length)
    {
      output[row * length + x] = min(left, right) == INT_MAX ? far : weight * distance * distance;
    }
  }
}
