// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// What the transforms' units start with. A unit gives what Linear.cl and BSpline.cl both do.
//
// Points are in the transform's space: relative to a linear transform's centre, or in a B-spline's node indices.

// The cost's gradient with respect to where the transform takes a point.
typedef struct
{
  Real4 point;
  Real4 gradient;
} PointGradient;

// The same, and that with respect to the displacement's derivative along each axis of the transform's space.
typedef struct
{
  Real4 point;
  Real4 gradient;
  Real4 ofSlopes[3];
} SlopeGradient;

Real4
ReadVector(global const Real * restrict values)
{
  return (Real4)(values[0], values[1], INPUT_DIMENSION == 3 ? values[2] : 0, 0);
}

// Unlike AxisVector(), it has the z axis in 2D too.
Real4
PoleOf(int axis)
{
  return (Real4)(axis == 0, axis == 1, axis == 2, 0);
}

// By that axis's angle among three.
Real4
RotateAbout(int axis, Real4 cosines, Real4 sines, Real4 point)
{
  const Real4 pole = PoleOf(axis);
  return pole * point + (1 - pole) * point * ComponentOf(cosines, axis) + cross(pole, point) * ComponentOf(sines, axis);
}
