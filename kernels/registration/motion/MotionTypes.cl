// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// What Motion.cl and the host exchange. It is both C++ and OpenCL C.

// A point of the reference.
typedef struct
{
  float4 index;    // Its w is the value, less the samples' mean and over their deviation.
  float4 gradient; // Of that value, along the physical axes.
  float4 position; // From the centre, in radii of the frame. Its w is 1.
} MotionSample;

typedef struct
{
  AffineMap toFrame; // From the reference's indices.
  float     offset;  // These two turn the frame's values into the samples'.
  float     inverseGain;
  float     mostResidual; // A greater one counts as this, so that a local change of brightness moves nothing.
  int       isActive;
} FrameState;
