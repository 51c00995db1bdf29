// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// Read by TissueVolume.cxx and TissueVolume.cl.

typedef struct
{
  float air;
  float densityScale; // One over the greatest distance of a value from that of air.
  float volumeRatio;  // Of a moving pixel to a fixed one.
  float volumeWeight; // Of the determinant's part of the gradient, beside the image's.
  float valueFactor;
  float gainFactor;
} MetricConstants;
