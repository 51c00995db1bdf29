// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// Compares many frames with one reference. The frames follow each other in one buffer.

#define FOR_ALL(index, count) for (Index index = get_global_id(0); index < (count); index += get_global_size(0))

Index
CountPixels(int4 size)
{
  return (Index)size.x * size.y * size.z;
}

bool
LiesInside(Real4 index, int4 size, Real4 margin)
{
  return LiesWithin(index - margin, size) && LiesWithin(index + margin, size);
}

// The correlation of each frame with the reference, at each whole shift up to `reach`.
GROUP_KERNEL void
CorrelateShifts(global const Real * restrict frames,
                global const Real * restrict reference,
                int4          size,
                int4          reach,
                int           frameCount,
                global Real * correlations)
{
  const int4 sides = 2 * reach + 1;
  const int  shiftCount = CountPixels(sides);
  FOR_ALL(task, (Index)frameCount * shiftCount)
  {
    global const Real * const frame = frames + task / shiftCount * CountPixels(size);
    const int4                shift = PixelAt(task % shiftCount, sides) - reach;
    const int4                first = max(-shift, 0);
    const int4                end = size - max(shift, 0);
    const int                 step = (shift.z * size.y + shift.y) * size.x + shift.x;

    // Sums about a pixel's own values do not cancel.
    const Real2 origins = (Real2)(reference[0], frame[0]);
    Real2       sums = 0;
    Real4       products = 0;
    for (int z = first.z; z < end.z; ++z)
    {
      for (int y = first.y; y < end.y; ++y)
      {
        const int line = (z * size.y + y) * size.x;
        for (int pixel = line + first.x; pixel < line + end.x; ++pixel)
        {
          const Real2 values = (Real2)(reference[pixel], frame[pixel + step]) - origins;
          sums += values;
          products += (Real4)(values * values, values.x * values.y, 1);
        }
      }
    }
    const Real4 moments = products - (Real4)(sums * sums, sums.x * sums.y, 0) / products.w;
    correlations[task] = moments.x > 0 && moments.y > 0 ? moments.z * rsqrt(moments.x) * rsqrt(moments.y) : 0;
  }
}

// Each frame has `parts` groups, and each group writes four sums. The first three are of the residual times one
// component of the gradient times the position. The last holds the residual times the value, the residual, its size
// and the count.
GROUP_KERNEL void
SumResiduals(global const Real * restrict frames,
             int4  size,
             Real4 margin,
             global const MotionSample * restrict samples,
             int sampleCount,
             int parts,
             global const FrameState * restrict states,
             global Real4 * results)
{
  local Real4               scratch[GROUP];
  const int                 number = get_group_id(0) / parts;
  const FrameState          state = states[number];
  global const Real * const frame = frames + number * CountPixels(size);
  const int                 length = (sampleCount + parts - 1) / parts;
  const int                 first = get_group_id(0) % parts * length;

  Real4 sums[4] = { (Real4)(0), (Real4)(0), (Real4)(0), (Real4)(0) };
  FOR_GROUP(slot, state.isActive ? min(length, sampleCount - first) : 0)
  {
    const MotionSample sample = samples[first + slot];
    const Real4        index = MapPoint(state.toFrame, sample.index);
    if (LiesInside(index, size, margin))
    {
      const Real value = InterpolateWithGradient(frame, size, index, 1).value;
      const Real whole = (value - state.offset) * state.inverseGain - sample.index.w;
      const Real residual = clamp(whole, -state.mostResidual, state.mostResidual);
      UNROLL for (int axis = 0; axis < INPUT_DIMENSION; ++axis)
      {
        sums[axis] += residual * ComponentOf(sample.gradient, axis) * sample.position;
      }
      sums[3] += (Real4)(residual * sample.index.w, residual, fabs(whole), 1);
    }
  }
  UNROLL for (int row = 0; row < 4; ++row)
  {
    const Real4 sum = SumOverGroup(sums[row], scratch);
    if (get_local_id(0) == 0)
    {
      results[4 * get_group_id(0) + row] = sum;
    }
  }
}

// At each pixel of the reference, the sum of the frames that reach it, and their count.
GROUP_KERNEL void
SumAlignedFrames(global const Real * restrict frames,
                 int4 size,
                 int  frameCount,
                 global const FrameState * restrict states,
                 global Real2 * sums)
{
  FOR_ALL(pixel, CountPixels(size))
  {
    Real2 sum = 0;
    for (int number = 0; number < frameCount; ++number)
    {
      const Real4 index = MapPoint(states[number].toFrame, convert_float4(PixelAt(pixel, size)));
      if (LiesWithin(index, size))
      {
        sum += (Real2)(InterpolateWithGradient(frames + number * CountPixels(size), size, index, 1).value, 1);
      }
    }
    sums[pixel] = sum;
  }
}
