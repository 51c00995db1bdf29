// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// Read by PointDistance.cxx and PointDistance.cl.
typedef struct
{
  AffineMap indexToUnits; // From the moving image's indices to a length of about 1 at most.
  float     unit;         // In physical units.
} MetricConstants;
