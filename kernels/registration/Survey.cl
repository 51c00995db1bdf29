// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// What a level must know of its images before it starts.

// Each group writes the greatest -value and value of its lines: of all pixels, and of those in the mask. A pixel that
// is not finite counts as infinite.
GROUP_KERNEL void
FindExtremes(global const Input * restrict pixels,
             int4      size,
             MaskShape shape,
             global const uchar * restrict mask,
             global Real4 * extremes)
{
  local Real4 scratch[GROUP];
  Real4       most = -INFINITY;
  for (int line = get_group_id(0); line < size.y * size.z; line += get_num_groups(0))
  {
    const Real4 start = (Real4)(0, line % size.y, line / size.y, 0);
    FOR_GROUP(x, size.x)
    {
      const Real  value = pixels[(Index)line * size.x + x];
      const Real2 both = fabs(value) <= FLT_MAX ? (Real2)(-value, value) : (Real2)(INFINITY);
      const bool  counts = LiesInMask(shape, mask, start + (Real4)(x, 0, 0, 0));
      const Real4 found = (Real4)(both, counts ? both : most.hi);
      most = found > most ? found : most;
    }
  }
  most = MaxOverGroup(most, scratch);
  if (get_local_id(0) == 0)
  {
    extremes[get_group_id(0)] = most;
  }
}

// Marks each cell that a pixel of the mask may overlap. `reach` is half a pixel of the mask, along the image's axes.
GROUP_KERNEL void
MarkCells(global const uchar * restrict mask,
          int4           size,
          Map            toImage,
          Real4          reach,
          int4           cellCounts,
          global uchar * marks)
{
  const Real4 bounds = convert_float4(cellCounts);
  for (int line = get_group_id(0); line < size.y * size.z; line += get_num_groups(0))
  {
    FOR_GROUP(x, size.x)
    {
      if (mask[(Index)line * size.x + x] == 0)
      {
        continue;
      }
      const Real4 centre = Mapped(toImage, (Real4)(x, line % size.y, line / size.y, 0)) + 0.5f;
      const int4  first = convert_int4(clamp((centre - reach) / CELL_SIDE, (Real4)(0), bounds));
      const int4  end = convert_int4(clamp((centre + reach) / CELL_SIDE + 1, (Real4)(0), bounds));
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
