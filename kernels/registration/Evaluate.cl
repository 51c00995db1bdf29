// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// A metric's value and derivative in two passes over the same samples.
//
// KEEPS_SAMPLES: whether they come from a SampleStore. Otherwise each pass finds them, which needs no memory.

#ifndef SHARED_REALS
#  define SHARED_REALS 1
#endif
#ifndef SAMPLE_GRADIENT
#  define SAMPLE_GRADIENT PointGradient
#  define AddSampleGradients AddPointGradients
#endif

// The statistics start with the counts of placed and of valid samples.
#define COUNTS 2

typedef struct
{
  local const Sample * batch;  // The group's only one: as drawn in the first pass, and as mapped in the second.
  global Sample *      mapped; // The first pass writes them.
} SampleStore;

typedef struct
{
  long       totalsByItem[COUNTS + MOMENTS][LargestBatch];
  TableSlots slots;
} MemoryToMeasure;

typedef struct
{
  SAMPLE_GRADIENT gradients[LargestBatch];
  Real4           scratch[GROUP];
  Real            shared[SHARED_REALS];
} MemoryToDifferentiate;

INLINE void
MeasureSamples(MetricInputs *          inputs,
               SampleStore             store,
               global long *           buffers,
               int                     bufferSize,
               local MemoryToMeasure * memory)
{
  global long * const statistics = buffers + inputs->sampling.statisticsBuffer * bufferSize;
  const Table         table = StartTable(statistics + FirstTableEntry, &memory->slots);
  long                totals[COUNTS + MOMENTS] = { 0 };
  FOR_BATCHES(start, inputs)
  {
    const Batch batch = EnterBatch(inputs, start);
    FOR_GROUP(slot, batch.count)
    {
      const Sample sample =
        MapSample(inputs, KEEPS_SAMPLES ? store.batch[slot] : DrawSample(inputs, batch.first + slot));
      if (KEEPS_SAMPLES)
      {
        store.mapped[sample.number] = sample;
      }
      totals[0] += sample.placement != NotPlaced;
      if (sample.placement == PlacedInBoth)
      {
        ++totals[1];
        Accumulate(inputs, &sample, totals + COUNTS, table);
      }
    }
  }

  const int busyItems = min(inputs->sampling.batchSize, GROUP);
  if (get_local_id(0) < busyItems)
  {
    UNROLL for (int total = 0; total < COUNTS + MOMENTS; ++total)
    {
      memory->totalsByItem[total][get_local_id(0)] = totals[total];
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  FinishTable(table);
  FOR_GROUP(total, COUNTS + MOMENTS)
  {
    long sum = 0;
    for (int item = 0; item < busyItems; ++item)
    {
      sum += memory->totalsByItem[total][item];
    }
    AddAtomically(statistics + total, sum);
  }
}

// Adds the term's derivative to its sums. The last group writes its value.
INLINE void
DifferentiateSamples(MetricInputs *                inputs,
                     SampleStore                   store,
                     global long *                 buffers,
                     int                           bufferSize,
                     CostLayout                    layout,
                     int                           term,
                     global long *                 sums,
                     global TermValue *            termValues,
                     local MemoryToDifferentiate * memory)
{
  const int                 item = inputs->group * GROUP + get_local_id(0);
  global const long * const totals = buffers + inputs->sampling.statisticsBuffer * bufferSize;
  const bool                isLast = inputs->group == inputs->groupCount - 1;
  const Statistics          statistics = { max(totals[1], 1L), totals + COUNTS, totals + FirstTableEntry,
                                           memory->shared,     memory->scratch, isLast };
  const Summary             summary = Summarize(inputs, &statistics);
  if (isLast && get_local_id(0) == 0)
  {
    termValues[term] = MakeTermValue(&inputs->sampling, summary.value, summary.gain, totals[1], totals[0]);
  }
  for (int entry = item; entry < bufferSize; entry += inputs->groupCount * GROUP)
  {
    buffers[(1 - inputs->sampling.statisticsBuffer) * bufferSize + entry] = 0;
  }

  if (KEEPS_SAMPLES)
  {
    barrier(CLK_LOCAL_MEM_FENCE);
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
      const Sample sample =
        KEEPS_SAMPLES ? store.batch[slot] : MapSample(inputs, DrawSample(inputs, batch.first + slot));
      SAMPLE_GRADIENT found = { (Real4)(0) };
      if (sample.placement == PlacedInBoth)
      {
        found = FindGradient(inputs, &sample, &statistics, &summary);
      }
      memory->gradients[slot] = found;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    AddSampleGradients(&inputs->transform,
                       memory->gradients,
                       batch.count,
                       copy + (long)inputs->frame * inputs->geometry.frameValueCount);
    barrier(CLK_LOCAL_MEM_FENCE);
  }
}
