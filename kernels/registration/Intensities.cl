// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// What the registration does to an image's values before it reads them. A range is its least and its greatest value.

bool
LiesInRange(Real value, Real2 range)
{
  return value >= range.x && value <= range.y;
}

// A pixel outside `kept` is limited to the range of those of its 8 neighbours in the slice that lie in `usable`. If
// there are none, it becomes `fallback`. NaN stays. The output's block starts at `start` in the input's.
GROUP_KERNEL void
LimitToNeighbours(global const Input * restrict input,
                  int4  inputSize,
                  int4  start,
                  int4  size,
                  Real2 kept,
                  Real2 usable,
                  Real  fallback,
                  global Real * restrict output)
{
  for (int line = get_group_id(0); line < size.y * size.z * size.w; line += get_num_groups(0))
  {
    const int                  y = start.y + line % size.y;
    const int                  z = start.z + line / size.y % size.z;
    const int                  frame = start.w + line / size.y / size.z;
    global const Input * const slice = input + ((Index)frame * inputSize.z + z) * inputSize.y * inputSize.x;
    FOR_GROUP(column, size.x)
    {
      const int x = start.x + column;
      Real      value = slice[(Index)y * inputSize.x + x];
      if (!isnan(value) && !LiesInRange(value, kept))
      {
        Real least = INFINITY;
        Real most = -INFINITY;
        for (int j = max(y - 1, 0); j < min(y + 2, inputSize.y); ++j)
        {
          for (int i = max(x - 1, 0); i < min(x + 2, inputSize.x); ++i)
          {
            const Real neighbour = slice[(Index)j * inputSize.x + i];
            const bool counts = (i != x || j != y) && LiesInRange(neighbour, usable);
            least = counts && neighbour < least ? neighbour : least;
            most = counts && neighbour > most ? neighbour : most;
          }
        }
        value = least <= most ? clamp(value, least, most) : fallback;
      }
      output[(Index)line * size.x + column] = value;
    }
  }
}

// How far each pixel lies above the level or, with a side of -1, below it. The rest, and NaN, become 0.
GROUP_KERNEL void
MeasureExcess(global const Input * restrict input, long count, Real level, Real side, global Real * restrict output)
{
  for (long offset = get_global_id(0); offset < count; offset += get_global_size(0))
  {
    const Real excess = side * ((Real)input[offset] - level);
    output[offset] = excess > 0 ? excess : 0;
  }
}
