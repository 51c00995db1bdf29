// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// Each pass of Evaluate.cl as a launch.

GROUP_KERNEL void
Measure(METRIC_PARAMETERS, global long * buffers, int bufferSize)
{
  local MemoryToMeasure memory;
  MetricInputs          inputs = METRIC_INPUTS;
  const SampleStore     none = { 0 };
  MeasureSamples(&inputs, none, buffers, bufferSize, &memory);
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
  local MemoryToDifferentiate memory;
  MetricInputs                inputs = METRIC_INPUTS;
  const SampleStore           none = { 0 };
  DifferentiateSamples(&inputs, none, buffers, bufferSize, layout, term, sums, termValues, &memory);
}
