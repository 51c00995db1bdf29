// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// A metric's value and derivative in two passes over the same samples. Finding a sample twice costs about as much as
// storing it, and needs no memory.

#ifndef SHARED_REALS
#  define SHARED_REALS 1
#endif
#ifndef SAMPLE_GRADIENT
#  define SAMPLE_GRADIENT PointGradient
#  define AddSampleGradients AddPointGradients
#endif

// The statistics start with the counts of placed and of valid samples.
#define COUNTS 2

#define FOR_BATCHES(start)                                                                      \
  for (int start = sampling.first + get_group_id(0) * sampling.batchSize; start < sampling.end; \
       start += get_num_groups(0) * sampling.batchSize)
#define BATCH_SIZE(start) min(sampling.batchSize, sampling.end - (start))

GROUP_KERNEL void
Measure(METRIC_PARAMETERS, global long * buffers, int bufferSize)
{
  local long          byItem[COUNTS + MOMENTS][LargestBatch];
  const MetricInputs  inputs = METRIC_INPUTS;
  global long * const statistics = buffers + sampling.statisticsBuffer * bufferSize;
  long                totals[COUNTS + MOMENTS] = { 0 };
  FOR_BATCHES(first)
  {
    FOR_GROUP(slot, BATCH_SIZE(first))
    {
      Sample sample = { first + slot };
      if (PlaceInFixed(&inputs, sample.number, &sample.fixed))
      {
        ++totals[0];
        if (PlaceInMoving(&inputs, &sample))
        {
          ++totals[1];
          Accumulate(&inputs, &sample, totals + COUNTS, statistics + FirstTableEntry);
        }
      }
    }
  }

  const int busyItems = min(sampling.batchSize, GROUP);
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

// Writes the term's value, and adds its derivative to its sums.
GROUP_KERNEL void
Differentiate(METRIC_PARAMETERS,
              global long *      buffers,
              int                bufferSize,
              CostLayout         layout,
              int                term,
              global long *      sums,
              global TermValue * termValues)
{
  local SAMPLE_GRADIENT     gradients[LargestBatch];
  local Real                shared[SHARED_REALS];
  local Real4               scratch[GROUP];
  const MetricInputs        inputs = METRIC_INPUTS;
  global const long * const totals = buffers + sampling.statisticsBuffer * bufferSize;
  const Statistics statistics = { max(totals[1], 1L), totals + COUNTS, totals + FirstTableEntry, shared, scratch };
  const Summary    summary = Summarize(&inputs, &statistics);
  if (get_global_id(0) == 0)
  {
    const Real      share = totals[0] > 0 ? (Real)totals[1] / totals[0] : -1;
    const Real      value = share > 0 && share >= sampling.leastValidShare ? summary.value : NAN;
    const TermValue found = { value, summary.gain / sampling.gradientToFixedPoint, share, sampling.weight };
    termValues[term] = found;
  }
  for (int entry = get_global_id(0); entry < bufferSize; entry += get_global_size(0))
  {
    buffers[(1 - sampling.statisticsBuffer) * bufferSize + entry] = 0;
  }

  global long * const copy =
    sums + (long)(term * layout.copyCount + get_group_id(0) % layout.copyCount) * (4 * layout.quadCount);
  FOR_BATCHES(first)
  {
    FOR_GROUP(slot, BATCH_SIZE(first))
    {
      Sample          sample = { first + slot };
      SAMPLE_GRADIENT found = { (Real4)(0) };
      if (PlaceInFixed(&inputs, sample.number, &sample.fixed) && PlaceInMoving(&inputs, &sample))
      {
        found = FindGradient(&inputs, &sample, &statistics, &summary);
      }
      gradients[slot] = found;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    AddSampleGradients(&inputs.transform, gradients, BATCH_SIZE(first), copy);
    barrier(CLK_LOCAL_MEM_FENCE);
  }
}
