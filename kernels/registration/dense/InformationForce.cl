// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// The derivative of mutual information, over a joint histogram of BINS x BINS.

// A position in the histogram, whose x is the moving value. The margins leave room for outliers.
float4
BinsOf(float fixed, float moving)
{
  return ((float4)(moving, fixed, 0, 0) * 0.875f + (float4)(0.03125f, 0.03125f, 0, 0)) * (BINS - 1);
}

// Counts every so many voxels. Each adds up to 64 in all to its four bins.
kernel void
CountPairs(global const float * restrict fixed,
           global const float * restrict warped,
           global const uchar * restrict weights,
           int           sampleCount,
           int           stride,
           global uint * histogram)
{
  local uint counts[BINS * BINS];
  for (int bin = (int)get_local_id(0); bin < BINS * BINS; bin += (int)get_local_size(0))
  {
    counts[bin] = 0;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int sample = (int)get_global_id(0); sample < sampleCount; sample += (int)get_global_size(0))
  {
    const Index number = (Index)sample * stride;
    const Cell  cell = CellAt(BinsOf(fixed[number], warped[number]), (int4)(BINS, BINS, 1, 1));
    UNROLL for (int corner = 0; corner < 4; ++corner)
    {
      const float share =
        (corner % 2 ? cell.fraction.x : 1 - cell.fraction.x) * (corner / 2 ? cell.fraction.y : 1 - cell.fraction.y);
      atomic_add(&counts[cell.first + corner % 2 + corner / 2 * BINS], (uint)(share * weights[number] * 0.25f + 0.5f));
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int bin = (int)get_local_id(0); bin < BINS * BINS; bin += (int)get_local_size(0))
  {
    atomic_add(&histogram[bin], counts[bin]);
  }
}

// `slopes` holds the derivative of log p(fixed | moving) by the moving value.
kernel void
AddInformationForce(global const float * restrict fixed,
                    global const float * restrict warped,
                    global const float * restrict slopes,
                    FORCE_PARAMETERS,
                    int4 size)
{
  const int4 voxel = VoxelOfItem();
  if (!IsBeyond(voxel, size))
  {
    const Index number = NumberOf(voxel, size);
    const float slope = Interpolate(slopes, BinsOf(fixed[number], warped[number]), (int4)(BINS, BINS, 1, 1));
    STORE_FORCE(number, slope * GradientAt(warped, voxel, size));
  }
}
