// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// A spline through LANDMARKS points as the transform. The parameters are their displacements, point by point.
//
// A column of the Jacobian is the spline that moves one landmark by 1. Its TERMS coefficients are the landmarks'
// weights and then the affine part's. Unless the kernel IS_ELASTIC, one such spline serves all axes of a landmark.
// VALUE_COUNT numbers after the parameters come the constants that KernelSpline.cxx lists.

#define IS_SPLINE 0
#define PARAMETERS (LANDMARKS * INPUT_DIMENSION)
#define TERMS (LANDMARKS + INPUT_DIMENSION + 1)
#define COUPLED_AXES (IS_ELASTIC ? INPUT_DIMENSION : 1)

// Splines are evaluated 16 at a time, which share the kernel's values.
#define PARAMETERS_PER_SPLINE (INPUT_DIMENSION / COUPLED_AXES)
#define BUNDLES ((LANDMARKS * COUPLED_AXES + 15) / 16)
#define FOR_BUNDLE(p, bundle)                                            \
  for (int p = 16 * PARAMETERS_PER_SPLINE * (bundle);                    \
       p < min(16 * PARAMETERS_PER_SPLINE * ((bundle) + 1), PARAMETERS); \
       ++p)

typedef struct
{
  global const Real *  changes;
  global const Real *  starts;
  Real4                kernelShape;
  global const Real4 * landmarks;
  global const Real *  coefficients;
} Transform;

typedef struct
{
  Real byAxis[COUPLED_AXES][16];
} Bundle;

Transform
LoadTransform(global const Real * restrict parameters, int4 nodeCounts)
{
  global const Real4 * const vectors = (global const Real4 *)(parameters + 2 * VALUE_COUNT);
  const Transform            transform = {
               parameters, parameters + VALUE_COUNT, vectors[0], vectors + 1, (global const Real *)(vectors + 1 + LANDMARKS)
  };
  return transform;
}

Bundle
EvaluateBundle(const Transform * transform, int number, Real4 point)
{
  float16 sums[COUPLED_AXES] = { (float16)(0) };
  for (int term = 0; term < TERMS; ++term)
  {
    UNROLL for (int from = 0; from < COUPLED_AXES; ++from)
    {
      const Real4 response =
        term < LANDMARKS ? DisplacementByLandmark(
                             transform->kernelShape, point - transform->landmarks[term], AxisVector(from), NO_AXIS)
                         : AxisVector(from) * (term + 1 < TERMS ? ComponentOf(point, term - LANDMARKS) : 1);
      const float16 coefficients = vload16((term * COUPLED_AXES + from) * BUNDLES + number, transform->coefficients);
      UNROLL for (int to = 0; to < COUPLED_AXES; ++to)
      {
        sums[to] += ComponentOf(response, to) * coefficients;
      }
    }
  }
  Bundle bundle;
  UNROLL for (int axis = 0; axis < COUPLED_AXES; ++axis)
  {
    vstore16(sums[axis], 0, bundle.byAxis[axis]);
  }
  return bundle;
}

Real4
ColumnOf(const Bundle * bundle, int p)
{
  const int spline = p / PARAMETERS_PER_SPLINE % 16;
#if IS_ELASTIC
  return (Real4)(bundle->byAxis[0][spline], bundle->byAxis[1][spline], bundle->byAxis[2][spline], 0);
#else
  return bundle->byAxis[0][spline] * AxisVector(p % INPUT_DIMENSION);
#endif
}

// With a share of 1, the starts are added to the vector.
Real4
CombineColumns(const Transform * transform, global const Real * vector, Real shareOfStarts, Real4 point)
{
  Real4 sum = 0;
  for (int number = 0; number < BUNDLES; ++number)
  {
    const Bundle bundle = EvaluateBundle(transform, number, point);
    FOR_BUNDLE(p, number)
    {
      sum += (vector[p] + shareOfStarts * transform->starts[p]) * ColumnOf(&bundle, p);
    }
  }
  return sum;
}

Real4
DisplacementOf(const Transform * transform, Real4 point)
{
  return CombineColumns(transform, transform->changes, 1, point);
}

Real4
MultiplyByJacobian(const Transform * transform, global const Real * restrict vector, Real4 point)
{
  return CombineColumns(transform, vector, 0, point);
}

// All scales are 1.
INLINE AffineMap
MultiplyJacobians(const Transform * transform, global const Real * restrict scales, Real4 one, Real4 other)
{
  AffineMap product = { { (Real4)(0), (Real4)(0), (Real4)(0), (Real4)(0) } };
  for (int number = 0; number < BUNDLES; ++number)
  {
    const Bundle left = EvaluateBundle(transform, number, one);
    const Bundle right = EvaluateBundle(transform, number, other);
    FOR_BUNDLE(p, number)
    {
      UNROLL for (int axis = 0; axis < INPUT_DIMENSION; ++axis)
      {
        product.columns[axis] += ColumnOf(&left, p) * ComponentOf(ColumnOf(&right, p), axis);
      }
    }
  }
  return product;
}

INLINE void
AddPointGradients(const Transform * transform, local const PointGradient * gradients, int count, global long * sums)
{
  FOR_GROUP(task, count * BUNDLES)
  {
    const PointGradient found = gradients[task / BUNDLES];
    const Bundle        bundle = EvaluateBundle(transform, task % BUNDLES, found.point);
    FOR_BUNDLE(p, task % BUNDLES)
    {
      AddToDerivative(sums + p, dot(ColumnOf(&bundle, p), found.gradient));
    }
  }
}
