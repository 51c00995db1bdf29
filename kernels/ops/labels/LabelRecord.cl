// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// The words of a slot in a table of labels. The host reads this file too.
//
// An offset counts pixels from the launch's first, and starts at 1. A slot with the owner 0 is free.
enum LabelWord
{
  OwnerWord, // The offset of any pixel that has the slot's key.
  CountWord,
  WordsOfCount,

  LeastWord = WordsOfCount, // The offset of the least value.
  GreatestWord,             // The same for the greatest.
  FirstIndexWords,          // For each axis, the complement of the least index.
  LastIndexWords = FirstIndexWords + 4,
  SumWords = LastIndexWords + 4, // In two's complement, from the lowest word up, and in units of 2^exponent.
  SquaresWords = SumWords + 3,   // In units of 2^(2 * exponent).
  WordsOfMeasures = SquaresWords + 5
};

// A label's values are added up separately for each range of exponents, within which fixed point is exact. These two
// stand in place of an exponent.
enum LabelExponent
{
  ExponentOfInfinity = 1 << 20,
  ExponentOfNaN
};

// What comes before the slots of a launch's table.
typedef struct LabelTableStatus
{
  int isFull;
  int usedSlots;
} LabelTableStatus;

// What the host needs of the pixels that a slot points to. The slot's words follow it.
typedef struct LabelRecord
{
  Int64 labelBits;
  Int64 second; // The sort key of the other label, or the exponent.
  Int64 leastKey;
  Int64 greatestKey;
} LabelRecord;
