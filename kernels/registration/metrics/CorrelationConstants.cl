// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// Read by Correlation.cxx and Correlation.cl.
typedef struct
{
  float fixedMiddle; // Of the range of values.
  float movingMiddle;
  float fixedScale; // One over the range's width.
  float movingScale;
  float gainFactor;
  int   subtractsMeans;
} MetricConstants;
