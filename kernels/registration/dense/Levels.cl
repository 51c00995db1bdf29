// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// Makes the levels of an image.

// Takes one component to about 0..1. The logarithm keeps the order of outliers, and takes away their weight.
// Outside the mask there are none, because windows and coarser levels reach across its edge.
kernel void
Normalize(global const Input * restrict input,
          int component,
          int components,
          global const float * restrict mask,
          global float * restrict output,
          int4         size,
          float        floorValue,
          float        low,
          float        scale,
          float        background,
          global int * foundNonFinite)
{
  const int4 voxel = VoxelOfItem();
  if (IsBeyond(voxel, size))
  {
    return;
  }
  const Index number = NumberOf(voxel, size);
  const bool  counts = !mask || mask[number] > 0;
  float       value = (float)input[number * components + component];
  if (!isfinite(value))
  {
    value = background;
    if (counts)
    {
      atomic_or(foundNonFinite, 1);
    }
  }
  value = clamp((fmax(value, floorValue) - low) * scale, counts ? -1e30f : 0.0f, counts ? 1e30f : 1.0f);
  output[number] = value > 1 ? 1 + log(value) : value < 0 ? -log(1 - value) : value;
}

kernel void
ResampleMask(global const Input * restrict mask,
             int4 maskSize,
             global float * restrict output,
             int4    size,
             float16 toMask)
{
  const int4 voxel = VoxelOfItem();
  if (IsBeyond(voxel, size))
  {
    return;
  }
  const float4 position = MapPoint(toMask, convert_float4(voxel));
  const int4   nearest = convert_int4(ClampPosition(position + 0.5f, maskSize));
  output[NumberOf(voxel, size)] = LiesInside(position, maskSize) && mask[NumberOf(nearest, maskSize)] != 0;
}

// Shrinks by factors of 1 or 2, with the weights 1, 3, 3, 1. `firstTap` is that of the first voxel.
kernel void
Halve(global const float * restrict input,
      int4 inputSize,
      global float * restrict output,
      int4 size,
      int4 factors,
      int4 firstTap)
{
  const int4 voxel = VoxelOfItem();
  if (IsBeyond(voxel, size))
  {
    return;
  }
  const int4 first = voxel * factors + firstTap;
  const int4 taps = 3 * factors - 2;
  float      sum = 0;
  float      total = 0;
  for (int4 tap = 0; tap.z < taps.z; ++tap.z)
  {
    for (tap.y = 0; tap.y < taps.y; ++tap.y)
    {
      for (tap.x = 0; tap.x < taps.x; ++tap.x)
      {
        const int4  weights = 1 + 2 * min(tap, 3 - tap);
        const float weight = (float)(weights.x * weights.y * weights.z);
        sum += weight * input[NumberOf(clamp(first + tap, (int4)0, inputSize - 1), inputSize)];
        total += weight;
      }
    }
  }
  output[NumberOf(voxel, size)] = sum / total;
}
