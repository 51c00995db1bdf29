// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// Read by MutualInformation.cxx and MutualInformation.cl.

// One axis of the joint histogram. A place is a continuous index of a bin.
typedef struct
{
  float leastValue;
  float binsPerUnit;
  float leastPlace;
  float greatestPlace;
  int   bins;
} HistogramAxis;

typedef struct
{
  HistogramAxis fixed;
  HistogramAxis moving;
  float         movingMargin; // In bins.
  float         gainFactor;
} MetricConstants;
