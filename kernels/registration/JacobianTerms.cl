// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// How far a change of the parameters moves the points of a lattice, which decides the size of the steps.

#define FOR_ITEMS(index, count) for (int index = get_global_id(0); index < (count); index += get_global_size(0))

// What a kernel needs to find the transform of a point's frame. An image that is no series is one frame.
#define FRAME_PARAMETERS                                                            \
  int4 nodeCounts, int frameValueCount, global const FrameWeights *restrict frames, \
    global const Real *restrict parameters

// A frame's Jacobian depends on its parameters only in a stack, where it has one node in time.
#define TRANSFORM_OF(frame) LoadTransform(parameters + (frame).nodes[0] * frameValueCount, nodeCounts)

// The points in the transform's space, frame by frame. A point's w is 0 outside the mask, and else 1 more than its
// frame.
GROUP_KERNEL void
PlacePoints(METRIC_PARAMETERS, global Real4 * placed)
{
  MetricInputs inputs = METRIC_INPUTS;
  FOR_ITEMS(number, sampling.end)
  {
    SelectFrame(&inputs, number / sampling.samplesPerFrame);
    Sample     sample = { number % sampling.samplesPerFrame };
    const bool isPlaced = PlaceInFixed(&inputs, sample.number, &sample.fixed);
    ApplyInitialTransform(&inputs, &sample);
    placed[number] = (Real4)(sample.point.xyz, isPlaced ? inputs.frame + 1 : 0);
  }
}

FrameWeights
FrameOfPoint(global const FrameWeights * restrict frames, Real4 point)
{
  return frames[IS_SERIES ? max((int)point.w - 1, 0) : 0];
}

// The product of two frames' weights, summed over the nodes in time.
Real
OverlapOf(FrameWeights one, FrameWeights other)
{
  Real sum = 0;
  UNROLL for (int pair = 0; pair < MostTimeTaps * MostTimeTaps; ++pair)
  {
    const int left = pair / MostTimeTaps;
    const int right = pair % MostTimeTaps;
    sum += one.nodes[left] == other.nodes[right] ? one.weights[left] * other.weights[right] : 0;
  }
  return IS_SERIES ? sum : 1;
}

// The length of the displacement that a scaled gradient makes, or -1 outside the mask.
GROUP_KERNEL void
MeasureDisplacements(global const Real4 * restrict points,
                     int count,
                     FRAME_PARAMETERS,
                     global const Real * restrict vector,
                     global Real * lengths)
{
  FOR_ITEMS(number, count)
  {
    const Real4        point = points[number];
    const FrameWeights frame = FrameOfPoint(frames, point);
    const Transform    transform = TRANSFORM_OF(frame);
    Real4              sum = 0;
    for (int tap = 0; tap < (IS_SERIES ? MostTimeTaps : 1); ++tap)
    {
      sum += frame.weights[tap] *
             MultiplyByJacobian(&transform, vector + frame.nodes[tap] * frameValueCount, (Real4)(point.xyz, 0));
    }
    lengths[number] = point.w == 0 ? -1 : length(sum);
  }
}

// Of the matrix times a factor.
TraceAndBound
TraceAndBoundOf(AffineMap matrix, Real factor)
{
  const Real4 * const columns = matrix.columns;
  const Real          trace = columns[0].x + columns[1].y + columns[2].z;
  const Real          squares = dot(columns[0], columns[0]) + dot(columns[1], columns[1]) + dot(columns[2], columns[2]);
  const TraceAndBound found = { factor * trace, factor * (trace + 2 * sqrt(2 * squares)) };
  return found;
}

// Each group finds the terms at one chosen point x. C itself, which is large, is never formed: JCJ' is the mean of KK'
// over the points y, where K = J(x)J(y)'.
GROUP_KERNEL void
FindJacobianTerms(int firstChoice,
                  global const int * restrict chosen,
                  global const Real4 * restrict points,
                  int count,
                  FRAME_PARAMETERS,
                  global const Real * restrict scales,
                  global PointJacobianTerms * terms)
{
  local Real4        scratch[GROUP];
  const int          choice = firstChoice + get_group_id(0);
  const Real4        point = points[chosen[choice]];
  const Real4        here = (Real4)(point.xyz, 0);
  const FrameWeights frame = FrameOfPoint(frames, point);
  const Transform    transform = TRANSFORM_OF(frame);
  AffineMap          sum = { { (Real4)(0), (Real4)(0), (Real4)(0), (Real4)(0) } };
  FOR_GROUP(number, point.w == 0 ? 0 : count)
  {
    const Real4 other = points[number];
    const Real  overlap = OverlapOf(frame, FrameOfPoint(frames, other));
    if (other.w != 0 && overlap != 0)
    {
      const AffineMap product = MultiplyJacobians(&transform, scales, here, (Real4)(other.xyz, 0));
      UNROLL for (int axis = 0; axis < INPUT_DIMENSION; ++axis)
      {
        const Real4 column = overlap * product.columns[axis];
        sum.columns[0] += column * column.x;
        sum.columns[1] += column * column.y;
        sum.columns[2] += column * column.z;
      }
    }
    sum.columns[3] += other.w != 0 ? 1 : 0;
  }
  const Real placed = SumOverGroup(sum.columns[3], scratch).x;
  UNROLL for (int axis = 0; axis < 3; ++axis)
  {
    sum.columns[axis] = SumOverGroup(sum.columns[axis], scratch) / placed;
  }
  if (get_local_id(0) == 0)
  {
    const PointJacobianTerms outside = { { -1, -1 }, { -1, -1 } };
    const PointJacobianTerms inside = { TraceAndBoundOf(MultiplyJacobians(&transform, scales, here, here),
                                                        OverlapOf(frame, frame)),
                                        TraceAndBoundOf(sum, 1) };
    terms[choice] = point.w == 0 ? outside : inside;
  }
}
