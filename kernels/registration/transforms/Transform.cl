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

Real4
ReadVector(global const Real * restrict values)
{
  return (Real4)(values[0], values[1], INPUT_DIMENSION == 3 ? values[2] : 0, 0);
}
