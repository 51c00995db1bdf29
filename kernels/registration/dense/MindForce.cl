// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// The modality independent neighbourhood descriptor (MIND) of Heinrich and others. It says how much the patch round a
// voxel resembles those round its neighbours, which is alike in all contrasts.

kernel void
Describe(global const float * restrict image,
         global uchar * restrict descriptors,
         int4  size,
         int4  distances,
         float leastVariance)
{
  const int4 voxel = VoxelOfItem();
  if (IsBeyond(voxel, size))
  {
    return;
  }
  float differences[8] = { 0 };
  for (int place = 0; place < (DIMENSION == 3 ? 27 : 9); ++place)
  {
    const int4  offset = (int4)(place % 3 - 1, place / 3 % 3 - 1, DIMENSION == 3 ? place / 9 - 1 : 0, 0);
    const float weight = (float)(8 >> (offset.x * offset.x + offset.y * offset.y + offset.z * offset.z));
    const float value = image[NumberOf(clamp(voxel + offset, (int4)0, size - 1), size)];
    UNROLL for (int side = 0; side < 2 * DIMENSION; ++side)
    {
      const int4  shift = convert_int4(UnitVector(side / 2)) * (side % 2 ? distances : -distances);
      const float difference = image[NumberOf(clamp(voxel + offset + shift, (int4)0, size - 1), size)] - value;
      differences[side] += weight * difference * difference * (DIMENSION == 3 ? 1.0f / 64 : 1.0f / 32);
    }
  }
  float least = INFINITY;
  float variance = leastVariance;
  UNROLL for (int side = 0; side < 2 * DIMENSION; ++side)
  {
    least = fmin(least, differences[side]);
    variance += differences[side] / (2 * DIMENSION);
  }
  const float8 descriptor = exp(fmin(least - vload8(0, differences), 0.0f) / variance);
  vstore8(convert_uchar8(255 * descriptor + 0.5f), NumberOf(voxel, size), descriptors);
}

#define LOAD_DESCRIPTOR(descriptors, number) convert_float8(vload8(number, descriptors))
DEFINE_INTERPOLATION(InterpolateDescriptor, uchar, float8, LOAD_DESCRIPTOR)

float
Dot8(float8 one, float8 other)
{
  return dot(one.lo, other.lo) + dot(one.hi, other.hi);
}

// The moving descriptors lie on the fixed grid too, so the field alone leads to them. They cover its reach.
kernel void
AddMindForce(global const uchar * restrict fixed,
             global const uchar * restrict moving,
             global const float * restrict field,
             FORCE_PARAMETERS,
             int4 size,
             int4 reachStart,
             int4 reachSize)
{
  const int4 voxel = VoxelOfItem();
  if (IsBeyond(voxel, size))
  {
    return;
  }
  const Index  number = NumberOf(voxel, size);
  const float4 position = convert_float4(voxel - reachStart) + LoadVector(field, number);
  float8       slopes[3];
  const float8 difference =
    LOAD_DESCRIPTOR(fixed, number) - InterpolateDescriptor(moving, CellAt(position, reachSize), slopes);
  const float4 force =
    (float4)(Dot8(difference, slopes[0]), Dot8(difference, slopes[1]), Dot8(difference, slopes[2]), 0);
  STORE_FORCE(number, LiesInside(position, reachSize) ? force * (1.0f / (255 * 255)) : 0);
}
