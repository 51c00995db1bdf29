// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// A B-spline of ORDER as the transform. The parameters are its nodes, with four numbers each.

#define IS_SPLINE 1

typedef Deformation Transform;

Transform
LoadTransform(global const Real * restrict parameters, int4 nodeCounts)
{
  const Transform transform = { ORDER, parameters, { nodeCounts.x, nodeCounts.y, nodeCounts.z, 1 } };
  return transform;
}

INLINE Real4
DisplacementOf(const Transform * transform, Real4 point)
{
  const Position position = PositionAt(point);
  return Displace(transform, &position, NO_AXIS);
}

INLINE Real4
SlopeOf(const Transform * transform, Real4 point, int axis)
{
  const Position position = PositionAt(point);
  return Displace(transform, &position, axis);
}

INLINE Real4
MultiplyByJacobian(const Transform * transform, global const Real * restrict vector, Real4 point)
{
  Transform other = *transform;
  other.nodes = vector;
  return DisplacementOf(&other, point);
}

// Along one axis: the nodes' weights, or their first or second derivatives.
INLINE Real4
WeightsAlong(const Position * position, int axis, int derivative)
{
  if (axis >= INPUT_DIMENSION || derivative > ORDER)
  {
    return (Real4)(derivative == 0, 0, 0, 0);
  }
  Real values[MOST_SPLINE_TAPS] = { 0 };
  WeighSplineNodes(ORDER - derivative, position->fraction[axis], values);
  Real4 weights = (Real4)(values[0], values[1], values[2], values[3]);
  UNROLL for (int step = 0; step < derivative; ++step)
  {
    weights = (Real4)(0, weights.xyz) - weights;
  }
  return weights;
}

INLINE AffineMap
MultiplyJacobians(const Transform * transform, global const Real * restrict scales, Real4 one, Real4 other)
{
  const Real4 apart = one - other;
  Real        shared = 0;
  if (fabs(apart.z) < ORDER + 1 && fabs(apart.y) < ORDER + 1 && fabs(apart.x) < ORDER + 1)
  {
    const Position left = PositionAt(one);
    const Position right = PositionAt(other);
    shared = Covers(transform, &left) && Covers(transform, &right);
    UNROLL for (int axis = 0; axis < INPUT_DIMENSION; ++axis)
    {
      const Real4 leftWeights = WeightsAlong(&left, axis, 0);
      const Real4 rightWeights = WeightsAlong(&right, axis, 0);
      Real        sum = 0;
      UNROLL for (int tap = 0; tap <= ORDER; ++tap)
      {
        const int twin = tap + left.whole[axis] - right.whole[axis];
        sum += (uint)twin <= ORDER ? ComponentOf(leftWeights, tap) * ComponentOf(rightWeights, twin) : 0;
      }
      shared *= sum;
    }
  }
  const AffineMap product = { { shared * AxisVector(0), shared * AxisVector(1), shared * AxisVector(2), (Real4)(0) } };
  return product;
}

// On a GPU, each of a point's lanes takes one number of a line of nodes, so that neighbours write side by side.
#if !SHARES_SUMS
#  define LANES 1
#  define FOR_LANE_TAPS(x, lane) for (int x = 0; x <= ORDER; ++x)
#else
#  define LANES 16
#  define FOR_LANE_TAPS(x, lane) for (int x = (lane) / 4; x <= ORDER && (lane) % 4 < INPUT_DIMENSION; x += 4)
#endif
#define FOR_NODE_LINES(y, z) \
  UNROLL for (int z = 0; z <= (INPUT_DIMENSION == 3 ? ORDER : 0); ++z) UNROLL for (int y = 0; y <= ORDER; ++y)

Index
OffsetOfNode(const Transform * transform, const Position * position, int x, int y, int z)
{
  const Index plane = INPUT_DIMENSION == 3 ? position->whole[INPUT_DIMENSION - 1] + z : 0;
  return 4 * ((plane * transform->size[1] + position->whole[1] + y) * transform->size[0] + position->whole[0] + x);
}

void
AddToNode(global long * node, int lane, Real4 amount)
{
#if LANES == 1
  *(global long4 *)node += convert_long4(amount);
#else
  AddToDerivative(node + lane % 4, ComponentOf(amount, lane % 4));
#endif
}

INLINE void
AddPointGradients(const Transform * transform, local const PointGradient * gradients, int count, global long * sums)
{
  FOR_GROUP(task, count * LANES)
  {
    const PointGradient found = gradients[task / LANES];
    const Position      position = PositionAt(found.point);
    if (dot(found.gradient, found.gradient) == 0 || !Covers(transform, &position))
    {
      continue;
    }
    const Real4 alongX = WeightsAlong(&position, 0, 0);
    const Real4 alongY = WeightsAlong(&position, 1, 0);
    const Real4 alongZ = WeightsAlong(&position, 2, 0);
    FOR_LANE_TAPS(x, task % LANES)
    {
      const Real4 gradient = ComponentOf(alongX, x) * found.gradient;
      FOR_NODE_LINES(y, z)
      {
        AddToNode(sums + OffsetOfNode(transform, &position, x, y, z),
                  task % LANES,
                  ComponentOf(alongY, y) * ComponentOf(alongZ, z) * gradient);
      }
    }
  }
}

INLINE void
AddSlopeGradients(const Transform * transform, local const SlopeGradient * gradients, int count, global long * sums)
{
  FOR_GROUP(task, count * LANES)
  {
    const SlopeGradient found = gradients[task / LANES];
    const Position      position = PositionAt(found.point);
    if (!Covers(transform, &position))
    {
      continue;
    }
    const Real4 weights[3] = { WeightsAlong(&position, 0, 0),
                               WeightsAlong(&position, 1, 0),
                               WeightsAlong(&position, 2, 0) };
    const Real4 slopes[3] = { WeightsAlong(&position, 0, 1),
                              WeightsAlong(&position, 1, 1),
                              WeightsAlong(&position, 2, 1) };
    FOR_LANE_TAPS(x, task % LANES)
    {
      const Real  alongX = ComponentOf(weights[0], x);
      const Real4 ofX = alongX * found.gradient + ComponentOf(slopes[0], x) * found.ofSlopes[0];
      FOR_NODE_LINES(y, z)
      {
        const Real  alongY = ComponentOf(weights[1], y);
        const Real4 ofY = alongY * ofX + alongX * ComponentOf(slopes[1], y) * found.ofSlopes[1];
        AddToNode(sums + OffsetOfNode(transform, &position, x, y, z),
                  task % LANES,
                  ComponentOf(weights[2], z) * ofY + alongX * alongY * ComponentOf(slopes[2], z) * found.ofSlopes[2]);
      }
    }
  }
}
