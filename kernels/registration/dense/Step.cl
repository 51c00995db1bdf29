// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// One step of the dense stage. A field holds displacements in voxels. A unit is a level's finest spacing, so lengths in
// units are the same along all axes.

// In units.
#define RATE 0.5f
#define LONGEST_STEP 0.5f

// Each landmark is its position and then the position that it should reach. This writes what is missing.
kernel void
FindLandmarkMisses(global const float4 * restrict landmarks,
                   int count,
                   global const float * restrict field,
                   int4 size,
                   global float4 * restrict misses)
{
  const int number = (int)get_global_id(0);
  if (number < count && get_global_id(1) == 0)
  {
    const float4 position = landmarks[2 * number];
    misses[number] = landmarks[2 * number + 1] - position - InterpolateField(field, position, size);
  }
}

// Near a landmark, the step towards its partner takes the place of the metric's.
INLINE float4
PullLandmarks(float4                step,
              float4                position,
              float4                unitsPerVoxel,
              global const float4 * landmarks,
              global const float4 * misses,
              int                   count)
{
  float4 pull = 0;
  float  total = 0;
  for (int number = 0; number < count; ++number)
  {
    const float4 apart = (position - landmarks[2 * number]) * unitsPerVoxel;
    const float  closeness = fmax(1 - dot(apart, apart) * (1.0f / 64), 0.0f);
    const float  weight = closeness * closeness * closeness;
    pull += weight * misses[number] * unitsPerVoxel;
    total += weight;
  }
  return step * fmax(1 - total, 0.0f) + 0.5f * pull / fmax(total, 1.0f);
}

// Finishes smoothing the forces, scales them as Adam does, and composes that step into the field. A voxel's moments
// are the mean of its force, and the root mean square of that force's length. `shares` says how much the
// newest force counts in each.
kernel void
TakeStep(global const float * restrict forces,
         global half * restrict moments,
         float2                shares,
         float                 leastForce,
         float4                unitsPerVoxel,
         global const float4 * landmarks,
         global const float4 * misses,
         int                   landmarkCount,
         global const float * restrict field,
         global float4 * restrict composed,
         int4    size,
         int4    run,
         Weights alongZ)
{
  const float4 voxelsPerUnit = 1 / unitsPerVoxel;
  FOR_EACH_SMOOTHED(forces)
  {
    PREFETCH(forces + 3 * NumberOfNearest(voxel.x, voxel.y, voxel.z + RADIUS_Z + 1, size));
    PREFETCH(moments + 4 * NumberOfNearest(voxel.x, voxel.y, voxel.z + 1, size));
    PREFETCH(field + DIMENSION * NumberOfNearest(voxel.x, voxel.y, voxel.z + 2, size));
    const Index  number = NumberOf(voxel, size);
    const float4 force = clamp(smoothed * voxelsPerUnit, -1e4f, 1e4f);
    const float4 before = shares.x < 1 ? vload_half4(number, moments) : 0;
    float4       mean = mix(before, force, shares.x);
    mean.w = sqrt(mix(before.w * before.w, dot(force, force), shares.y));
    vstore_half4(mean, number, moments);

    const float4 position = convert_float4(voxel);
    float4       step = (float4)(mean.xyz * (RATE / (mean.w + leastForce)), 0);
    step = PullLandmarks(step, position, unitsPerVoxel, landmarks, misses, landmarkCount);
    step *= voxelsPerUnit * fmin(1.0f, LONGEST_STEP * rsqrt(dot(step, step) + 1e-12f));
    composed[number] = step + InterpolateField(field, position + step, size);
  }
}
