// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// Most terms are multiples of 2^-32 below 2^32. Their digits are at fixed places, which is far cheaper to add up.
typedef struct
{
  long  sum[2];
  long  squares[4];
  ulong allBits;
} UsualTerms;

INLINE bool
TryAddUsual(UsualTerms * usual, Term term)
{
  const int shift = term.magnitude == 0 ? 0 : term.exponent + 32;
  if (shift < 0 || shift > (INPUT_IS_FLOATING ? 40 : 32))
  {
    return false;
  }
  const ulong fixed = term.magnitude << shift;
  const uint2 digits = (uint2)((uint)(fixed >> 32), (uint)fixed);
  const ulong high = mul_hi(fixed, fixed);
  const ulong low = fixed * fixed;
  usual->sum[0] += term.isNegative ? -(long)digits.x : digits.x;
  usual->sum[1] += term.isNegative ? -(long)digits.y : digits.y;
  usual->squares[0] += high >> 32;
  usual->squares[1] += (uint)high;
  usual->squares[2] += low >> 32;
  usual->squares[3] += (uint)low;
  usual->allBits |= fixed;
  return true;
}

// They give the very digits that AddTerm() would, so the top of each is the place of its greatest term.
INLINE void
AddUsual(UsualTerms usual, SumDigits * sum, SumDigits * sumOfSquares)
{
  if (usual.allBits == 0)
  {
    return;
  }
  const SumDigits fromOne = { 0, { usual.sum[0], usual.sum[1] } };
  const SumDigits belowOne = { -1, { usual.sum[1] } };
  *sum = MergeSums(*sum, usual.allBits >> 32 != 0 ? fromOne : belowOne);

  SumDigits squares = { 1, { usual.squares[0], usual.squares[1], usual.squares[2], usual.squares[3] } };
  while (squares.digits[0] == 0)
  {
    const SumDigits lowered = { squares.top - 1, { squares.digits[1], squares.digits[2], squares.digits[3] } };
    squares = lowered;
  }
  *sumOfSquares = MergeSums(*sumOfSquares, squares);
}

// A GPU compares 32 bits in half the time of 64.
#if INPUT_BYTES < 4 || (INPUT_BYTES == 4 && (INPUT_IS_FLOATING || INPUT_IS_SIGNED))
typedef int Key;
#  define GREATEST_KEY INT_MAX
#else
typedef long Key;
#  define GREATEST_KEY LONG_MAX
#endif

// The extrema of a block and, with SUMS, the sums of its scalars and of their squares.
kernel void
ComputeStatistics(STRETCH_PARAMETERS, global const Input * restrict input, global StatisticsRecord * restrict records)
{
  SumDigits  sum = EmptySum();
  SumDigits  sumOfSquares = EmptySum();
  long       smallSum = 0;
  ulong      smallSumOfSquares = 0;
  UsualTerms usual = { { 0 }, { 0 }, 0 };
  Key        least = GREATEST_KEY;
  Key        greatest = -GREATEST_KEY - 1;
  bool       hasNonFinite = false;
  FOR_EACH_IN_STRETCH(offset)
  {
    const Input value = input[offset];
    if (!IS_NAN(value))
    {
      least = min(least, (Key)SortKeyOf(value));
      greatest = max(greatest, (Key)SortKeyOf(value));
    }
    hasNonFinite |= !IS_FINITE(value);
#if SUMS && INPUT_BYTES <= 2
    // Their sums fit 64 bits, which is far cheaper.
    smallSum += value;
    smallSumOfSquares += (uint)abs(value) * (uint)abs(value);
#elif SUMS
    if (IS_FINITE(value) && (INPUT_BYTES > 4 || !TryAddUsual(&usual, TermOf(value))))
    {
      const Term term = TermOf(value);
      const Term factor = { term.magnitude, 2 * term.exponent, false };
      AddTerm(&sum, term);
      AddProduct(&sumOfSquares, factor, term.magnitude);
    }
#endif
  }

  global StatisticsRecord * const record = records + get_group_id(0);
#if SUMS
  const Term small[2] = { { abs(smallSum), 0, smallSum < 0 }, { smallSumOfSquares, 0, false } };
  AddTerm(&sum, small[0]);
  AddTerm(&sumOfSquares, small[1]);
  AddUsual(usual, &sum, &sumOfSquares);

  local SumDigits sums[GROUP];
  WriteGroupSum(sums, sum, &record->sum);
  WriteGroupSum(sums, sumOfSquares, &record->sumOfSquares);
#endif
  local long keys[GROUP];
  WriteGroupMinimum(keys, least, &record->leastKey);
  WriteGroupMaximum(keys, greatest, &record->greatestKey);
  WriteGroupMaximum(keys, hasNonFinite, &record->hasNonFinite);
}
