// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// Of the vectors, once they are scaled along each axis: the sum of their squared lengths, and the range of their
// lengths.
kernel void
MeasureVectors(STRETCH_PARAMETERS, global const float * restrict vectors, float4 scales, global Totals * records)
{
  ItemTotals own = NO_TOTALS;
  FOR_EACH_IN_STRETCH(number)
  {
    const float norm = length(LoadVector(vectors, number) * scales);
    AddToSum(&own, 0, (float4)(norm * norm));
    AddToRange(&own, norm);
  }
  WRITE_TOTALS(own)
}
