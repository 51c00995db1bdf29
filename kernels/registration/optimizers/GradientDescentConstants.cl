// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// Read by GradientDescent.cxx and GradientDescent.cl.
typedef struct
{
  float a;
  float offset; // A.
  float alpha;
  float initialTime;
  float sigmoidMin;
  float sigmoidMax;
  float sigmoidScale; // If it is 0, the time grows by timeStep.
  float timeStep;
} OptimizerConstants;
