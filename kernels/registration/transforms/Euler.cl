// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// A unit for Linear.cl: the angles, and then the shift. A point is rotated about y, x and z or, with
// ROTATES_ABOUT_X_FIRST, about x, y and z.

#define ANGLES (INPUT_DIMENSION == 2 ? 1 : 3)
#define PARAMETERS (ANGLES + INPUT_DIMENSION)

typedef struct
{
  Real4 cosines;
  Real4 sines;
  Real4 shift;
} Transform;

Transform
LoadTransform(global const Real * restrict parameters, int4 nodeCounts)
{
  const Real4     angles = ANGLES == 1 ? (Real4)(0, 0, parameters[0], 0) : ReadVector(parameters);
  const Transform transform = { cos(angles), sin(angles), ReadVector(parameters + ANGLES) };
  return transform;
}

// With an axis, the derivative with respect to the angle about it.
Real4
Rotate(const Transform * transform, Real4 point, int slopeAxis)
{
  UNROLL for (int step = 3 - ANGLES; step < 3; ++step)
  {
    const int axis = step == 2 || ROTATES_ABOUT_X_FIRST ? step : 1 - step;
    point = RotateAbout(axis, transform->cosines, transform->sines, point);
    point = axis == slopeAxis ? cross(PoleOf(axis), point) : point;
  }
  return point;
}

Real4
DisplacementOf(const Transform * transform, Real4 point)
{
  return Rotate(transform, point, NO_AXIS) - point + transform->shift;
}

Real4
JacobianColumn(const Transform * transform, int p, Real4 point)
{
  return p < ANGLES ? Rotate(transform, point, p + 3 - ANGLES) : AxisVector(p - ANGLES);
}
