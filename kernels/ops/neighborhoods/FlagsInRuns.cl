// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// Two steps that find whether a window holds a flag, with one load for each of its runs.

#define PARAMETERS
#define ARGUMENTS

INLINE Output
Evaluate(Window window)
{
#if MEASURES_GAPS
  // The window is one run. The result is the distance to its first flag, or its length if it has none.
  int gap = 0;
  while (gap < window.runs[4] && At(window, gap, 0, 0, 0) == 0)
  {
    ++gap;
  }
  return gap;
#else
  FOR_EACH_RUN(window, run)
  {
    if (At(window, run[0], run[1], run[2], run[3]) < run[4])
    {
      return 1;
    }
  }
  return 0;
#endif
}
