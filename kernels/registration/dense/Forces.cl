// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// What the dense metrics share. A force is the metric's derivative by a voxel's displacement, in voxels.

// Resamples the moving image. `field` and the masks may be null. A weight of 255 is a voxel that counts fully.
kernel void
Warp(global const float * restrict field,
     global const float * restrict fixedMask,
     int4 size,
     global const float * restrict moving,
     global const float * restrict movingMask,
     int4    movingSize,
     float16 toMoving,
     global float * restrict warped,
     global uchar * restrict weights)
{
  const int4 voxel = VoxelOfItem();
  if (IsBeyond(voxel, size))
  {
    return;
  }
  const Index  number = NumberOf(voxel, size);
  const float4 position = MapPoint(toMoving, convert_float4(voxel) + (field ? LoadVector(field, number) : 0));
  warped[number] = Interpolate(moving, position, movingSize);

  float weight = LiesInside(position, movingSize) ? 255 : 0;
  weight *= fixedMask ? fixedMask[number] : 1;
  weight *= movingMask ? Interpolate(movingMask, position, movingSize) : 1;
  weights[number] = (uchar)(weight + 0.5f);
}

INLINE float4
GradientAt(global const float * restrict image, int4 voxel, int4 size)
{
  global const float * const here = image + NumberOf(voxel, size);
  const Neighbours           near = NeighboursOf(voxel, size);
  return 0.5f * (float4)(here[near.after[0]] - here[near.before[0]],
                         here[near.after[1]] - here[near.before[1]],
                         DIMENSION == 3 ? here[near.after[2]] - here[near.before[2]] : 0,
                         0);
}

// Where a metric puts the force of one channel.
#define FORCE_PARAMETERS \
  global const uchar *restrict weights, float channelWeight, int adds, global float4 *restrict forces

#define STORE_FORCE(number, force) \
  forces[number] = (adds ? forces[number] : 0) + (channelWeight * weights[number] * (1.0f / 255)) * (force)
