// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// Dilates the foreground with DILATES, and otherwise erodes it.

#define PARAMETERS , Input foreground, Output background
#define ARGUMENTS , foreground, background

// It is 0 only for the foreground. A GPU has few registers for truth values, and many for numbers.
INLINE uint
DifferenceOf(Input value, Input foreground)
{
#if INPUT_IS_FLOATING
  return value != foreground;
#else
  return sizeof(Input) > sizeof(uint) ? value != foreground : (uint)(value ^ foreground);
#endif
}

#define COMBINE(a, b) (DILATES ? min(a, b) : a | b)

INLINE Output
Evaluate(Window window PARAMETERS)
{
  uint difference = DILATES ? UINT_MAX : 0;
  FOLD_TAPS(window, uint, difference, COMBINE, DifferenceOf(value, foreground))
  const Input own = At(window, 0, 0, 0, 0);
  return difference == 0 ? Cast(foreground) : own == foreground ? background : Cast(own);
}
