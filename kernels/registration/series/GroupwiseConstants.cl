// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// Read by Groupwise.cxx and Groupwise.cl.
typedef struct
{
  float middle; // These two take the moving image's range to about -0.5 to 0.5.
  float scale;
  float gainFactor;
} MetricConstants;
