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
INLINE bool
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
INLINE Output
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

// Blends the values at the corners of a cell, of which the first axis varies fastest.
INLINE Real
BlendCorners(Real * values, const Position * position)
{
  UNROLL for (int axis = 0; axis < INPUT_DIMENSION; ++axis)
  {
    UNROLL for (int pair = 0; pair < 1 << (INPUT_DIMENSION - 1 - axis); ++pair)
    {
      values[pair] = values[2 * pair] + (values[2 * pair + 1] - values[2 * pair]) * position->fraction[axis];
    }
  }
  return values[0];
}

// The usual case of linear interpolation, in fewer steps. Says whether it applies.
INLINE bool
TryLinearInInterior(const Image * image, const Position * position, Real * result)
{
  bool  isInterior = true;
  Index first = 0;
  UNROLL for (int axis = 0; axis < INPUT_DIMENSION; ++axis)
  {
    isInterior &= (uint)position->whole[axis] < (uint)(image->size[axis] - 1);
  }
  if (!isInterior)
  {
    return false;
  }
  UNROLL for (int axis = 0; axis < INPUT_DIMENSION; ++axis)
  {
    first += position->whole[axis] * image->stride[axis];
  }
  Real values[1 << INPUT_DIMENSION];
  UNROLL for (int corner = 0; corner < 1 << INPUT_DIMENSION; ++corner)
  {
    Index line = first;
    UNROLL for (int axis = 1; axis < INPUT_DIMENSION; ++axis)
    {
      line += (corner >> axis & 1) * image->stride[axis];
    }
    values[corner] = (Real)(image->pixels + line)[(corner & 1) * COMPONENTS];
  }
  *result = BlendCorners(values, position);
  return !INPUT_IS_FLOATING || isfinite(*result);
}

INLINE Output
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
  const Real value = BlendCorners(values, position);
  return SATURATE(value);
}
