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

GROUP_KERNEL void
Measure(METRIC_PARAMETERS, global long * buffers, int bufferSize)
{
  local long          byItem[COUNTS + MOMENTS][LargestBatch];
  MetricInputs        inputs = METRIC_INPUTS;
  global long * const statistics = buffers + sampling.statisticsBuffer * bufferSize;
  long                totals[COUNTS + MOMENTS] = { 0 };
  FOR_BATCHES(start)
  {
    const Batch batch = EnterBatch(&inputs, start);
    FOR_GROUP(slot, batch.count)
    {
      Sample sample = { batch.first + slot };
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
  MetricInputs              inputs = METRIC_INPUTS;
  global const long * const totals = buffers + sampling.statisticsBuffer * bufferSize;
  const Statistics statistics = { max(totals[1], 1L), totals + COUNTS, totals + FirstTableEntry, shared, scratch };
  const Summary    summary = Summarize(&inputs, &statistics);
  if (get_global_id(0) == 0)
  {
    termValues[term] = MakeTermValue(&sampling, summary.value, summary.gain, totals[1], totals[0]);
  }
  for (int entry = get_global_id(0); entry < bufferSize; entry += get_global_size(0))
  {
    buffers[(1 - sampling.statisticsBuffer) * bufferSize + entry] = 0;
  }

  // A series has sums for each frame, which are this term's alone.
  global long * const copy =
    sums +
    (IS_SERIES ? 0 : (long)(term * layout.copyCount + get_group_id(0) % layout.copyCount) * (4 * layout.quadCount));
  FOR_BATCHES(start)
  {
    const Batch batch = EnterBatch(&inputs, start);
    FOR_GROUP(slot, batch.count)
    {
      Sample          sample = { batch.first + slot };
      SAMPLE_GRADIENT found = { (Real4)(0) };
      if (PlaceInFixed(&inputs, sample.number, &sample.fixed) && PlaceInMoving(&inputs, &sample))
      {
        found = FindGradient(&inputs, &sample, &statistics, &summary);
      }
      gradients[slot] = found;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    AddSampleGradients(&inputs.transform, gradients, batch.count, copy + (long)inputs.frame * geometry.frameValueCount);
    barrier(CLK_LOCAL_MEM_FENCE);
  }
}
