// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// Read by RegularStep.cxx and RegularStep.cl.
typedef struct
{
  float firstStep;
  float leastStep;
  float relaxation;
  float leastGradient;
} OptimizerConstants;

// The stop codes.
enum
{
  GradientIsSmall = 1,
  StepIsSmall = 2
};
