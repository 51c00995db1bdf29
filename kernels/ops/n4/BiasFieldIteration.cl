// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// The steps of an iteration of N4, apart from the spline's. A list has an entry for each included pixel, and `offsets`
// says where those lie in a grid. Fields and intensities are logarithms.
//
// ITK_6: whether to follow ITK 6, which takes the true minimum, and does not sharpen intensities that are all equal.

#define ITEM ((int)firstItem + (int)get_global_id(0))

#define FOR_EACH_ENTRY_OF_GROUP(entry)                             \
  for (int start = ITEM / (int)get_local_size(0) * PixelsPerGroup, \
           end = min(start + PixelsPerGroup, count),               \
           entry = start + (int)get_local_id(0);                   \
       entry < end;                                                \
       entry += (int)get_local_size(0))

// An integer that sorts as the value does.
uint
KeyOf(float value)
{
  return as_int(value) < 0 ? ~as_uint(value) : as_uint(value) | 0x80000000u;
}

float
ValueOf(uint key)
{
  return as_float(key & 0x80000000u ? key & 0x7fffffffu : ~key);
}

kernel void
Clear(long firstItem, int count, global float * restrict values)
{
  if (ITEM < count)
  {
    values[ITEM] = 0;
  }
}

kernel void
Scatter(long firstItem,
        int  count,
        global const int * restrict offsets,
        global const float * restrict list,
        global float * restrict grid)
{
  if (ITEM < count)
  {
    grid[offsets[ITEM]] = list[ITEM];
  }
}

kernel void
Pick(long firstItem,
     int  count,
     global const int * restrict entries,
     global const float * restrict list,
     global float * restrict picked)
{
  if (ITEM < count)
  {
    picked[ITEM] = list[entries[ITEM]];
  }
}

// Lists the new field and its change, and finds the range of the corrected intensities.
kernel void
TakeField(long firstItem,
          int  count,
          global const int * restrict offsets,
          global const float * restrict intensities,
          global const float * restrict fieldGrid,
          global float * restrict field,
          global float * restrict changes,
          global HistogramHeader * header)
{
  local uint keys[2];
  if (get_local_id(0) == 0)
  {
    keys[0] = keys[1] = 0;
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  float least = FLT_MAX;
  float greatest = -FLT_MAX;
  FOR_EACH_ENTRY_OF_GROUP(entry)
  {
    const float bias = fieldGrid[offsets[entry]];
    changes[entry] = field[entry] - bias;
    field[entry] = bias;

    const float corrected = intensities[entry] - bias;
    greatest = fmax(greatest, corrected);
    // ITK 5's minimum passes over each pixel that exceeds all before it. The least of the others is also the least of
    // those that do not exceed their predecessor.
    if (ITK_6 || (entry > 0 && !(corrected > intensities[entry - 1] - fieldGrid[offsets[entry - 1]])))
    {
      least = fmin(least, corrected);
    }
  }
  atomic_max(keys, KeyOf(greatest));
  atomic_max(keys + 1, ~KeyOf(least));
  barrier(CLK_LOCAL_MEM_FENCE);

  if (get_local_id(0) == 0)
  {
    atomic_max(&header->greatestKey, keys[0]);
    atomic_max(&header->invertedLeastKey, keys[1]);
  }
}

// Shares each corrected intensity between its two nearest bins.
kernel void
CountIntensities(long firstItem,
                 int  count,
                 global const float * restrict intensities,
                 global const float * restrict field,
                 global uint * record,
                 int           bins,
                 local uint *  own)
{
  // Mesa 22 ignores each index of a pointer that is cast the other way, from a struct to its first member's type.
  global HistogramHeader * const header = (global HistogramHeader *)record;
  global uint * const            words = record + sizeof(HistogramHeader) / sizeof(uint);

  for (int bin = (int)get_local_id(0); bin <= bins; bin += (int)get_local_size(0))
  {
    own[bin] = 0;
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  const float least = ValueOf(~header->invertedLeastKey);
  const float greatest = ValueOf(header->greatestKey);
  const float binWidth = (greatest - least) / (float)(bins - 1);
  FOR_EACH_ENTRY_OF_GROUP(entry)
  {
    const float corrected = intensities[entry] - field[entry];
    const float position = (corrected - least) / binWidth;
    if (corrected == greatest)
    {
      atomic_add(own + bins, (uint)PixelWeight);
    }
    else if (position >= 0)
    {
      const int  bin = (int)min(position, (float)(bins - 2));
      const uint share = convert_uint_rte(min(position - (float)bin, 1.0f) * (float)PixelWeight);
      atomic_add(own + bin, (uint)PixelWeight - share);
      atomic_add(own + bin + 1, share);
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  for (int bin = (int)get_local_id(0); bin <= bins; bin += (int)get_local_size(0))
  {
    if (own[bin] != 0 && atomic_add(words + 2 * bin, own[bin]) > ~own[bin])
    {
      atomic_inc(words + 2 * bin + 1);
    }
  }
  if (ITEM == 0)
  {
    header->least = least;
    header->greatest = greatest;
  }
}

// What sharpening takes from each corrected intensity, times its weight. `sharpened` has a value for each bin.
kernel void
ScatterResiduals(long firstItem,
                 int  count,
                 global const int * restrict offsets,
                 global const float * restrict intensities,
                 global const float * restrict field,
                 global const float * restrict weights,
                 global float * restrict grid,
                 int   bins,
                 float least,
                 float binWidth,
                 global const float * restrict sharpened)
{
  if (ITEM >= count)
  {
    return;
  }
  const float corrected = intensities[ITEM] - field[ITEM];
  const float position = (corrected - least) / binWidth;
  // ITK 5 gives the last bin's value to the pixels below its minimum too.
  float target = ITK_6 && binWidth <= 0 ? corrected : sharpened[bins - 1];
  if (position >= 0 && position < (float)(bins - 1))
  {
    const int bin = (int)position;
    target = sharpened[bin] + (sharpened[bin + 1] - sharpened[bin]) * (position - (float)bin);
  }
  grid[offsets[ITEM]] = weights[ITEM] * (corrected - target);
}

// As in ITK, a control point stays if it has next to no weight, or if its step is not finite.
kernel void
MoveControlPoints(long firstItem,
                  int  count,
                  global const float * restrict sums,
                  global const float * restrict weightSums,
                  global float * restrict controlPoints)
{
  if (ITEM < count && weightSums[ITEM] > 0.1f * FLT_EPSILON)
  {
    const float step = sums[ITEM] / weightSums[ITEM];
    controlPoints[ITEM] += isfinite(step) ? step : 0;
  }
}
