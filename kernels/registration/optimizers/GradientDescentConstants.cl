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
  int   firstAveraged; // The iteration from which on the parameters are averaged.
} OptimizerConstants;

// The iterations of one launch of FusedDescent.cl.
typedef struct
{
  LoggedIteration first;
  int             count;
  int             batchCount;
  int             usesNewSamples;
} FusedRun;

// The two counts lie in different lines of the cache, because waiting groups read the second all the time.
typedef struct
{
  int taken;
  int padding[62];
  int done;
} TaskCounts;
