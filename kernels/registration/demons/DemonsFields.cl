// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// What a Demons iteration does with whole fields of one grid, apart from smoothing them.

kernel void
AddUpdate(int4 size, global float * restrict field, global const float * restrict update)
{
  const int4 voxel = VoxelOfItem();
  if (!IsBeyond(voxel, size))
  {
    const Index number = NumberOf(voxel, size);
    StoreVector(field, number, LoadVector(field, number) + LoadVector(update, number));
  }
}

// first(x) + second(x + first(x)), after both are scaled. Past its edge, the second field repeats.
kernel void
ComposeScaled(int4 size,
              global const float * restrict first,
              global const float * restrict second,
              float   scale,
              float16 toIndex,
              global float * restrict result)
{
  const int4 voxel = VoxelOfItem();
  if (!IsBeyond(voxel, size))
  {
    const Index  number = NumberOf(voxel, size);
    const float4 step = scale * LoadVector(first, number);
    const float4 position = convert_float4(voxel) + MapVector(toIndex, step);
    StoreVector(result, number, step + scale * InterpolateField(second, position, size));
  }
}
