// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// Adds each scalar to the count whose number is that of the edges at or below it. The edges are sort keys.
// If they are evenly spaced, `line` turns a value into that number, which spares the search.
// With LOCAL_COUNTS above 0, a group first counts in that much local memory.
kernel void
ComputeHistogram(STRETCH_PARAMETERS,
                 global const Input * restrict input,
                 global const long * restrict edges,
                 int           edgeCount,
                 float2        line,
                 global uint * counts)
{
#if LOCAL_COUNTS
  local uint own[LOCAL_COUNTS];
  for (int bin = (int)get_local_id(0); bin <= edgeCount; bin += GROUP)
  {
    own[bin] = 0;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
#else
  global uint * const own = counts;
#endif
  // An item counts by itself for as long as the bin stays the same.
  int  current = 0;
  uint streak = 0;
  FOR_EACH_IN_STRETCH(offset)
  {
    const Input value = input[offset];
    const long  key = SortKeyOf(value);
    int         low = clamp(convert_int_sat(((float)value - line.x) * line.y + 1), 0, edgeCount);
    if ((low > 0 && edges[low - 1] > key) || (low < edgeCount && edges[low] <= key))
    {
      low = 0;
      for (int high = edgeCount; low < high;)
      {
        const int  middle = low + (high - low) / 2;
        const bool isAbove = edges[middle] <= key;
        low = isAbove ? middle + 1 : low;
        high = isAbove ? high : middle;
      }
    }
    if (low != current && !IS_NAN(value))
    {
      atomic_add(own + current, streak);
      current = low;
      streak = 0;
    }
    streak += IS_NAN(value) ? 0 : 1;
  }
  atomic_add(own + current, streak);

#if LOCAL_COUNTS
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int bin = (int)get_local_id(0); bin <= edgeCount; bin += GROUP)
  {
    if (own[bin] != 0)
    {
      atomic_add(counts + bin, own[bin]);
    }
  }
#endif
}
