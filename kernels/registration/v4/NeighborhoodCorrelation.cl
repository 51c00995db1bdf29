// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// ANTs's correlation in the window round each voxel. It follows Totals.cl and NoValue.cl.
//
// Only valid voxels count in a window. Plain sums of squares would cancel in float, so a window keeps its means as
// offsets from the values of its first valid voxel, and its moments about those means. Windows then merge along one
// axis after another.

typedef struct
{
  float  count;
  float2 first;
  float2 offsets;
  float  ff;
  float  mm;
  float  fm;
} Moments;

// The moments so far are in two buffers, or in none before the first axis.
#define WINDOW_PARAMETERS                                                                                      \
  global const float *restrict fixed, global const float *restrict moving, global const float4 *restrict sums, \
    global const float4 *restrict means, int stride, int length, int radius

INLINE Moments
MergeAlongAxis(WINDOW_PARAMETERS, Index number)
{
  const int place = (int)(number / stride % length);
  Moments   window = { 0, (float2)(0), (float2)(0), 0, 0, 0 };
  for (int tap = max(-radius, -place); tap <= min(radius, length - 1 - place); ++tap)
  {
    const Index  other = number + (Index)tap * stride;
    const float4 mean = sums ? means[other] : (float4)(fixed[other], moving[other], 0, 0);
    const float4 part = sums ? sums[other] : (float4)(AreValid(mean.x, mean.y), 0, 0, 0);
    if (part.x > 0)
    {
      window.first = window.count > 0 ? window.first : mean.xy;
      const float2 apart = (mean.xy - window.first) + mean.zw - window.offsets;
      const float  share = window.count > 0 ? part.x / (window.count + part.x) : 1;
      const float  weight = window.count * share;
      window.count += part.x;
      window.offsets += share * apart;
      window.ff += part.y + weight * apart.x * apart.x;
      window.mm += part.z + weight * apart.y * apart.y;
      window.fm += part.w + weight * apart.x * apart.y;
    }
  }
  return window;
}

#define WINDOW_AT(number) MergeAlongAxis(fixed, moving, sums, means, stride, length, radius, number)

kernel void
MergeWindows(STRETCH_PARAMETERS,
             WINDOW_PARAMETERS,
             global float4 * restrict mergedSums,
             global float4 * restrict mergedMeans)
{
  FOR_EACH_IN_STRETCH(number)
  {
    const Moments window = WINDOW_AT(number);
    mergedSums[number] = (float4)(window.count, window.ff, window.mm, window.fm);
    mergedMeans[number] = (float4)(window.first, window.offsets);
  }
}

// Merges along the last axis, and sums (1, squared correlation). With lists of samples, a voxel counts once for each of
// its samples. `forces` may be null.
kernel void
CorrelateWindows(STRETCH_PARAMETERS,
                 WINDOW_PARAMETERS,
                 global const int * restrict firstSamples,
                 global const int * restrict nextSamples,
                 float epsilon,
                 global float * restrict forces,
                 global Totals * records)
{
  ItemTotals own = NO_TOTALS;
  FOR_EACH_IN_STRETCH(number)
  {
    float weight = firstSamples ? 0 : 1;
    for (int sample = firstSamples ? firstSamples[number] : -1; sample >= 0; sample = nextSamples[sample])
    {
      ++weight;
    }
    float slope = 0;
    if (weight > 0 && AreValid(fixed[number], moving[number]))
    {
      const Moments window = WINDOW_AT(number);
      const float   ratio = window.fm / window.mm;
      AddToSum(
        &own, 0, weight * (float4)(1, window.ff * window.mm > epsilon ? ratio * window.fm / window.ff : 1, 0, 0));
      if (window.ff > epsilon && window.mm > epsilon)
      {
        const float2 centred = ((float2)(fixed[number], moving[number]) - window.first) - window.offsets;
        slope = weight * 2 * ratio / window.ff * (centred.x - ratio * centred.y);
      }
    }
    if (forces)
    {
      StoreVector(forces, number, slope != 0 ? slope * LoadVector(forces, number) : 0);
    }
  }
  WRITE_TOTALS(own)
}
