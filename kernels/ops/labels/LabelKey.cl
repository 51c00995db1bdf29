// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// What tells the slots of a table of labels apart. LABEL: an unsigned type of the labels' size.
// With MEASURES the input holds values, with PAIRS other labels, and with neither it is not read.

#define WORDS (MEASURES ? WordsOfMeasures : WordsOfCount)

typedef struct
{
  global const LABEL * labels;
  global const Input * input;
} Images;

typedef struct
{
  LABEL   label;
  SortKey second;
} Key;

// The value as a multiple of the unit of its range of exponents. A range of float spans 32 powers of two, which keeps
// the values of most images, and 0, in one.
INLINE Term
FixedPointOf(Input value)
{
  Term term = TermOf(value);
#if INPUT_IS_FLOATING
  term.exponent = term.magnitude == 0 ? -FRACTION_BITS : term.exponent;
  const int shift = (term.exponent + FRACTION_BITS + 12) & (INPUT_BYTES == 4 ? 31 : 7);
  term.magnitude = IS_FINITE(value) ? term.magnitude << shift : 0;
  term.exponent = IS_FINITE(value) ? term.exponent - shift : IS_NAN(value) ? ExponentOfNaN : ExponentOfInfinity;
#endif
  return term;
}

INLINE Key
KeyOf(LABEL label, Input value)
{
  const Key key = { label, MEASURES ? FixedPointOf(value).exponent : PAIRS ? SortKeyOf(value) : 0 };
  return key;
}

INLINE Key
KeyAt(Images images, uint offset)
{
  return KeyOf(images.labels[offset - 1], MEASURES || PAIRS ? images.input[offset - 1] : 0);
}

INLINE bool
AreSame(Key a, Key b)
{
  return a.label == b.label && a.second == b.second;
}

INLINE uint
HashOf(Key key)
{
  const ulong golden = 0x9E3779B97F4A7C15UL;
  const ulong mixed = (key.label * golden ^ (ulong)key.second) * golden;
  return (uint)((mixed ^ mixed >> 32) * golden >> 32);
}
