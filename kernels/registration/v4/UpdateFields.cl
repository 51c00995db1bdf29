// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// SyN's arithmetic on displacement fields. It follows Totals.cl.

// The field becomes a weighted sum of itself and another, which may be the same. The weights differ by axis.
kernel void
MixFields(STRETCH_PARAMETERS, global float * field, float4 weights, global const float * other, float4 otherWeights)
{
  FOR_EACH_IN_STRETCH(number)
  {
    StoreVector(field, number, weights * LoadVector(field, number) + otherWeights * LoadVector(other, number));
  }
}

kernel void
FixBoundary(STRETCH_PARAMETERS, global float * restrict field, int4 size, int4 lastLayer)
{
  FOR_EACH_IN_STRETCH(number)
  {
    if (LiesOnBoundary(VoxelOfNumber(number, size), lastLayer))
    {
      StoreVector(field, number, 0);
    }
  }
}

// The field is followed by the update.
kernel void
ComposeUpdate(STRETCH_PARAMETERS,
              global float * restrict field,
              global const float * restrict update,
              int4    size,
              float16 toIndex,
              float   scale)
{
  FOR_EACH_IN_STRETCH(number)
  {
    const float4 vector = LoadVector(field, number);
    const float4 position = convert_float4(VoxelOfNumber(number, size)) + MapVector(toIndex, vector);
    StoreVector(field, number, vector + scale * DisplacementAt(update, position, size));
  }
}
