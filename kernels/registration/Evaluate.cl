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

typedef long TotalsByItem[LargestBatch];

// The local memory has COUNTS + MOMENTS rows.
INLINE void
MeasureSamples(MetricInputs * inputs, global long * buffers, int bufferSize, local TotalsByItem * byItem)
{
  global long * const statistics = buffers + inputs->sampling.statisticsBuffer * bufferSize;
  long                totals[COUNTS + MOMENTS] = { 0 };
  FOR_BATCHES(start, inputs)
  {
    const Batch batch = EnterBatch(inputs, start);
    FOR_GROUP(slot, batch.count)
    {
      Sample sample = { batch.first + slot };
      if (PlaceInFixed(inputs, sample.number, &sample.fixed))
      {
        ++totals[0];
        if (PlaceInMoving(inputs, &sample))
        {
          ++totals[1];
          Accumulate(inputs, &sample, totals + COUNTS, statistics + FirstTableEntry);
        }
      }
    }
  }

  const int busyItems = min(inputs->sampling.batchSize, GROUP);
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
INLINE void
DifferentiateSamples(MetricInputs *          inputs,
                     global long *           buffers,
                     int                     bufferSize,
                     CostLayout              layout,
                     int                     term,
                     global long *           sums,
                     global TermValue *      termValues,
                     local SAMPLE_GRADIENT * gradients,
                     local Real *            shared,
                     local Real4 *           scratch)
{
  const int                 item = inputs->group * GROUP + get_local_id(0);
  global const long * const totals = buffers + inputs->sampling.statisticsBuffer * bufferSize;
  const Statistics statistics = { max(totals[1], 1L), totals + COUNTS, totals + FirstTableEntry, shared, scratch };
  const Summary    summary = Summarize(inputs, &statistics);
  if (item == 0)
  {
    termValues[term] = MakeTermValue(&inputs->sampling, summary.value, summary.gain, totals[1], totals[0]);
  }
  for (int entry = item; entry < bufferSize; entry += inputs->groupCount * GROUP)
  {
    buffers[(1 - inputs->sampling.statisticsBuffer) * bufferSize + entry] = 0;
  }

  // A series has sums for each frame, which are this term's alone.
  global long * const copy =
    sums +
    (IS_SERIES ? 0 : (long)(term * layout.copyCount + inputs->group % layout.copyCount) * (4 * layout.quadCount));
  FOR_BATCHES(start, inputs)
  {
    const Batch batch = EnterBatch(inputs, start);
    FOR_GROUP(slot, batch.count)
    {
      Sample          sample = { batch.first + slot };
      SAMPLE_GRADIENT found = { (Real4)(0) };
      if (PlaceInFixed(inputs, sample.number, &sample.fixed) && PlaceInMoving(inputs, &sample))
      {
        found = FindGradient(inputs, &sample, &statistics, &summary);
      }
      gradients[slot] = found;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    AddSampleGradients(
      &inputs->transform, gradients, batch.count, copy + (long)inputs->frame * inputs->geometry.frameValueCount);
    barrier(CLK_LOCAL_MEM_FENCE);
  }
}
