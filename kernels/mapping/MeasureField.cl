// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// Measures of displacement fields. Each item sums up one line along y as its least, greatest, total and count.

float4
Include(float4 summary, float value)
{
  return (float4)(fmin(summary.x, value), fmax(summary.y, value), summary.z + value, summary.w + 1);
}

#define EMPTY_SUMMARY (float4)(INFINITY, -INFINITY, 0, 0)

// The determinant, from central differences, and one-sided ones at the edges.
kernel void
MeasureJacobian(global float4 * restrict summaries,
                global const float * restrict field,
                int4    size,
                float16 toIndex,
                int4    partStart,
                int4    partSize)
{
  const int4 line = VoxelOfItem().xzyw;
  if (line.x >= partSize.x || line.z >= partSize.z)
  {
    return;
  }
  float4 summary = EMPTY_SUMMARY;
  for (int4 voxel = partStart + (int4)(line.x, 0, line.z, 0); voxel.y < partStart.y + partSize.y; ++voxel.y)
  {
    const Index      number = NumberOf(voxel, size);
    const Neighbours near = NeighboursOf(voxel, size);
    float4           columns[3];
    UNROLL for (int axis = 0; axis < 3; ++axis)
    {
      const float4 change =
        LoadVector(field, number + near.after[axis]) - LoadVector(field, number + near.before[axis]);
      const float share = near.before[axis] != 0 && near.after[axis] != 0 ? 0.5f : 1;
      columns[axis] = UnitVector(axis) + share * MapVector(toIndex, change);
    }
    summary = Include(summary, dot(columns[0], cross(columns[1], columns[2])));
  }
  summaries[(Index)line.z * partSize.x + line.x] = summary;
}

// How many voxels from its start a voxel ends after going there and back, if it lands on the inverse's grid.
kernel void
MeasureRoundTrip(global float4 * restrict summaries,
                 global const float * restrict field,
                 int4    size,
                 float16 toIndex,
                 global const float * restrict inverse,
                 int4    inverseSize,
                 float16 toInverseIndex,
                 float16 indexToInverseIndex)
{
  int4 voxel = VoxelOfItem().xzyw;
  if (voxel.x >= size.x || voxel.z >= size.z)
  {
    return;
  }
  float4 summary = EMPTY_SUMMARY;
  for (voxel.y = 0; voxel.y < size.y; ++voxel.y)
  {
    const float4 there = LoadVector(field, NumberOf(voxel, size));
    const float4 position = MapPoint(indexToInverseIndex, convert_float4(voxel)) + MapVector(toInverseIndex, there);
    if (LiesInside(position, inverseSize))
    {
      summary = Include(summary, length(MapVector(toIndex, there + InterpolateField(inverse, position, inverseSize))));
    }
  }
  summaries[(Index)voxel.z * size.x + voxel.x] = summary;
}
