// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// What reductions share. They use integers alone, so their results depend on no order and need no fp64.
//
// Each group reduces a stretch of a dense block to one record, and the host merges the records.
// GROUP: the size of a group, a power of two. INPUT_BYTES, INPUT_IS_SIGNED: of the type Input.

#define STRETCH_PARAMETERS long stretchesFirst, long stretchesEnd, long stretchLength

#define FOR_EACH_IN_STRETCH(offset)                                                   \
  for (Index start = (Index)(stretchesFirst + (long)get_group_id(0) * stretchLength), \
             end = (Index)min(start + stretchLength, stretchesEnd),                   \
             offset = start + (Index)get_local_id(0);                                 \
       offset < end;                                                                  \
       offset += GROUP)

// The same pixels in runs for Vectors.cl, of which only the launch's last can be short.
#define EDGE_OF_RUNS(stretch)                                      \
  (Index)(stretchesFirst + (stretch)*stretchLength < stretchesEnd  \
            ? stretchesFirst + (stretch)*stretchLength / RUN * RUN \
            : stretchesEnd)
#define FOR_EACH_RUN_IN_STRETCH(first, count)                                            \
  for (Index end = EDGE_OF_RUNS((long)get_group_id(0) + 1),                              \
             first = EDGE_OF_RUNS((long)get_group_id(0)) + (Index)get_local_id(0) * RUN, \
             count;                                                                      \
       count = min(end - first, (Index)RUN), first < end;                                \
       first += GROUP * RUN)

// The number magnitude * 2^exponent, with a sign.
typedef struct
{
  ulong magnitude;
  int   exponent;
  bool  isNegative;
} Term;

// A GPU compares 32 bits in half the time of 64.
#if INPUT_BYTES < 4 || (INPUT_BYTES == 4 && (INPUT_IS_FLOATING || INPUT_IS_SIGNED))
typedef int SortKey;
#  define GREATEST_SORT_KEY INT_MAX
#else
typedef long SortKey;
#  define GREATEST_SORT_KEY LONG_MAX
#endif

#if INPUT_IS_FLOATING
#  if INPUT_BYTES == 4
#    define MAGNITUDE_BITS(value) (as_int(value) & INT_MAX)
#    define IS_NEGATIVE(value) (as_int(value) < 0)
#    define FRACTION_BITS 23
#    define EXPONENT_BIAS 127
#  else
#    define MAGNITUDE_BITS(value) (as_long(value) & LONG_MAX)
#    define IS_NEGATIVE(value) (as_long(value) < 0)
#    define FRACTION_BITS 52
#    define EXPONENT_BIAS 1023
#  endif
#  define INFINITY_BITS ((SortKey)(2 * EXPONENT_BIAS + 1) << FRACTION_BITS)
#  define IS_FINITE(value) (MAGNITUDE_BITS(value) < INFINITY_BITS)
#  define IS_NAN(value) (MAGNITUDE_BITS(value) > INFINITY_BITS)
#else
#  define IS_FINITE(value) true
#  define IS_NAN(value) false
#endif

// An integer that sorts as the value does.
INLINE SortKey
SortKeyOf(Input value)
{
#if INPUT_IS_FLOATING
  return IS_NEGATIVE(value) ? -MAGNITUDE_BITS(value) : MAGNITUDE_BITS(value);
#elif INPUT_BYTES == 8 && !INPUT_IS_SIGNED
  return as_long(value) ^ LONG_MIN;
#else
  return value;
#endif
}

// It means nothing unless the value is finite.
INLINE Term
TermOf(Input value)
{
#if INPUT_IS_FLOATING
  const long bits = MAGNITUDE_BITS(value);
  const int  biased = max((int)(bits >> FRACTION_BITS), 1);
  const Term term = { bits - ((long)(biased - 1) << FRACTION_BITS),
                      biased - EXPONENT_BIAS - FRACTION_BITS,
                      IS_NEGATIVE(value) };
#else
  const Term term = { abs(value), 0, INPUT_IS_SIGNED && (long)value < 0 };
#endif
  return term;
}

INLINE SumDigits
EmptySum(void)
{
  const SumDigits sum = { SHRT_MIN, { 0 } };
  return sum;
}

// Drops the places that are too far below the new top.
INLINE void
RaiseTop(SumDigits * sum, int top)
{
  for (int steps = min(top - (int)sum->top, SUM_DIGIT_COUNT); steps > 0; --steps)
  {
    UNROLL for (int k = SUM_DIGIT_COUNT - 1; k > 0; --k)
    {
      sum->digits[k] = sum->digits[k - 1];
    }
    sum->digits[0] = 0;
  }
  sum->top = max((int)sum->top, top);
}

INLINE void
AddTerm(SumDigits * sum, Term term)
{
  if (term.magnitude == 0)
  {
    return;
  }
  RaiseTop(sum, (term.exponent + 63 - (int)clz(term.magnitude)) >> 5);
  UNROLL for (int k = 0; k < SUM_DIGIT_COUNT; ++k)
  {
    const int  shift = 32 * ((int)sum->top - k) - term.exponent;
    const uint digit = shift >= 64 || shift <= -32 ? 0
                       : shift >= 0                ? (uint)(term.magnitude >> shift)
                                                   : (uint)term.magnitude << -shift;
    sum->digits[k] += term.isNegative ? -(long)digit : (long)digit;
  }
}

// Adds the term times the factor, of which all 128 bits count.
INLINE void
AddProduct(SumDigits * sum, Term term, ulong factor)
{
  const Term low = { term.magnitude * factor, term.exponent, term.isNegative };
  const Term high = { mul_hi(term.magnitude, factor), term.exponent + 64, term.isNegative };
  AddTerm(sum, high);
  AddTerm(sum, low);
}

// All items of the group call these, with scratch memory for GROUP values.
#define REDUCE_GROUP(scratch, own, total, Merge)                      \
  const int item = (int)get_local_id(0);                              \
  scratch[item] = own;                                                \
  for (int distance = GROUP / 2; distance > 0; distance /= 2)         \
  {                                                                   \
    barrier(CLK_LOCAL_MEM_FENCE);                                     \
    if (item < distance)                                              \
    {                                                                 \
      scratch[item] = Merge(scratch[item], scratch[item + distance]); \
    }                                                                 \
  }                                                                   \
  barrier(CLK_LOCAL_MEM_FENCE);                                       \
  if (item == 0)                                                      \
  {                                                                   \
    *total = scratch[0];                                              \
  }

INLINE SumDigits
MergeSums(SumDigits a, SumDigits b)
{
  RaiseTop(&a, (int)b.top);
  RaiseTop(&b, (int)a.top);
  UNROLL for (int k = 0; k < SUM_DIGIT_COUNT; ++k)
  {
    a.digits[k] += b.digits[k];
  }
  return a;
}

INLINE void
WriteGroupSum(local SumDigits * scratch, SumDigits own, global SumDigits * total)
{
  REDUCE_GROUP(scratch, own, total, MergeSums);
}

INLINE void
WriteGroupMinimum(local long * scratch, long own, global long * total)
{
  REDUCE_GROUP(scratch, own, total, min);
}

INLINE void
WriteGroupMaximum(local long * scratch, long own, global long * total)
{
  REDUCE_GROUP(scratch, own, total, max);
}
