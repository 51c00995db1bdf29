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

INLINE Output
ValueAt(const Image * image, const Position * position, global const Output * restrict defaultValue)
{
  Real linear;
  if (IS_LINEAR && TryLinearInInterior(image, position, &linear))
  {
    return SATURATE(linear);
  }
  if (IsInside(image, position))
  {
    return INTERPOLATE(image, position);
  }
#if OUTSIDE >= NEAREST_KNOT
  const Position knot = NearestKnot(image, position);
  const Real     value = SumSeparable(image, &knot);
  return SATURATE((OUTSIDE == NEAREST_KNOT ? value : rint(value)));
#else
  return OUTSIDE == NEAREST_PIXEL ? InterpolateNearest(image, position) : *defaultValue;
#endif
}

#if TRANSPOSED_ITEMS
// The runs lie along x, and neighbouring items in different lines. They write together, so that a GPU stores whole
// runs.
typedef struct
{
  Output values[TRANSPOSED_ITEMS][RUN + (sizeof(Output) < 4 ? 4 : 1)];
  Index  firsts[TRANSPOSED_ITEMS];
  int    lengths[TRANSPOSED_ITEMS];
} GroupRuns;

// A group extends along only one axis.
#  define ITEM_IN_GROUP (int)(get_local_id(0) + get_local_id(1) + get_local_id(2))

INLINE void
WriteGroupRuns(local GroupRuns * runs, const Run * own, global Output * restrict output)
{
  runs->firsts[ITEM_IN_GROUP] = own->outputFirst;
  runs->lengths[ITEM_IN_GROUP] = own->length;
  barrier(CLK_LOCAL_MEM_FENCE);
  const uint items = (uint)(get_local_size(0) * get_local_size(1) * get_local_size(2));
  UNROLL for (uint turn = 0; turn < RUN; ++turn)
  {
    const uint owner = (turn * items + ITEM_IN_GROUP) / RUN;
    const int  step = (turn * items + ITEM_IN_GROUP) % RUN;
    if (step < runs->lengths[owner])
    {
      output[runs->firsts[owner] + step] = runs->values[owner][step];
    }
  }
}
#endif

kernel void
Resample(MAPPING_PARAMETERS,
         global const Input * restrict input,
         int4  inputSize,
         long4 inputStride,
         global const Output * restrict defaultPixel,
         Real4 sigmas,
         Real4 cutOffs)
{
#if TRANSPOSED_ITEMS
  local GroupRuns runs;
#  define RESULT runs.values[ITEM_IN_GROUP][step]
#else
#  define RESULT pixel[component]
#endif
  Run             run = START_RUN();
  global Output * pixel = output + run.outputFirst;
  for (int step = 0; step < run.length; ++step, pixel += run.outputStep)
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
      RESULT = ValueAt(&image, &position, defaultPixel + component);
    }
  }
#if TRANSPOSED_ITEMS
  WriteGroupRuns(&runs, &run, output);
#endif
}
