// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// The extrema of a block and, with SUMS, the sums of its scalars and of their squares.
kernel void
ComputeStatistics(STRETCH_PARAMETERS, global const Input * restrict input, global StatisticsRecord * restrict records)
{
  SumDigits sum = EmptySum();
  SumDigits sumOfSquares = EmptySum();
  long      smallSum = 0;
  ulong     smallSumOfSquares = 0;
  long      least = LONG_MAX;
  long      greatest = LONG_MIN;
  bool      hasNonFinite = false;
  FOR_EACH_IN_STRETCH(offset)
  {
    const Input value = input[offset];
    if (!IS_NAN(value))
    {
      least = min(least, SortKeyOf(value));
      greatest = max(greatest, SortKeyOf(value));
    }
    hasNonFinite |= !IS_FINITE(value);
#if SUMS && INPUT_BYTES <= 2
    // Their sums fit 64 bits, which is far cheaper.
    smallSum += value;
    smallSumOfSquares += (uint)abs(value) * (uint)abs(value);
#elif SUMS
    if (IS_FINITE(value))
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

  local SumDigits sums[GROUP];
  WriteGroupSum(sums, sum, &record->sum);
  WriteGroupSum(sums, sumOfSquares, &record->sumOfSquares);
#endif
  local long keys[GROUP];
  WriteGroupMinimum(keys, least, &record->leastKey);
  WriteGroupMaximum(keys, greatest, &record->greatestKey);
  WriteGroupMaximum(keys, hasNonFinite, &record->hasNonFinite);
}
