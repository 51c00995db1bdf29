// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// From the samples' forces towards a transform's derivative. It follows Totals.cl.

// Sums each component times (x, y, z, 1), where the position is in the virtual domain and about the centre.
kernel void
SumForceMoments(STRETCH_PARAMETERS,
                global const float * restrict forces,
                global const float * restrict points,
                int4            domainSize,
                float4          centre,
                global Totals * records)
{
  ItemTotals own = NO_TOTALS;
  FOR_EACH_IN_STRETCH(number)
  {
    const float4 force = LoadVector(forces, number);
    const float4 position = points ? LoadVector(points, number) : convert_float4(VoxelOfNumber(number, domainSize));
    UNROLL for (int axis = 0; axis < DIMENSION; ++axis)
    {
      AddToSum(&own, axis, ComponentOf(force, axis) * (float4)((position - centre).xyz, 1));
    }
  }
  WRITE_TOTALS(own)
}

// Each voxel gets the forces of the samples that are nearest to it.
kernel void
GatherForces(STRETCH_PARAMETERS,
             global float * restrict field,
             global const float * restrict forces,
             global const int * restrict firstSamples,
             global const int * restrict nextSamples)
{
  FOR_EACH_IN_STRETCH(number)
  {
    float4 sum = 0;
    for (int sample = firstSamples[number]; sample >= 0; sample = nextSamples[sample])
    {
      sum += LoadVector(forces, sample);
    }
    StoreVector(field, number, sum);
  }
}
