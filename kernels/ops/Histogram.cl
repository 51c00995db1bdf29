// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// Adds each scalar to the count whose number is that of the edges at or below it. The edges are sort keys.
// With LOCAL_COUNTS above 0, a group first counts in that much local memory.
kernel void
ComputeHistogram(STRETCH_PARAMETERS,
                 global const Input * restrict input,
                 global const long * restrict edges,
                 int           edgeCount,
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
  FOR_EACH_IN_STRETCH(offset)
  {
    const Input value = input[offset];
    int         low = 0;
    for (int high = edgeCount; low < high;)
    {
      const int  middle = low + (high - low) / 2;
      const bool isAbove = edges[middle] <= SortKeyOf(value);
      low = isAbove ? middle + 1 : low;
      high = isAbove ? high : middle;
    }
    if (!IS_NAN(value))
    {
      atomic_inc(own + low);
    }
  }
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
