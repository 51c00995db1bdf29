// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// What the linear transforms share. A transform's unit comes first, and defines:
//
//   PARAMETERS                           their number
//   Transform, LoadTransform()           from the parameters, which are 0 at the identity. It has a `shift`
//   DisplacementOf(transform, point)     of a point that is given relative to the centre
//   JacobianColumn(transform, p, point)  the displacement's derivative with respect to parameter p

#define IS_SPLINE 0

// The Jacobian times a vector of parameters.
Real4
MultiplyByJacobian(const Transform * transform, global const Real * restrict vector, Real4 point)
{
  Real4 sum = 0;
  UNROLL for (int p = 0; p < PARAMETERS; ++p)
  {
    sum += vector[p] * JacobianColumn(transform, p, point);
  }
  return sum;
}

// The scaled Jacobian at one point, times the transpose of that at another.
INLINE AffineMap
MultiplyJacobians(const Transform * transform, global const Real * restrict scales, Real4 one, Real4 other)
{
  AffineMap product = { { (Real4)(0), (Real4)(0), (Real4)(0), (Real4)(0) } };
  UNROLL for (int p = 0; p < PARAMETERS; ++p)
  {
    const Real4 left = scales[p] * JacobianColumn(transform, p, one);
    const Real4 right = scales[p] * JacobianColumn(transform, p, other);
    product.columns[0] += left * right.x;
    product.columns[1] += left * right.y;
    product.columns[2] += left * right.z;
  }
  return product;
}

// Adds the Jacobian's transpose times each gradient. The whole group calls it.
INLINE void
AddPointGradients(const Transform * transform, local const PointGradient * gradients, int count, global long * sums)
{
  FOR_GROUP(p, PARAMETERS)
  {
    Real sum = 0;
#pragma unroll 4
    for (int slot = 0; slot < count; ++slot)
    {
      sum += dot(JacobianColumn(transform, p, gradients[slot].point), gradients[slot].gradient);
    }
    AddToDerivative(sums + p, sum);
  }
}

// The displacement's derivative along an axis.
Real4
SlopeOf(const Transform * transform, Real4 point, int axis)
{
  Transform unshifted = *transform;
  unshifted.shift = 0;
  return DisplacementOf(&unshifted, AxisVector(axis));
}

// AddPointGradients(), with those of the slopes.
INLINE void
AddSlopeGradients(const Transform * transform, local const SlopeGradient * gradients, int count, global long * sums)
{
  FOR_GROUP(p, PARAMETERS)
  {
    Real4 ofSlopes[3];
    UNROLL for (int axis = 0; axis < INPUT_DIMENSION; ++axis)
    {
      ofSlopes[axis] = JacobianColumn(transform, p, AxisVector(axis)) - JacobianColumn(transform, p, (Real4)(0));
    }
    Real sum = 0;
    for (int slot = 0; slot < count; ++slot)
    {
      sum += dot(JacobianColumn(transform, p, gradients[slot].point), gradients[slot].gradient);
      UNROLL for (int axis = 0; axis < INPUT_DIMENSION; ++axis)
      {
        sum += dot(ofSlopes[axis], gradients[slot].ofSlopes[axis]);
      }
    }
    AddToDerivative(sums + p, sum);
  }
}

// The fused program, which keeps its samples, need not compile this again.
#if !KEEPS_SAMPLES
// The sum over the points of the squared length of each of the Jacobian's columns.
GROUP_KERNEL void
SumSquaredColumns(global const Real4 * restrict points, int count, global const Real * parameters, global Real * sums)
{
  local Real4     scratch[GROUP];
  const Transform transform = LoadTransform(parameters, (int4)(0));
  Real4           sum = 0;
  FOR_GROUP(index, count)
  {
    const Real4 slope = JacobianColumn(&transform, get_group_id(0), (Real4)(points[index].xyz, 0));
    sum += slope * slope;
  }
  sum = SumOverGroup(sum, scratch);
  if (get_local_id(0) == 0)
  {
    sums[get_group_id(0)] = sum.x + sum.y + sum.z;
  }
}
#endif
