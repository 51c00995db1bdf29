// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// A unit for Linear.cl: the matrix row by row, and then the shift.

#define MATRIX_ENTRIES (INPUT_DIMENSION * INPUT_DIMENSION)
#define PARAMETERS (MATRIX_ENTRIES + INPUT_DIMENSION)

typedef struct
{
  Real4 rows[3];
  Real4 shift;
} Transform;

Transform
LoadTransform(global const Real * restrict parameters, int4 nodeCounts)
{
  Transform transform;
  UNROLL for (int row = 0; row < 3; ++row)
  {
    transform.rows[row] = row < INPUT_DIMENSION ? ReadVector(parameters + row * INPUT_DIMENSION) : (Real4)(0);
  }
  transform.shift = ReadVector(parameters + MATRIX_ENTRIES);
  return transform;
}

Real4
DisplacementOf(const Transform * transform, Real4 point)
{
  const Real4 * const rows = transform->rows;
  return (Real4)(dot(rows[0], point), dot(rows[1], point), dot(rows[2], point), 0) + transform->shift;
}

Real4
JacobianColumn(const Transform * transform, int p, Real4 point)
{
  return p < MATRIX_ENTRIES ? AxisVector(p / INPUT_DIMENSION) * ComponentOf(point, p % INPUT_DIMENSION)
                            : AxisVector(p - MATRIX_ENTRIES);
}
