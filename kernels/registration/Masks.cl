// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// What the registration asks of its masks.

// A block of an image that starts at `start`. Outside the mask, pixels become `outside`. Unless the threshold is NaN,
// the others become 1 if they reach it, and else 0.
GROUP_KERNEL void
ApplyMask(global const Input * restrict input,
          int4      start,
          int4      size,
          MaskShape shape,
          global const uchar * restrict mask,
          Real threshold,
          Real outside,
          global Real * restrict output)
{
  for (int line = get_group_id(0); line < size.y * size.z * size.w; line += get_num_groups(0))
  {
    const int                  slice = line / size.y;
    global const uchar * const ofFrame = mask + (start.w + slice / size.z) * StrideOfFrames(shape);
    FOR_GROUP(x, size.x)
    {
      const Index offset = (Index)line * size.x + x;
      const Real4 index = convert_float4(start + (int4)(x, line % size.y, slice % size.z, 0));
      const Real  value = isnan(threshold) ? (Real)input[offset] : (Real)(input[offset] >= threshold);
      output[offset] = LiesInMask(shape, ofFrame, index) ? value : outside;
    }
  }
}

GROUP_KERNEL void
UniteFrames(global const uchar * restrict mask, long pixelCount, int frameCount, global uchar * restrict output)
{
  for (long pixel = get_global_id(0); pixel < pixelCount; pixel += get_global_size(0))
  {
    uchar isSet = 0;
    for (int frame = 0; frame < frameCount; ++frame)
    {
      isSet |= mask[frame * pixelCount + pixel];
    }
    output[pixel] = isSet;
  }
}

GROUP_KERNEL void
ReplaceNonFinite(global const Input * restrict input, long count, Real replacement, global Real * restrict output)
{
  for (long offset = get_global_id(0); offset < count; offset += get_global_size(0))
  {
    const Real value = input[offset];
    output[offset] = isfinite(value) ? value : replacement;
  }
}

// Marks each cell that a pixel of any frame of the mask may overlap. `reach` is half a pixel of the mask, along the
// image's axes.
GROUP_KERNEL void
MarkCells(global const uchar * restrict mask,
          MaskShape      shape,
          AffineMap      toImage,
          Real4          reach,
          int4           cellCounts,
          global uchar * marks)
{
  const int4  size = shape.size;
  const Real4 bounds = convert_float4(cellCounts);
  for (int line = get_group_id(0); line < size.y * size.z * size.w; line += get_num_groups(0))
  {
    FOR_GROUP(x, size.x)
    {
      if (!IsSet(shape, mask, (Index)line * size.x + x))
      {
        continue;
      }
      const Real4 centre = MapPoint(toImage, (Real4)(x, line % size.y, line / size.y % size.z, 0)) + 0.5f;
      const int4  first = convert_int4(clamp((centre - reach) / CellSide, (Real4)(0), bounds));
      const int4  end = convert_int4(clamp((centre + reach) / CellSide + 1, (Real4)(0), bounds));
      for (int k = first.z; k < end.z; ++k)
      {
        for (int j = first.y; j < end.y; ++j)
        {
          for (int i = first.x; i < end.x; ++i)
          {
            marks[(k * cellCounts.y + j) * cellCounts.x + i] = 1;
          }
        }
      }
    }
  }
}
