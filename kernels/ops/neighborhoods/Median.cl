// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#define PARAMETERS , int rank
#define ARGUMENTS , rank

#if INPUT_IS_FLOATING
#  define MIDPOINT(low, high) (low / 2 + high / 2)
#else
#  define MIDPOINT hadd
#endif

#if TAPS

INLINE void
Order(Input * low, Input * high)
{
  const Input least = LESSER(*low, *high);
  *high = GREATER(*low, *high);
  *low = least;
}

// Forgetful selection: neither extreme of more than half the values, and one more, can be the median. Each round drops
// those two, and takes in the next value.
INLINE Output
Evaluate(Window window PARAMETERS)
{
  Input values[TAP_COUNT];
  int   count = 0;
  FOR_EACH_TAP(window, values[count++] = value)

  UNROLL for (int round = 0; round < TAP_COUNT / 2; ++round)
  {
    const int first = 2 * round;
    const int end = TAP_COUNT / 2 + 2 + round;
    UNROLL for (int index = 1; index < TAP_COUNT; index += 2)
    {
      if (index > first && index < end)
      {
        Order(values + index - 1, values + index);
      }
    }
    UNROLL for (int index = 2; index < TAP_COUNT; ++index)
    {
      if (index > first + 1 && index < end && index % 2 == 0)
      {
        Order(values + first, values + index);
      }
      if (index > first + 1 && index < end && (index % 2 == 1 || index == end - 1))
      {
        Order(values + index, values + first + 1);
      }
    }
  }
  return Cast(values[TAP_COUNT - 1]);
}

#else

INLINE void
Partition(Input value, Input middle, int * lowerCount, Input * below, Input * above)
{
  const Input lower = value <= middle ? value : *below;
  const Input higher = value > middle ? value : *above;
  *lowerCount += value <= middle ? 1 : 0;
  *below = GREATER(*below, lower);
  *above = LESSER(*above, higher);
}

// Bisects the range of the values, which needs no memory. Each bound moves on to the nearest value, so the rounds are
// about as many as the logarithm of the number of different values.
INLINE Output
Evaluate(Window window PARAMETERS)
{
  Input low = At(window, 0, 0, 0, 0);
  Input high = low;
  FOR_EACH_TAP(window, (low = LESSER(low, value), high = GREATER(high, value)))

  while (low < high)
  {
    Input middle = MIDPOINT(low, high);
    middle = low <= middle && middle < high ? middle : low;

    int   lowerCount = 0;
    Input below = low;
    Input above = high;
    FOR_EACH_TAP(window, Partition(value, middle, &lowerCount, &below, &above))
    high = lowerCount > rank ? below : high;
    low = lowerCount > rank ? low : above;
  }
  return Cast(low);
}

#endif
