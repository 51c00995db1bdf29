// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// A unit for Linear.cl: the matrix's logarithm row by row, and then the shift.

#define MATRIX_ENTRIES (INPUT_DIMENSION * INPUT_DIMENSION)
#define PARAMETERS (MATRIX_ENTRIES + INPUT_DIMENSION)

// Of the exponential's series. They reach float's precision up to a norm of 4, which is more than half a turn.
#define TERMS 22

typedef struct
{
  AffineMap logarithm;
  AffineMap displacement;
  Real4     shift;
} Transform;

Transform
LoadTransform(global const Real * restrict parameters, int4 nodeCounts)
{
  Transform transform = { { { (Real4)(0) } } };
  UNROLL for (int entry = 0; entry < MATRIX_ENTRIES; ++entry)
  {
    transform.logarithm.columns[entry % INPUT_DIMENSION] += parameters[entry] * AxisVector(entry / INPUT_DIMENSION);
  }
  UNROLL for (int axis = 0; axis < INPUT_DIMENSION; ++axis)
  {
    for (int power = TERMS; power > 0; --power)
    {
      transform.displacement.columns[axis] =
        MapVector(transform.logarithm, AxisVector(axis) + transform.displacement.columns[axis]) / power;
    }
  }
  transform.shift = ReadVector(parameters + MATRIX_ENTRIES);
  return transform;
}

Real4
DisplacementOf(const Transform * transform, Real4 point)
{
  return MapVector(transform->displacement, point) + transform->shift;
}

Real4
JacobianColumn(const Transform * transform, int p, Real4 point)
{
  if (p >= MATRIX_ENTRIES)
  {
    return AxisVector(p - MATRIX_ENTRIES);
  }
  // Horner's scheme, and its derivative.
  Real4 sum = point;
  Real4 slope = 0;
  for (int power = TERMS; power > 0; --power)
  {
    const Real4 direct = AxisVector(p / INPUT_DIMENSION) * ComponentOf(sum, p % INPUT_DIMENSION);
    slope = (MapVector(transform->logarithm, slope) + direct) / power;
    sum = point + MapVector(transform->logarithm, sum) / power;
  }
  return slope;
}
