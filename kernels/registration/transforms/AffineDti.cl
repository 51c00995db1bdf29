// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// A unit for Linear.cl: the angles, the shears, the scales and the shift. A point is scaled, sheared along z, y and x,
// and then rotated backwards about z, y and x.

#define ANGLES (INPUT_DIMENSION == 2 ? 1 : 3)
#define FIRST_SCALE (ANGLES + INPUT_DIMENSION)
#define FIRST_SHIFT (FIRST_SCALE + INPUT_DIMENSION)
#define PARAMETERS (FIRST_SHIFT + INPUT_DIMENSION)

typedef struct
{
  Real4 cosines;
  Real4 sines;
  Real4 shears;
  Real4 scales;
  Real4 shift;
} Transform;

Transform
LoadTransform(global const Real * restrict parameters, int4 nodeCounts)
{
  const Real4     angles = ANGLES == 1 ? (Real4)(0, 0, parameters[0], 0) : ReadVector(parameters);
  const Transform transform = { cos(angles),
                                -sin(angles),
                                ReadVector(parameters + ANGLES),
                                1 + ReadVector(parameters + FIRST_SCALE),
                                ReadVector(parameters + FIRST_SHIFT) };
  return transform;
}

// With a parameter, the derivative with respect to it.
Real4
MultiplyByMatrix(const Transform * transform, Real4 point, int p)
{
  point *= p >= FIRST_SCALE ? AxisVector(p - FIRST_SCALE) : transform->scales;
  UNROLL for (int axis = INPUT_DIMENSION - 1; axis >= 0; --axis)
  {
    const Real4 slope = AxisVector(axis) * ComponentOf(point, (axis + INPUT_DIMENSION - 1) % INPUT_DIMENSION);
    point = p == ANGLES + axis ? slope : point + ComponentOf(transform->shears, axis) * slope;
  }
  UNROLL for (int axis = 2; axis >= 3 - ANGLES; --axis)
  {
    point = RotateAbout(axis, transform->cosines, transform->sines, point);
    point = p == axis - (3 - ANGLES) ? cross(point, PoleOf(axis)) : point;
  }
  return point;
}

Real4
DisplacementOf(const Transform * transform, Real4 point)
{
  return MultiplyByMatrix(transform, point, -1) - point + transform->shift;
}

Real4
JacobianColumn(const Transform * transform, int p, Real4 point)
{
  return p < FIRST_SHIFT ? MultiplyByMatrix(transform, point, p) : AxisVector(p - FIRST_SHIFT);
}
