// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// Resamples one block of the output: maps each pixel to a position in the input, and calls INTERPOLATE there.

// What OUTSIDE may be. At a knot, a B-spline's coefficients give back the pixel, which may be known to be an integer.
#define DEFAULT_PIXEL 0
#define NEAREST_PIXEL 1
#define NEAREST_KNOT 2
#define NEAREST_KNOT_ROUNDED 3

Position
NearestKnot(const Image * image, const Position * position)
{
  Position knot;
  UNROLL for (int axis = 0; axis < INPUT_DIMENSION; ++axis)
  {
    knot.whole[axis] = clamp(NearestIndex(position, axis), 0, image->size[axis] - 1);
    knot.fraction[axis] = 0;
  }
  return knot;
}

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
    const Position position = PositionIn(&run, DEFORMATIONS, step);
    for (int component = 0; component < COMPONENTS; ++component)
    {
      const Image image = { input + component,
                            { inputSize.x, inputSize.y, inputSize.z, inputSize.w },
                            { COMPONENTS, (Index)inputStride.y, (Index)inputStride.z, (Index)inputStride.w },
                            sigmas,
                            cutOffs };
      Real        linear;
      if (IS_LINEAR && TryLinearInInterior(&image, &position, &linear))
      {
        output[component] = SATURATE(linear);
      }
      else if (IsInside(&image, &position))
      {
        output[component] = INTERPOLATE(&image, &position);
      }
      else
      {
#if OUTSIDE >= NEAREST_KNOT
        const Position knot = NearestKnot(&image, &position);
        const Real     value = SumSeparable(&image, &knot);
        output[component] = SATURATE((OUTSIDE == NEAREST_KNOT ? value : rint(value)));
#else
        output[component] = OUTSIDE == NEAREST_PIXEL ? InterpolateNearest(&image, &position) : defaultPixel[component];
#endif
      }
    }
  }
}
