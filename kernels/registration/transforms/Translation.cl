// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// A unit for Linear.cl.

#define PARAMETERS INPUT_DIMENSION

typedef struct
{
  Real4 shift;
} Transform;

Transform
LoadTransform(global const Real * restrict parameters, int4 nodeCounts)
{
  const Transform transform = { ReadVector(parameters) };
  return transform;
}

Real4
DisplacementOf(const Transform * transform, Real4 point)
{
  return transform->shift;
}

Real4
JacobianColumn(const Transform * transform, int p, Real4 point)
{
  return AxisVector(p);
}
