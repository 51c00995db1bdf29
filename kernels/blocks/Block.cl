// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// For kernels that run over a block of DIMENSION axes.

// x and y are the first two axes of the range, and z and t share the third.
int4
PixelOfItem(int depth)
{
  const int slice = (int)get_global_id(2);
  const int t = DIMENSION < 4 ? 0 : slice / depth;
  return (int4)((int)get_global_id(0), (int)get_global_id(1), slice - t * depth, t);
}

Index
OffsetOf(int4 pixel, long4 stride)
{
  return pixel.x * (Index)stride.x + pixel.y * (Index)stride.y + pixel.z * (Index)stride.z + pixel.w * (Index)stride.w;
}
