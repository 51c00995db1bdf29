// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// What takes the place of Evaluate.cl for a metric that compares the frames of a series at the same points.
//
// Measure() fills a matrix with a row for each frame, and a column for each sample. The metric's own kernels turn
// that into a matrix of the same shape, of the cost's slopes with respect to those values, which Differentiate() reads.

// A value is infinite if the sample is outside the fixed mask, and NaN if it is not valid in that frame.
GROUP_KERNEL void
Measure(METRIC_PARAMETERS, global Real * restrict values)
{
  MetricInputs inputs = METRIC_INPUTS;
  FOR_BATCHES(start, &inputs)
  {
    const Batch batch = EnterBatch(&inputs, start);
    FOR_GROUP(slot, batch.count)
    {
      const Sample sample = MapSample(&inputs, DrawSample(&inputs, batch.first + slot));
      const Real   value = clamp((sample.movingValue - constants.middle) * constants.scale, (Real)-1, (Real)1);
      values[inputs.frame * sampling.samplesPerFrame + sample.number] = sample.placement == PlacedInBoth    ? value
                                                                        : sample.placement == PlacedInFixed ? NAN
                                                                                                            : INFINITY;
    }
  }
}

// Writes the term's value, and adds its derivative to the frames' sums. There are totals for so many work groups.
GROUP_KERNEL void
Differentiate(METRIC_PARAMETERS,
              global const Real * restrict slopes,
              global const FrameTotals * restrict totals,
              int                groups,
              int                term,
              global long *      sums,
              global TermValue * termValues)
{
  local PointGradient gradients[LargestBatch];
  local Real4         scratch[GROUP];

  Real4 sum = 0;
  FOR_GROUP(group, get_group_id(0) == 0 ? groups : 0)
  {
    sum += (Real4)(totals[group].value, totals[group].validCount, totals[group].placedCount, totals[group].heldCount);
  }
  sum = SumOverGroup(sum, scratch);
  if (get_global_id(0) == 0)
  {
    const Real valid = fmax(sum.y, 1);
    termValues[term] =
      MakeTermValue(&sampling, sum.x / valid, totals[0].gain * constants.gainFactor / valid, sum.w, sum.z);
  }

  MetricInputs inputs = METRIC_INPUTS;
  FOR_BATCHES(start, &inputs)
  {
    const Batch batch = EnterBatch(&inputs, start);
    FOR_GROUP(slot, batch.count)
    {
      PointGradient found = { (Real4)(0) };
      const Real    slope = slopes[inputs.frame * sampling.samplesPerFrame + batch.first + slot];
      if (slope != 0)
      {
        const Sample sample = MapSample(&inputs, DrawSample(&inputs, batch.first + slot));
        found = sample.placement == PlacedInBoth ? GradientThroughImage(&inputs, &sample, slope) : found;
      }
      gradients[slot] = found;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    AddPointGradients(&inputs.transform, gradients, batch.count, sums + (long)inputs.frame * geometry.frameValueCount);
    barrier(CLK_LOCAL_MEM_FENCE);
  }
}
