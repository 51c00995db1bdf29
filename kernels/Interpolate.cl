// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// Interpolators. Each is a function from an image and a position inside it to an output value.

// One component of an image, and the settings of the Gaussians.
typedef struct
{
  global const Input * restrict pixels;
  int   size[4];
  Index stride[4];
  Real4 sigmas;
  Real4 cutOffs;
} Image;

// ITK's rule: from half a pixel before the first centre, up to but not including half a pixel after the last.
bool
IsInside(const Image * image, const Position * position)
{
  bool isInside = true;
  UNROLL for (int axis = 0; axis < INPUT_DIMENSION; ++axis)
  {
    isInside &= (uint)NearestIndex(position, axis) < (uint)image->size[axis];
  }
  return isInside;
}

// Also serves as the extrapolator. Integers never pass through floating point.
Output
InterpolateNearest(const Image * image, const Position * position)
{
  Index offset = 0;
  UNROLL for (int axis = 0; axis < INPUT_DIMENSION; ++axis)
  {
    offset += clamp(NearestIndex(position, axis), 0, image->size[axis] - 1) * image->stride[axis];
  }
  const Input value = image->pixels[offset];
  return SATURATE(value);
}

Output
InterpolateLinear(const Image * image, const Position * position)
{
  Index offsets[1 << INPUT_DIMENSION];
  offsets[0] = 0;
  UNROLL for (int axis = 0; axis < INPUT_DIMENSION; ++axis)
  {
    offsets[0] += max(position->whole[axis], 0) * image->stride[axis];
  }
  UNROLL for (int axis = 0; axis < INPUT_DIMENSION; ++axis)
  {
    // A neighbour with no weight is not read, so a NaN there stays there.
    const bool hasNeighbour =
      (uint)position->whole[axis] < (uint)(image->size[axis] - 1) && position->fraction[axis] > 0;
    UNROLL for (int corner = 0; corner < 1 << axis; ++corner)
    {
      offsets[(1 << axis) + corner] = offsets[corner] + (hasNeighbour ? image->stride[axis] : 0);
    }
  }

  Real values[1 << INPUT_DIMENSION];
  UNROLL for (int corner = 0; corner < 1 << INPUT_DIMENSION; ++corner)
  {
    values[corner] = (Real)image->pixels[offsets[corner]];
  }
  UNROLL for (int axis = 0; axis < INPUT_DIMENSION; ++axis)
  {
    UNROLL for (int pair = 0; pair < 1 << (INPUT_DIMENSION - 1 - axis); ++pair)
    {
      values[pair] = values[2 * pair] + (values[2 * pair + 1] - values[2 * pair]) * position->fraction[axis];
    }
  }
  return SATURATE(values[0]);
}
