// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// A metric's value and derivative in two passes over the same samples. Finding a sample twice costs about as much as
// storing it, and needs no memory.

#define MOST_BATCH 64
#ifndef SHARED_REALS
#  define SHARED_REALS 1
#endif
#ifndef OWN_PULL
#  define OWN_PULL Pull
#  define SpreadOwnPulls SpreadPulls
#endif

// Each half of the statistics holds the counts of placed and of valid samples, the moments, and then the table.
#define COUNTS 2
#define FIRST_TABLE_ENTRY 8

#define FOR_BATCHES(first)                                                                             \
  for (int first = sampling.launch.x + get_group_id(0) * sampling.launch.z; first < sampling.launch.y; \
       first += get_num_groups(0) * sampling.launch.z)
#define BATCH_SIZE(first) min(sampling.launch.z, sampling.launch.y - (first))

GROUP_KERNEL void
Measure(WORLD_PARAMETERS, global long * halves, int halfSize)
{
  local long          byItem[COUNTS + MOMENTS][MOST_BATCH];
  const World         world = THE_WORLD;
  global long * const statistics = halves + sampling.launch.w * halfSize;
  long                totals[COUNTS + MOMENTS] = { 0 };
  FOR_BATCHES(first)
  {
    FOR_GROUP(slot, BATCH_SIZE(first))
    {
      Sample sample = { first + slot };
      if (PlaceInFixed(&world, sample.number, &sample.fixed))
      {
        ++totals[0];
        if (PlaceInMoving(&world, &sample))
        {
          ++totals[1];
          Tally(&world, &sample, totals + COUNTS, statistics + FIRST_TABLE_ENTRY);
        }
      }
    }
  }

  const int busyItems = min(sampling.launch.z, GROUP);
  if (get_local_id(0) < busyItems)
  {
    UNROLL for (int total = 0; total < COUNTS + MOMENTS; ++total)
    {
      byItem[total][get_local_id(0)] = totals[total];
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  FOR_GROUP(total, COUNTS + MOMENTS)
  {
    long sum = 0;
    for (int item = 0; item < busyItems; ++item)
    {
      sum += byItem[total][item];
    }
    AddAtomically(statistics + total, sum);
  }
}

// The outcome is the value, or NaN with too few valid samples; the factor from the sums to the derivative; the valid
// share of the samples, or -1 if none was placed; and the weight. `layout` is the metric's number, and the length
// and number of the copies of its sums.
GROUP_KERNEL void
Differentiate(WORLD_PARAMETERS,
              global long *  halves,
              int            halfSize,
              int4           layout,
              global long *  sums,
              global Real4 * outcomes)
{
  local OWN_PULL            pulls[MOST_BATCH];
  local Real                shared[SHARED_REALS];
  local Real4               scratch[GROUP];
  const World               world = THE_WORLD;
  global const long * const totals = halves + sampling.launch.w * halfSize;
  const Statistics statistics = { max(totals[1], 1L), totals + COUNTS, totals + FIRST_TABLE_ENTRY, shared, scratch };
  const Summary    summary = Summarize(&world, &statistics);
  if (get_global_id(0) == 0)
  {
    const Real share = totals[0] > 0 ? (Real)totals[1] / totals[0] : -1;
    const Real value = share > 0 && share >= sampling.factors.z ? summary.value : NAN;
    outcomes[layout.x] = (Real4)(value, summary.gain / sampling.factors.y, share, sampling.factors.w);
  }
  for (int entry = get_global_id(0); entry < halfSize; entry += get_global_size(0))
  {
    halves[(1 - sampling.launch.w) * halfSize + entry] = 0;
  }

  global long * const copy = sums + (long)(layout.x * layout.z + get_group_id(0) % layout.z) * layout.y;
  FOR_BATCHES(first)
  {
    FOR_GROUP(slot, BATCH_SIZE(first))
    {
      Sample   sample = { first + slot };
      OWN_PULL pull = { (Real4)(0) };
      if (PlaceInFixed(&world, sample.number, &sample.fixed) && PlaceInMoving(&world, &sample))
      {
        pull = FindPull(&world, &sample, &statistics, &summary);
      }
      pulls[slot] = pull;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    SpreadOwnPulls(&world.transform, pulls, BATCH_SIZE(first), copy);
    barrier(CLK_LOCAL_MEM_FENCE);
  }
}
