// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// The determinant of a displacement field's Jacobian, for one block of the output. The block starts at the field's
// pixel `first`. The weights of an axis of the grid turn a difference along it into derivatives by each coordinate.

Real4
ReadDisplacement(global const Input * pixel)
{
  return (Real4)((Real)pixel[0],
                 DIMENSION > 1 ? (Real)pixel[1] : 0,
                 DIMENSION > 2 ? (Real)pixel[2] : 0,
                 DIMENSION > 3 ? (Real)pixel[3] : 0);
}

kernel void
JacobianDeterminant(global const Input * restrict field,
                    int4  fieldSize,
                    long4 fieldStride,
                    int4  first,
                    global Output * restrict output,
                    long  outputFirst,
                    long4 outputStride,
                    int4  blockSize,
                    Real4 weightsOfX,
                    Real4 weightsOfY,
                    Real4 weightsOfZ,
                    Real4 weightsOfW)
{
  const int4 item = PixelOfItem(blockSize.z);
  if (item.x >= blockSize.x || item.y >= blockSize.y)
  {
    return;
  }
  const int4 pixel = first + item;

  const Real4 weights[4] = { weightsOfX, weightsOfY, weightsOfZ, weightsOfW };
  Real4       columns[4] = { (Real4)(1, 0, 0, 0), (Real4)(0, 1, 0, 0), (Real4)(0, 0, 1, 0), (Real4)(0, 0, 0, 1) };
  UNROLL for (int axis = 0; axis < DIMENSION; ++axis)
  {
    const int4  step = (int4)(axis == 0, axis == 1, axis == 2, axis == 3);
    const Real4 after = ReadDisplacement(field + OffsetOf(min(pixel + step, fieldSize - 1), fieldStride));
    const Real4 before = ReadDisplacement(field + OffsetOf(max(pixel - step, (int4)(0)), fieldStride));
    UNROLL for (int column = 0; column < DIMENSION; ++column)
    {
      columns[column] += ComponentOf(weights[axis], column) * (after - before);
    }
  }
  const Real determinant = Determinant(columns);
  output[(Index)outputFirst + OffsetOf(item, outputStride)] = CAST_FLOATING(determinant);
}
