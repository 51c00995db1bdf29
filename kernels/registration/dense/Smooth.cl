// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// A separable filter of 2 RADIUS + 1 taps, in two kernels. An item of the first filters along x and moves along y. An
// item of the second moves along z. Each keeps its last values in registers, and covers `run` voxels.

// Items that hold so many registers are too few to hide the memory's delay. NVIDIA's compiler drops OpenCL's
// prefetch().
#ifdef __NV_CL_C_VERSION
#  define PREFETCH(address) __asm__ volatile("prefetch.global.L1 [%0];" ::"l"(address))
#else
#  define PREFETCH(address)
#endif

// The weights at the distances 0 to RADIUS.
typedef struct
{
  float at[8];
} Weights;

typedef struct
{
  float4 values[2 * RADIUS + 1];
} Window;

// Takes in the next value, and gives the filtered one that lies RADIUS before it.
INLINE float4
Slide(Window * window, float4 next, Weights weights)
{
  UNROLL for (int tap = 0; tap < 2 * RADIUS; ++tap)
  {
    window->values[tap] = window->values[tap + 1];
  }
  window->values[2 * RADIUS] = next;
  float4 sum = weights.at[0] * window->values[RADIUS];
  UNROLL for (int tap = 1; tap <= RADIUS; ++tap)
  {
    sum += weights.at[tap] * (window->values[RADIUS - tap] + window->values[RADIUS + tap]);
  }
  return sum;
}

#if DIMENSION == 3
#  define RADIUS_Z RADIUS
#  define SLIDE_Z(window, next, weights) Slide(window, next, weights)
#else
#  define RADIUS_Z 0
#  define SLIDE_Z(window, next, weights) (next)
#endif

// The first voxel of an item's run.
int4
StartOfRun(int4 run)
{
  return VoxelOfItem() * run;
}

Index
NumberOfNearest(int x, int y, int z, int4 size)
{
  return NumberOf((int4)(x, clamp(y, 0, size.y - 1), clamp(z, 0, size.z - 1), 0), size);
}

// The output has three numbers to a voxel. Its reader loads each only once, so their bytes count more than their
// alignment.
kernel void
SmoothPlanes(global const float4 * restrict input,
             global float * restrict output,
             int4    size,
             int4    run,
             Weights alongX,
             Weights alongY)
{
  const int4 start = StartOfRun(run);
  if (IsBeyond(start, size))
  {
    return;
  }
  Window window = { { 0 } };
  for (int y = start.y - 2 * RADIUS; y < min(start.y + run.y, size.y); ++y)
  {
    PREFETCH(input + NumberOfNearest(start.x, y + RADIUS + 2, start.z, size));
    global const float4 * const row = input + NumberOfNearest(0, y + RADIUS, start.z, size);
    float4                      sum = alongX.at[0] * row[start.x];
    UNROLL for (int tap = 1; tap <= RADIUS; ++tap)
    {
      sum += alongX.at[tap] * (row[max(start.x - tap, 0)] + row[min(start.x + tap, size.x - 1)]);
    }
    sum = Slide(&window, sum, alongY);
    if (y >= start.y)
    {
      vstore3(sum.xyz, NumberOf((int4)(start.x, y, start.z, 0), size), output);
    }
  }
}

// Runs the statement that follows for each `voxel` of the item's run along z, with the input's `smoothed` value there.
// The kernel has the arguments `size`, `run` and `alongZ`.
#define FOR_EACH_SMOOTHED(input)                                                                                     \
  const int4 start = StartOfRun(run);                                                                                \
  const int  end = IsBeyond(start, size) ? INT_MIN : min(start.z + run.z, size.z);                                   \
  Window     window = { { 0 } };                                                                                     \
  float4     smoothed;                                                                                               \
  for (int4 voxel = start - (int4)(0, 0, 2 * RADIUS_Z, 0); voxel.z < end; ++voxel.z)                                 \
    if (smoothed = SLIDE_Z(                                                                                          \
          &window, (float4)(vload3(NumberOfNearest(voxel.x, voxel.y, voxel.z + RADIUS_Z, size), input), 0), alongZ), \
        voxel.z >= start.z)

kernel void
SmoothField(global const float * restrict input, global float * restrict field, int4 size, int4 run, Weights alongZ)
{
  FOR_EACH_SMOOTHED(input)
  {
    StoreVector(field, NumberOf(voxel, size), smoothed);
  }
}
