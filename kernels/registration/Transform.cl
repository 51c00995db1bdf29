// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// What the transforms' units start with. A unit gives what Linear.cl and BSpline.cl both do.
//
// A frame is a point in the transform's own coordinates.

// How the cost changes as the image of a point moves.
typedef struct
{
  Real4 frame;
  Real4 force;
} Pull;

Real4
ReadVector(global const Real * restrict values)
{
  return (Real4)(values[0], values[1], INPUT_DIMENSION == 3 ? values[2] : 0, 0);
}

Position
PositionAt(Real4 coordinates)
{
  Position position;
  UNROLL for (int axis = 0; axis < INPUT_DIMENSION; ++axis)
  {
    position.whole[axis] = 0;
    position.fraction[axis] = 0;
    ShiftCoordinate(&position, axis, ComponentOf(coordinates, axis));
  }
  return position;
}
