// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// Keeps the field free of folds, and takes it from level to level.

// Moves a voxel towards the mean of its neighbours where its Jacobian is below `bounds.y`, and reports one that is
// below `bounds.x`. It takes the least Jacobian of all one-sided differences, because the central one is their mean.
// Returns whether the voxel moved.
INLINE bool
RelaxVoxel(int4 voxel,
           global const float * restrict input,
           global float * restrict output,
           int4         size,
           float2       bounds,
           float        scale,
           global int * foundCompression)
{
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
  return urgency > 0;
}

kernel void
RelaxCompression(global const float * restrict input,
                 global float * restrict output,
                 int4         size,
                 float2       bounds,
                 float        scale,
                 global int * foundCompression)
{
  const int4 voxel = VoxelOfItem();
  if (!IsBeyond(voxel, size))
  {
    RelaxVoxel(voxel, input, output, size, bounds, scale, foundCompression);
  }
}

// The same, for passes that go to and fro between two buffers. A voxel then needs no work unless it or a neighbour
// moved in the pass before. The field is cut into strips of 32 voxels along x. A pass takes the `counts[pass]` strips
// that are listed, or all if it is the first, and lists those for the next. `lastListed` is the last pass that has each
// strip.
kernel void
RelaxStrips(global const float * restrict input,
            global float * restrict output,
            int4         size,
            float2       bounds,
            global int * foundCompression,
            int          pass,
            global int * counts,
            global const int * restrict listed,
            global int * restrict listedNext,
            global int * lastListed)
{
  const int4 strips = (int4)((size.x + 31) / 32, size.yzw);
  const int  count = pass == 0 ? strips.x * strips.y * strips.z : counts[pass];
  for (int entry = (int)get_global_id(1); entry < count; entry += (int)get_global_size(1))
  {
    int4 voxel = VoxelOfNumber(pass == 0 ? entry : listed[entry], strips);
    voxel.x = 32 * voxel.x + (int)get_global_id(0);
    if (voxel.x >= size.x || !RelaxVoxel(voxel, input, output, size, bounds, 1, foundCompression))
    {
      continue;
    }
    // One of the two neighbours along x lies in the voxel's own strip. In two loops, the atomics' delays overlap.
    int near[2 * DIMENSION];
    int before[2 * DIMENSION];
    UNROLL for (int side = 0; side < 2 * DIMENSION; ++side)
    {
      const int4 step = convert_int4(UnitVector(side / 2)) * (side % 2 * 2 - 1);
      near[side] = (int)NumberOf(clamp(voxel + step, (int4)(0), size - 1) >> (int4)(5, 0, 0, 0), strips);
      before[side] = atomic_max(lastListed + near[side], pass + 1);
    }
    int added = 0;
    UNROLL for (int side = 0; side < 2 * DIMENSION; ++side)
    {
      added += before[side] <= pass ? 1 : 0;
    }
    int place = added > 0 ? atomic_add(counts + pass + 1, added) : 0;
    UNROLL for (int side = 0; side < 2 * DIMENSION; ++side)
    {
      if (before[side] <= pass)
      {
        listedNext[place++] = near[side];
      }
    }
  }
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
