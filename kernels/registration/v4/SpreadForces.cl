// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// Adds the samples' forces to the nodes of a B-spline, in fixed point. It follows BSpline.cl.

GROUP_KERNEL void
SpreadForces(int first,
             int end,
             global const float * restrict nodePositions,
             global const float * restrict forces,
             float         toFixedPoint,
             int4          nodeCounts,
             global long * sums)
{
  local PointGradient batch[LargestBatch];
  const Transform     spline = LoadTransform(0, nodeCounts);
  const Index         copyLength = SHARES_SUMS ? 0 : (Index)4 * nodeCounts.x * nodeCounts.y * nodeCounts.z;
  for (int start = first + (int)get_group_id(0) * LargestBatch; start < end;
       start += (int)get_num_groups(0) * LargestBatch)
  {
    const int count = min(end - start, (int)LargestBatch);
    FOR_GROUP(place, count)
    {
      const Index offset = (Index)(start + place) * INPUT_DIMENSION;
      batch[place].point = ReadVector(nodePositions + offset);
      batch[place].gradient = ReadVector(forces + offset) * toFixedPoint;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    AddPointGradients(&spline, batch, count, sums + get_group_id(0) * copyLength);
    barrier(CLK_LOCAL_MEM_FENCE);
  }
}
