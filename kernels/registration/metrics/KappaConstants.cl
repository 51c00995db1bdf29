// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// Read by Kappa.cxx and Kappa.cl.

typedef struct
{
  float4 edgeGradients; // Along the image's axes, those that become a physical gradient of 1.
  float  above;         // The foreground lies between these two values.
  float  below;
  float  valueAtNoOverlap;
  float  valuePerOverlap;

} MetricConstants;
