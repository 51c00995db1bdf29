// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// Continuous indices that keep their precision however far from the origin they lie.
//
// An affine map is a sum of one term per output axis. The host tabulates the terms in double, and the kernel adds
// them as doubles or, in float programs, as fixed-point numbers with 32 bits of fraction.

#if REAL_IS_DOUBLE
typedef double Coordinate;
#else
typedef long Coordinate;
#endif

typedef struct
{
  int  whole[INPUT_DIMENSION];
  Real fraction[INPUT_DIMENSION]; // In [0, 1).
} Position;

INLINE void
SetCoordinate(Position * position, int axis, Coordinate coordinate)
{
#if REAL_IS_DOUBLE
  // This sends NaN far outside too.
  coordinate = fmin(fmax(coordinate, -0x1p30), 0x1p30);
  const double whole = floor(coordinate);
  position->whole[axis] = (int)whole;
  position->fraction[axis] = coordinate - whole;
#else
  // Dropping the low bits, unlike rounding them, cannot move a position across a tie.
  position->whole[axis] = (int)(coordinate >> 32);
  position->fraction[axis] = as_float(0x3f800000u | (uint)coordinate >> 9) - 1;
#endif
}

INLINE void
ShiftCoordinate(Position * position, int axis, Real shift)
{
  // This sends NaN far outside too.
  const Real sum = fmin(fmax(position->fraction[axis] + shift, (Real)-0x1p29f), (Real)0x1p29f);
  const Real whole = floor(sum);
  position->whole[axis] += (int)whole;
  position->fraction[axis] = fmin(sum - whole, (Real)0x1.fffffep-1f);
}

// Ties round up, as in ITK.
INLINE int
NearestIndex(const Position * position, int axis)
{
  return position->whole[axis] + (position->fraction[axis] >= 0.5f ? 1 : 0);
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
