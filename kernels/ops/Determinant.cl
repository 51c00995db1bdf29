// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// Of a matrix with these four columns, by the 2x2 minors of the first two and of the last two.
Real
Determinant(const Real4 * c)
{
#define MINOR(i, a, b) (c[i].a * c[i + 1].b - c[i].b * c[i + 1].a)
  return MINOR(0, x, y) * MINOR(2, z, w) - MINOR(0, x, z) * MINOR(2, y, w) + MINOR(0, x, w) * MINOR(2, y, z) +
         MINOR(0, y, z) * MINOR(2, x, w) - MINOR(0, y, w) * MINOR(2, x, z) + MINOR(0, z, w) * MINOR(2, x, y);
}
