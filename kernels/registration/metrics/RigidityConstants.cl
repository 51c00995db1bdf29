// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// Read by Rigidity.cxx and Rigidity.cl. Displacements count in the finest spacing of the control points.

typedef struct
{
  AffineMap nodeToFixed; // From a control point's index to those of the two images of rigidity.
  AffineMap nodeToMoving;
  float4    axes[3]; // The directions of the control points' grid.
  float4    inverseSpacings;
  float     displacementScale;
  float     rigidityScale;

  // The factors of the second derivatives' squares, xx, yx, yy, zx, zy and zz, and then those of orthonormality and
  // properness. The greatest of each list is 1.
  float valueWeights[8];
  float gradientWeights[8];
  float valueFactor;
  float gainFactor;
} MetricConstants;
