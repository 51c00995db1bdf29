// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// Multiplies each line along one axis by a band matrix. The buffers are dense, and `stride` is that of the axis in
// both. Row r has the weights from rowStarts[r] up to rowStarts[r + 1], and the first of them is in firstColumns[r].
kernel void
MultiplyLines(long firstItem,
              global const Input * restrict input,
              global Output * restrict output,
              long count,
              long stride,
              int  inputLength,
              int  outputLength,
              global const int * restrict rowStarts,
              global const int * restrict firstColumns,
              global const float * restrict weights)
{
  const Index offset = (Index)firstItem + (Index)get_global_id(0);
  if (offset >= (Index)count)
  {
    return;
  }
  const Index step = (Index)stride;
  const Index slice = offset / step;
  const Index outer = slice / outputLength;
  const int   row = (int)(slice - outer * outputLength);

  Index from = (outer * inputLength + firstColumns[row]) * step + (offset - slice * step);
  Real  sum = 0;
  for (int tap = rowStarts[row], end = rowStarts[row + 1]; tap < end; ++tap, from += step)
  {
    sum += weights[tap] * (Real)input[from];
  }
  output[offset] = sum;
}
