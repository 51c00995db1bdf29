// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// The derivative of the squared difference.

kernel void
AddSquaresForce(global const float * restrict fixed, global const float * restrict warped, FORCE_PARAMETERS, int4 size)
{
  const int4 voxel = VoxelOfItem();
  if (!IsBeyond(voxel, size))
  {
    const Index number = NumberOf(voxel, size);
    STORE_FORCE(number, (fixed[number] - warped[number]) * GradientAt(warped, voxel, size));
  }
}
