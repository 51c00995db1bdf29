// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// With LOCAL_COUNTS above 0, a group keeps the edges and its counts in local memory with room for so many.
#if LOCAL_COUNTS
typedef local const SortKey * Edges;
#else
typedef global const long * Edges;
#endif

// The number of edges at or below the value. If they are evenly spaced, `line` gives it, which spares the search.
INLINE int
FindBin(Edges edges, int edgeCount, float2 line, Input value)
{
  const SortKey key = SortKeyOf(value);
  int           low = (int)fmin(fmax(((float)value - line.x) * line.y + 1, 0.0f), (float)min(edgeCount, 1 << 24));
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
  return low;
}

// Adds each scalar to the count of its bin. The edges are sort keys.
kernel void
ComputeHistogram(STRETCH_PARAMETERS,
                 global const Input * restrict input,
                 global const long * restrict edges,
                 int           edgeCount,
                 float2        line,
                 global uint * counts)
{
#if LOCAL_COUNTS
  local uint    own[LOCAL_COUNTS];
  local SortKey ownEdges[LOCAL_COUNTS];
  for (int bin = (int)get_local_id(0); bin <= edgeCount; bin += GROUP)
  {
    own[bin] = 0;
    ownEdges[bin] = bin < edgeCount ? (SortKey)edges[bin] : 0;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
#else
  global uint * const own = counts;
  const Edges         ownEdges = edges;
#endif
  // An item counts by itself for as long as the bin stays the same.
  int  current = 0;
  uint streak = 0;
  FOR_EACH_RUN_IN_STRETCH(first, count)
  {
    READ_RUN(INPUT, values, input, first, count)
    UNROLL for (int lane = 0; lane < RUN; ++lane)
    {
      const Input value = values.at[lane];
      const int   bin = FindBin(ownEdges, edgeCount, line, value);
      const bool  isCounted = lane < count && !IS_NAN(value);
      if (bin != current)
      {
        atomic_add(own + current, streak);
        current = bin;
        streak = 0;
      }
      streak += isCounted ? 1 : 0;
    }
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
