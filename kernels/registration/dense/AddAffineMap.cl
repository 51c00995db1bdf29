// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// Turns the field, or none, into physical displacements that include the affine map.
kernel void
AddAffineMap(global float * field, int hasField, int4 size, float16 affineDisplacement, float16 toPhysical)
{
  const int4 voxel = VoxelOfItem();
  if (!IsBeyond(voxel, size))
  {
    const Index  number = NumberOf(voxel, size);
    const float4 deformation = hasField ? MapVector(toPhysical, LoadVector(field, number)) : 0;
    StoreVector(field, number, MapPoint(affineDisplacement, convert_float4(voxel)) + deformation);
  }
}
