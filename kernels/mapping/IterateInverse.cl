// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// One round of InvertDisplacementFieldImageFilter's iteration. A voxel's error is its displacement through the inverse
// and then the field, and is measured in voxels.

// First corrects the inverse by a share of the errors, cut to the longest, unless that share is 0. Then it finds the
// new errors, and their sum and range.
kernel void
IterateInverse(STRETCH_PARAMETERS,
               global float * restrict inverse,
               global float * restrict errors,
               global const float * restrict field,
               int4            size,
               float16         toIndex,
               float4          inverseSpacing,
               float           share,
               float           longest,
               int             fixesBoundary,
               int4            lastLayer,
               int             findsErrors,
               global Totals * records)
{
  ItemTotals own = NO_TOTALS;
  FOR_EACH_IN_STRETCH(number)
  {
    const int4 voxel = VoxelOfNumber(number, size);
    float4     vector = LoadVector(inverse, number);
    if (share > 0)
    {
      const float4 error = LoadVector(errors, number);
      const float  norm = length(error * inverseSpacing);
      vector -= error * (norm > longest ? share * longest / norm : share);
      vector = fixesBoundary && LiesOnBoundary(voxel, lastLayer) ? 0 : vector;
      StoreVector(inverse, number, vector);
    }
    if (findsErrors)
    {
      const float4 error = vector + DisplacementAt(field, convert_float4(voxel) + MapVector(toIndex, vector), size);
      const float  norm = length(error * inverseSpacing);
      StoreVector(errors, number, error);
      AddToSum(&own, 0, (float4)(norm));
      AddToRange(&own, norm);
    }
  }
  WRITE_TOTALS(own)
}
