// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// Keeps the field free of folds, and takes it from level to level.

// Moves a voxel towards the mean of its neighbours where its Jacobian is below `bounds.y`, and reports one that is
// below `bounds.x`. It takes the least Jacobian of all one-sided differences, because the central one is their mean.
kernel void
RelaxCompression(global const float * restrict input,
                 global float * restrict output,
                 int4         size,
                 float2       bounds,
                 float        scale,
                 global int * foundCompression)
{
  const int4 voxel = VoxelOfItem();
  if (IsBeyond(voxel, size))
  {
    return;
  }
  const Index      number = NumberOf(voxel, size);
  const Neighbours near = NeighboursOf(voxel, size);
  const float4     here = LoadVector(input, number);
  float4           columns[3][2];
  float4           bend = 0;
  UNROLL for (int axis = 0; axis < 3; ++axis)
  {
    const float4 before = here - LoadVector(input, number + near.before[axis]);
    const float4 after = LoadVector(input, number + near.after[axis]) - here;
    columns[axis][0] = UnitVector(axis) + (near.before[axis] != 0 ? before : after);
    columns[axis][1] = UnitVector(axis) + (near.after[axis] != 0 ? after : before);
    bend += after - before;
  }
  float least = INFINITY;
  UNROLL for (int sides = 0; sides < 2 * (DIMENSION - 1); ++sides)
  {
    const float4 normal = cross(columns[1][sides % 2], columns[2][sides / 2]);
    least = fmin(least, fmin(dot(columns[0][0], normal), dot(columns[0][1], normal)));
  }
  if (foundCompression && least < bounds.x)
  {
    atomic_or(foundCompression, 1);
  }
  const float urgency = clamp((bounds.y - least) / (bounds.y - bounds.x), 0.0f, 1.0f);
  StoreVector(output, number, scale * (here + urgency * bend * (1.0f / (2 * DIMENSION + 1))));
}

kernel void
RefineField(global const float * restrict coarse,
            int4 coarseSize,
            global float * restrict field,
            int4    size,
            float16 toCoarse,
            float16 fromCoarse)
{
  const int4 voxel = VoxelOfItem();
  if (!IsBeyond(voxel, size))
  {
    const float4 displacement = InterpolateField(coarse, MapPoint(toCoarse, convert_float4(voxel)), coarseSize);
    StoreVector(field, NumberOf(voxel, size), MapVector(fromCoarse, displacement));
  }
}
