// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// How far a change of the parameters moves the points of a lattice, which decides the size of the steps.

#define FOR_ITEMS(index, count) for (int index = get_global_id(0); index < (count); index += get_global_size(0))

// A frame's w is 1 if the point lies in the mask.
GROUP_KERNEL void
PlaceFrames(WORLD_PARAMETERS, global Real4 * frames)
{
  const World world = THE_WORLD;
  FOR_ITEMS(number, sampling.launch.y)
  {
    Sample     sample = { number };
    const bool isPlaced = PlaceInFixed(&world, number, &sample.fixed);
    ApplyInitialTransform(&world, &sample);
    frames[number] = (Real4)(sample.frame.xyz, isPlaced);
  }
}

// The length of the displacement that a scaled gradient makes, or -1 outside the mask.
GROUP_KERNEL void
SweepFrames(global const Real4 * restrict frames,
            int  count,
            int4 nodeCounts,
            global const Real * restrict parameters,
            global const Real * restrict vector,
            global Real * lengths)
{
  const Transform transform = LoadTransform(parameters, nodeCounts);
  FOR_ITEMS(number, count)
  {
    const Real4 frame = frames[number];
    lengths[number] = frame.w == 0 ? -1 : length(Sweep(&transform, vector, (Real4)(frame.xyz, 0)));
  }
}

// The trace of a symmetric matrix, and that plus two standard deviations of the squared length that it describes.
Real2
TraceAndBoundOf(Map matrix)
{
  const Real4 * const columns = matrix.columns;
  const Real          trace = columns[0].x + columns[1].y + columns[2].z;
  const Real          squares = dot(columns[0], columns[0]) + dot(columns[1], columns[1]) + dot(columns[2], columns[2]);
  return (Real2)(trace, trace + 2 * sqrt(2 * squares));
}

// With C the mean of J'J over the frames, each group describes JJ' and JCJ' at one frame, or writes -1 outside the
// mask. C itself, which is large, is never formed: JCJ' is the mean of KK', where K couples that frame with another.
GROUP_KERNEL void
CoupleFrames(int firstProbe,
             global const int * restrict probes,
             global const Real4 * restrict frames,
             int  count,
             int4 nodeCounts,
             global const Real * restrict parameters,
             global const Real * restrict scales,
             global Real4 * terms)
{
  local Real4     scratch[GROUP];
  const Transform transform = LoadTransform(parameters, nodeCounts);
  const int       probe = firstProbe + get_group_id(0);
  const Real4     frame = frames[probes[probe]];
  const Real4     here = (Real4)(frame.xyz, 0);
  Map             sum = { { (Real4)(0), (Real4)(0), (Real4)(0), (Real4)(0) } };
  FOR_GROUP(number, frame.w == 0 ? 0 : count)
  {
    const Real4 other = frames[number];
    if (other.w != 0)
    {
      const Map coupling = Couple(&transform, scales, here, (Real4)(other.xyz, 0));
      UNROLL for (int axis = 0; axis < INPUT_DIMENSION; ++axis)
      {
        sum.columns[0] += coupling.columns[axis] * coupling.columns[axis].x;
        sum.columns[1] += coupling.columns[axis] * coupling.columns[axis].y;
        sum.columns[2] += coupling.columns[axis] * coupling.columns[axis].z;
      }
      sum.columns[3] += 1;
    }
  }

  const Real placed = SumOverGroup(sum.columns[3], scratch).x;
  UNROLL for (int axis = 0; axis < 3; ++axis)
  {
    sum.columns[axis] = SumOverGroup(sum.columns[axis], scratch) / placed;
  }
  if (get_local_id(0) == 0)
  {
    terms[probe] = frame.w == 0
                     ? (Real4)(-1)
                     : (Real4)(TraceAndBoundOf(Couple(&transform, scales, here, here)), TraceAndBoundOf(sum));
  }
}
