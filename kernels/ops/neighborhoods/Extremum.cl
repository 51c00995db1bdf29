// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// The greatest pixel of a window with DILATES, and otherwise the least. It passes over NaN.

#define PARAMETERS , Input ofEmptyWindow
#define ARGUMENTS , ofEmptyWindow

INLINE Output
Evaluate(Window window PARAMETERS)
{
  Input extremum = ofEmptyWindow;
#if DILATES
  FOLD_TAPS(window, Input, extremum, GREATER, value)
#else
  FOLD_TAPS(window, Input, extremum, LESSER, value)
#endif
  return Cast(extremum);
}
