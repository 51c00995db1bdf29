// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// Points, images and masks.

Real4
MapVector(AffineMap map, Real4 vector)
{
  return map.columns[0] * vector.x + map.columns[1] * vector.y + map.columns[2] * vector.z;
}

Real4
MapPoint(AffineMap map, Real4 point)
{
  return MapVector(map, point) + map.columns[3];
}

// Zero for an axis that does not exist.
Real4
AxisVector(int axis)
{
  return (Real4)(axis == 0, axis == 1, axis == 2 && INPUT_DIMENSION == 3, 0);
}

int4
PixelAt(int number, int4 size)
{
  const int line = number / size.x;
  return (int4)(number - line * size.x, line % size.y, line / size.y, 0);
}

// ITK's rule. NaN is outside.
bool
LiesWithin(Real4 index, int4 size)
{
  const Real4 end = convert_float4(size) - 0.5f;
  return index.x >= -0.5f && index.y >= -0.5f && index.z >= -0.5f && index.x < end.x && index.y < end.y &&
         index.z < end.z;
}

bool
IsSet(MaskShape shape, global const uchar * restrict mask, Index pixel)
{
  return (shape.isPacked ? mask[pixel >> 3] & (1 << (int)(pixel & 7)) : mask[pixel]) != 0;
}

bool
LiesInMask(MaskShape shape, global const uchar * restrict mask, Real4 imageIndex)
{
  if (shape.size.x == 0)
  {
    return true;
  }
  const Real4 index = MapPoint(shape.fromImage, imageIndex);
  if (!LiesWithin(index, shape.size))
  {
    return false;
  }
  const int4 pixel = min(convert_int4(index + 0.5f), shape.size - 1);
  return IsSet(shape, mask, ((Index)pixel.z * shape.size.y + pixel.y) * shape.size.x + pixel.x);
}

// How far the pixels of each frame of a mask lie from those of the frame before.
Index
StrideOfFrames(MaskShape shape)
{
  return shape.size.w > 1 ? (Index)shape.size.x * shape.size.y * shape.size.z : 0;
}
