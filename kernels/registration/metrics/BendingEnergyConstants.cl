// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// Read by BendingEnergy.cxx and BendingEnergy.cl.
typedef struct
{
  float4 metricTensor[3]; // The rows of G, scaled to about 1.
  float  displacementScale;
  float  valueFactor;
  float  gainFactor;
} MetricConstants;
