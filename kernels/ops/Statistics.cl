// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// Most terms can be added up in integers at fixed places, which is far cheaper than AddTerm().
#if INPUT_BYTES == 8
#  define PRODUCTS 1
#  define IS_USUAL(value) false
#elif INPUT_IS_FLOATING
#  define PRODUCTS 6
#  define IS_USUAL(value) ((fabs(value) >= 0x1p-9f && fabs(value) < 0x1p30f) || MAGNITUDE_BITS(value) == 0)
#else
#  define PRODUCTS 2
#  define IS_USUAL(value) true
#endif

typedef struct
{
  long sum[3];
  long squares[PRODUCTS];
} UsualTerms;

#if INPUT_IS_FLOATING
constant int SumExponents[] = { 10, -11, -32 };
constant int SquareExponents[] = { 20, -22, -64, 0, -21, -42 };
#else
constant int SumExponents[] = { 0, 0, 0 };
constant int SquareExponents[] = { 0, 32 };
#endif

// Takes the nearest multiple of the unit from the value, without round-off, and returns it in units.
INLINE int
TakeDigit(float * value, float unit)
{
  const float shift = 0x1.8p23f * unit;
  const float shifted = *value + shift;
  *value -= shifted - shift;
  return as_int(shifted) - as_int(shift);
}

INLINE void
AddUsual(UsualTerms * usual, Input value)
{
#if INPUT_BYTES < 8 && INPUT_IS_FLOATING
  // Digits of 20 bits leave room for the sums of their products.
  const int high = TakeDigit(&value, 0x1p10f);
  const int middle = TakeDigit(&value, 0x1p-11f);
  const int digits[3] = { high, middle, TakeDigit(&value, 0x1p-32f) };
  UNROLL for (int k = 0; k < 3; ++k)
  {
    usual->sum[k] += digits[k];
    usual->squares[k] += (long)digits[k] * digits[k];
    usual->squares[3 + k] += (long)digits[k / 2] * digits[k == 0 ? 1 : 2];
  }
#elif INPUT_BYTES < 8
  const ulong square = (ulong)abs(value) * abs(value);
  usual->sum[0] += value;
  usual->squares[0] += (uint)square;
  usual->squares[1] += square >> 32;
#endif
}

INLINE void
AddIntegers(SumDigits * sum, const long * integers, constant int * exponents, int count)
{
  UNROLL for (int k = 0; k < count; ++k)
  {
    const Term term = { abs(integers[k]), exponents[k], integers[k] < 0 };
    AddTerm(sum, term);
  }
}

// All items of the group call this.
INLINE void
WriteGroupRecord(local SumDigits * sums, local long * keys, StatisticsRecord own, global StatisticsRecord * record)
{
#if SUMS
  WriteGroupSum(sums, own.sum, &record->sum);
  WriteGroupSum(sums, own.sumOfSquares, &record->sumOfSquares);
#endif
  WriteGroupMinimum(keys, own.leastKey, &record->leastKey);
  WriteGroupMaximum(keys, own.greatestKey, &record->greatestKey);
  WriteGroupMaximum(keys, own.hasNonFinite, &record->hasNonFinite);
}

// The extrema of each stretch and, with SUMS, the sums of its scalars and of their squares.
kernel void
ComputeStatistics(STRETCH_PARAMETERS, global const Input * restrict input, global StatisticsRecord * restrict records)
{
  SumDigits  sum = EmptySum();
  SumDigits  sumOfSquares = EmptySum();
  UsualTerms usual = { { 0 }, { 0 } };
  SortKey    least = GREATEST_SORT_KEY;
  SortKey    greatest = -GREATEST_SORT_KEY - 1;
  bool       hasNonFinite = false;
  FOR_EACH_RUN_IN_STRETCH(first, count)
  {
    READ_RUN(INPUT, values, input, first, count)
    bool areUsual = count == RUN;
    UNROLL for (int lane = 0; lane < RUN; ++lane)
    {
      areUsual &= SUMS ? IS_USUAL(values.at[lane]) : IS_FINITE(values.at[lane]);
    }
    if (areUsual)
    {
      UNROLL for (int lane = 0; lane < RUN; ++lane)
      {
        least = min(least, SortKeyOf(values.at[lane]));
        greatest = max(greatest, SortKeyOf(values.at[lane]));
        AddUsual(&usual, values.at[lane]);
      }
      continue;
    }
    for (int lane = 0; lane < count; ++lane)
    {
      const Input value = input[first + lane];
      least = IS_NAN(value) ? least : min(least, SortKeyOf(value));
      greatest = IS_NAN(value) ? greatest : max(greatest, SortKeyOf(value));
      hasNonFinite |= !IS_FINITE(value);
      if (IS_USUAL(value))
      {
        AddUsual(&usual, value);
      }
      else if (SUMS && IS_FINITE(value))
      {
        const Term term = TermOf(value);
        const Term factor = { term.magnitude, 2 * term.exponent, false };
        AddTerm(&sum, term);
        AddProduct(&sumOfSquares, factor, term.magnitude);
      }
    }
  }
  AddIntegers(&sum, usual.sum, SumExponents, SUMS ? 3 : 0);
  AddIntegers(&sumOfSquares, usual.squares, SquareExponents, SUMS ? PRODUCTS : 0);

  local SumDigits        sums[SUMS ? GROUP : 1];
  local long             keys[GROUP];
  const StatisticsRecord own = { sum, sumOfSquares, least, greatest, hasNonFinite };
  WriteGroupRecord(sums, keys, own, records + get_group_id(0));
}

// One group merges the records into the first, which is faster than it is to download them.
kernel void
MergeStatistics(global StatisticsRecord * records, int count)
{
  StatisticsRecord own = { EmptySum(), EmptySum(), LONG_MAX, LONG_MIN, false };
  _Pragma("unroll 4") for (int number = (int)get_local_id(0); number < count; number += GROUP)
  {
#if SUMS
    own.sum = MergeSums(own.sum, records[number].sum);
    own.sumOfSquares = MergeSums(own.sumOfSquares, records[number].sumOfSquares);
#endif
    own.leastKey = min(own.leastKey, records[number].leastKey);
    own.greatestKey = max(own.greatestKey, records[number].greatestKey);
    own.hasNonFinite |= records[number].hasNonFinite;
  }
  local SumDigits sums[SUMS ? GROUP : 1];
  local long      keys[GROUP];
  WriteGroupRecord(sums, keys, own, records);
}
