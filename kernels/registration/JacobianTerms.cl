// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// How far a change of the parameters moves the points of a lattice, which decides the size of the steps.

#define FOR_ITEMS(index, count) for (int index = get_global_id(0); index < (count); index += get_global_size(0))

// The points in the transform's space. A point's w is 1 if it lies in the mask.
GROUP_KERNEL void
PlacePoints(METRIC_PARAMETERS, global Real4 * placed)
{
  const MetricInputs inputs = METRIC_INPUTS;
  FOR_ITEMS(number, sampling.end)
  {
    Sample     sample = { number };
    const bool isPlaced = PlaceInFixed(&inputs, number, &sample.fixed);
    ApplyInitialTransform(&inputs, &sample);
    placed[number] = (Real4)(sample.point.xyz, isPlaced);
  }
}

// The length of the displacement that a scaled gradient makes, or -1 outside the mask.
GROUP_KERNEL void
MeasureDisplacements(global const Real4 * restrict points,
                     int  count,
                     int4 nodeCounts,
                     global const Real * restrict parameters,
                     global const Real * restrict vector,
                     global Real * lengths)
{
  const Transform transform = LoadTransform(parameters, nodeCounts);
  FOR_ITEMS(number, count)
  {
    const Real4 point = points[number];
    lengths[number] = point.w == 0 ? -1 : length(MultiplyByJacobian(&transform, vector, (Real4)(point.xyz, 0)));
  }
}

TraceAndBound
TraceAndBoundOf(AffineMap matrix)
{
  const Real4 * const columns = matrix.columns;
  const Real          trace = columns[0].x + columns[1].y + columns[2].z;
  const Real          squares = dot(columns[0], columns[0]) + dot(columns[1], columns[1]) + dot(columns[2], columns[2]);
  const TraceAndBound found = { trace, trace + 2 * sqrt(2 * squares) };
  return found;
}

// Each group finds the terms at one chosen point x. C itself, which is large, is never formed: JCJ' is the mean of KK'
// over the points y, where K = J(x)J(y)'.
GROUP_KERNEL void
FindJacobianTerms(int firstChoice,
                  global const int * restrict chosen,
                  global const Real4 * restrict points,
                  int  count,
                  int4 nodeCounts,
                  global const Real * restrict parameters,
                  global const Real * restrict scales,
                  global PointJacobianTerms * terms)
{
  local Real4     scratch[GROUP];
  const Transform transform = LoadTransform(parameters, nodeCounts);
  const int       choice = firstChoice + get_group_id(0);
  const Real4     point = points[chosen[choice]];
  const Real4     here = (Real4)(point.xyz, 0);
  AffineMap       sum = { { (Real4)(0), (Real4)(0), (Real4)(0), (Real4)(0) } };
  FOR_GROUP(number, point.w == 0 ? 0 : count)
  {
    const Real4 other = points[number];
    if (other.w != 0)
    {
      const AffineMap product = MultiplyJacobians(&transform, scales, here, (Real4)(other.xyz, 0));
      UNROLL for (int axis = 0; axis < INPUT_DIMENSION; ++axis)
      {
        sum.columns[0] += product.columns[axis] * product.columns[axis].x;
        sum.columns[1] += product.columns[axis] * product.columns[axis].y;
        sum.columns[2] += product.columns[axis] * product.columns[axis].z;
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
    const PointJacobianTerms outside = { { -1, -1 }, { -1, -1 } };
    const PointJacobianTerms inside = { TraceAndBoundOf(MultiplyJacobians(&transform, scales, here, here)),
                                        TraceAndBoundOf(sum) };
    terms[choice] = point.w == 0 ? outside : inside;
  }
}
