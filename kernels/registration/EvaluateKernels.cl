// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// Each pass of Evaluate.cl as a launch.

GROUP_KERNEL void
Measure(METRIC_PARAMETERS, global long * buffers, int bufferSize)
{
  local TotalsByItem byItem[COUNTS + MOMENTS];
  MetricInputs       inputs = METRIC_INPUTS;
  MeasureSamples(&inputs, buffers, bufferSize, byItem);
}

GROUP_KERNEL void
Differentiate(METRIC_PARAMETERS,
              global long *      buffers,
              int                bufferSize,
              CostLayout         layout,
              int                term,
              global long *      sums,
              global TermValue * termValues)
{
  local SAMPLE_GRADIENT gradients[LargestBatch];
  local Real            shared[SHARED_REALS];
  local Real4           scratch[GROUP];
  MetricInputs          inputs = METRIC_INPUTS;
  DifferentiateSamples(&inputs, buffers, bufferSize, layout, term, sums, termValues, gradients, shared, scratch);
}
