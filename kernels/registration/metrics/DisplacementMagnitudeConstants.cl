// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// Read by DisplacementMagnitude.cxx and DisplacementMagnitude.cl.

typedef struct
{
  AffineMap fixedToUnits; // From each image's indices to one space, in which the images are about 1 long.
  AffineMap movingToUnits;
  float     unit; // In physical units.
} MetricConstants;
