// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// Lists the pixels that N4 includes, in the image's order. Each item takes RUN pixels in a row.
//
// MASK: the type of the mask. The mask and the confidence may be null.

#define SELECTION_PARAMETERS                                                                                  \
  int pixelCount, global const MASK *restrict mask, global const MASK *restrict maskValue, int valueIncludes, \
    global const float *restrict confidence

#define IS_INCLUDED(pixel) \
  ((!mask || (mask[pixel] == *maskValue) == (valueIncludes != 0)) && (!confidence || confidence[pixel] > 0))

kernel void
CountIncluded(long firstItem, SELECTION_PARAMETERS, global int * restrict counts)
{
  const int item = (int)firstItem + (int)get_global_id(0);
  if (item * RUN < pixelCount)
  {
    int count = 0;
    for (int pixel = item * RUN; pixel < min((item + 1) * RUN, pixelCount); ++pixel)
    {
      count += IS_INCLUDED(pixel) ? 1 : 0;
    }
    counts[item] = count;
  }
}

// `starts` says how many pixels the items before each one list.
kernel void
ListIncluded(long firstItem,
             SELECTION_PARAMETERS,
             global const int * restrict starts,
             global const Input * restrict image,
             global int * restrict offsets,
             global float * restrict logarithms,
             global float * restrict weights)
{
  const int item = (int)firstItem + (int)get_global_id(0);
  if (item * RUN >= pixelCount)
  {
    return;
  }
  int entry = starts[item];
  for (int pixel = item * RUN; pixel < min((item + 1) * RUN, pixelCount); ++pixel)
  {
    if (IS_INCLUDED(pixel))
    {
      const float value = (float)image[pixel];
      offsets[entry] = pixel;
      // ITK uses a value that has no logarithm as it is.
      logarithms[entry] = value > 0 ? (float)log((Real)value) : value;
      weights[entry] = confidence ? confidence[pixel] : 1;
      ++entry;
    }
  }
}
