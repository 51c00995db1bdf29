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
DisplacementOf(const Transform * transform, Real4 frame)
{
  return transform->shift;
}

Real4
SlopeOf(const Transform * transform, int p, Real4 frame)
{
  return AxisVector(p);
}
