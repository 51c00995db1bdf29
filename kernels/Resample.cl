// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// Resamples one block of the output: maps each pixel to a position in the input, and calls INTERPOLATE there.
//
// Each item makes RUN pixels along RUN_AXIS, which share most of their table look-ups. A table row holds the terms
// of one input axis: those of x, then y, z and t.

kernel void
Resample(global const Input * restrict input,
         int4  inputSize,
         long4 inputStride,
         global Output * restrict output,
         long  outputFirst,
         long4 outputStride,
         int4  blockSize,
         global const Coordinate * restrict tables,
         global const Output * restrict defaultPixel)
{
  const int4 alongRun = (int4)(RUN_AXIS == 0, RUN_AXIS == 1, RUN_AXIS == 2, 0);
  const int4 first =
    PixelOfItem(RUN_AXIS == 2 ? (blockSize.z + RUN - 1) / RUN : blockSize.z) * (1 + alongRun * (RUN - 1));
  if (first.x >= blockSize.x || first.y >= blockSize.y)
  {
    return;
  }
  const int rowLength = blockSize.x + blockSize.y + blockSize.z + blockSize.w;
  const int terms[4] = {
    first.x, blockSize.x + first.y, blockSize.x + blockSize.y + first.z, rowLength - blockSize.w + first.w
  };
  const int4 left = (blockSize - first) * alongRun;
  const int  runLength = min(RUN, left.x + left.y + left.z);

  Coordinate shared[INPUT_DIMENSION];
  UNROLL for (int axis = 0; axis < INPUT_DIMENSION; ++axis)
  {
    shared[axis] = 0;
    UNROLL for (int outputAxis = 0; outputAxis < DIMENSION; ++outputAxis)
    {
      shared[axis] += outputAxis == RUN_AXIS ? 0 : tables[axis * rowLength + terms[outputAxis]];
    }
  }

  output += outputFirst + OffsetOf(first, outputStride);
  for (int step = 0; step < runLength; ++step, output += OffsetOf(alongRun, outputStride))
  {
    Position position;
    UNROLL for (int axis = 0; axis < INPUT_DIMENSION; ++axis)
    {
      SetCoordinate(&position, axis, shared[axis] + tables[axis * rowLength + terms[RUN_AXIS] + step]);
    }
    for (int component = 0; component < COMPONENTS; ++component)
    {
      const Image image = MakeImage(input + component, inputSize, inputStride);
      if (IsInside(&image, &position))
      {
        output[component] = INTERPOLATE(&image, &position);
      }
      else
      {
        output[component] = EXTRAPOLATES ? InterpolateNearest(&image, &position) : defaultPixel[component];
      }
    }
  }
}
