// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// Read by MeanSquares.cxx and MeanSquares.cl.
typedef struct
{
  float differenceScale; // One over the greatest difference.
  float valueFactor;
  float gainFactor;
} MetricConstants;
