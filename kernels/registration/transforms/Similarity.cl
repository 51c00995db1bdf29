// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// A unit for Linear.cl. In 2D: the scale, the angle and the shift. In 3D: a versor, the shift and the scale.

#define PARAMETERS (INPUT_DIMENSION == 2 ? 4 : 7)
#define SCALE_PARAMETER (INPUT_DIMENSION == 2 ? 0 : 6)
#define FIRST_SHIFT INPUT_DIMENSION

typedef struct
{
  Real4 vector; // With `scalar`, a unit quaternion.
  Real  scalar;
  Real  scale;
  Real4 shift;
} Transform;

Transform
LoadTransform(global const Real * restrict parameters, int4 nodeCounts)
{
  Transform transform;
#if INPUT_DIMENSION == 2
  transform.vector = (Real4)(0, 0, sin(parameters[1] / 2), 0);
  transform.scalar = cos(parameters[1] / 2);
#else
  transform.vector = ReadVector(parameters);
  transform.scalar = sqrt(1 - dot(transform.vector, transform.vector));
#endif
  transform.scale = 1 + parameters[SCALE_PARAMETER];
  transform.shift = ReadVector(parameters + FIRST_SHIFT);
  return transform;
}

Real4
Rotate(const Transform * transform, Real4 point)
{
  const Real4 across = cross(transform->vector, point);
  return point + 2 * (transform->scalar * across + cross(transform->vector, across));
}

Real4
DisplacementOf(const Transform * transform, Real4 point)
{
  return transform->scale * Rotate(transform, point) - point + transform->shift;
}

Real4
JacobianColumn(const Transform * transform, int p, Real4 point)
{
  if (p == SCALE_PARAMETER)
  {
    return Rotate(transform, point);
  }
  if (p >= FIRST_SHIFT)
  {
    return AxisVector(p - FIRST_SHIFT);
  }
#if INPUT_DIMENSION == 2
  return transform->scale * cross((Real4)(0, 0, 1, 0), Rotate(transform, point));
#else
  const Real4 pole = AxisVector(p);
  const Real4 across = cross(transform->vector, point);
  const Real4 acrossPole = cross(pole, point);
  const Real  scalarSlope = -dot(pole, transform->vector) / transform->scalar;
  return 2 * transform->scale *
         (scalarSlope * across + transform->scalar * acrossPole + cross(pole, across) +
          cross(transform->vector, acrossPole));
#endif
}
