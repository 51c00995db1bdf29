// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// Resamples one block of the output: maps each pixel to a position in the input, and calls INTERPOLATE there.

// What OUTSIDE may be.
#define DEFAULT_PIXEL 0
#define NEAREST_PIXEL 1
#define UNTOUCHED 2

kernel void
Resample(MAPPING_PARAMETERS,
         global const Input * restrict input,
         int4  inputSize,
         long4 inputStride,
         global const Output * restrict defaultPixel,
         Real4 sigmas,
         Real4 cutOffs)
{
  Run run = START_RUN();
  output += run.outputFirst;
  for (int step = 0; step < run.length; ++step, output += run.outputStep)
  {
    FindDisplacements(&run, step);
    const Position position = PositionIn(&run, STAGES, step);
    for (int component = 0; component < COMPONENTS; ++component)
    {
      const Image image = { input + component,
                            { inputSize.x, inputSize.y, inputSize.z, inputSize.w },
                            { COMPONENTS, (Index)inputStride.y, (Index)inputStride.z, (Index)inputStride.w },
                            sigmas,
                            cutOffs };
      if (IsInside(&image, &position))
      {
        output[component] = INTERPOLATE(&image, &position);
      }
      else if (OUTSIDE != UNTOUCHED)
      {
        output[component] = OUTSIDE == NEAREST_PIXEL ? InterpolateNearest(&image, &position) : defaultPixel[component];
      }
    }
  }
}
