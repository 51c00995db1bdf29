// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

typedef struct
{
  Real4 gradient; // Along the image's axes.
  Real  value;
} ValueAndGradient;

// An image's value and gradient at a continuous index, from one reading of its pixels.
//
// The image is a mirrored B-spline whose order is a constant. Order 0 takes its slopes from central differences.
INLINE ValueAndGradient
InterpolateWithGradient(global const Input * restrict pixels, int4 size, Real4 index, int order)
{
  const int taps = order == 0 ? 3 : order + 1;
  Real      weights[3][MOST_SPLINE_TAPS];
  Real      slopes[3][MOST_SPLINE_TAPS];
  Index     offsets[3][MOST_SPLINE_TAPS];
  Index     stride = 1;
  UNROLL for (int axis = 0; axis < INPUT_DIMENSION; ++axis)
  {
    const int  side = axis == 0 ? size.x : axis == 1 ? size.y : size.z;
    const Real position = ComponentOf(index, axis) - (taps - 2) * 0.5f;
    const Real first = floor(position);
    if (order > 0)
    {
      WeighSplineNodes(order, position - first, weights[axis]);
      WeighSplineSlope(order, position - first, slopes[axis]);
    }
    UNROLL for (int tap = 0; tap < taps; ++tap)
    {
      offsets[axis][tap] = Mirror((int)first + tap, side - 1) * stride;
      if (order == 0)
      {
        weights[axis][tap] = tap == 1;
        slopes[axis][tap] = (tap - 1) * 0.5f;
      }
    }
    stride *= side;
  }

  // The three slopes, and then the value.
  Real4 sum = 0;
  UNROLL for (int z = 0; z < (INPUT_DIMENSION == 3 ? taps : 1); ++z)
  {
    Real4 plane = 0;
    UNROLL for (int y = 0; y < taps; ++y)
    {
      global const Input * const line = pixels + (offsets[1][y] + (INPUT_DIMENSION == 3 ? offsets[2][z] : 0));
      Real2                      along = 0;
      UNROLL for (int x = 0; x < taps; ++x)
      {
        along += (Real2)(slopes[0][x], weights[0][x]) * line[offsets[0][x]];
      }
      plane += along.xyyy * (Real4)(weights[1][y], slopes[1][y], 0, weights[1][y]);
    }
    sum +=
      INPUT_DIMENSION == 3 ? plane.xyww * (Real4)(weights[2][z], weights[2][z], slopes[2][z], weights[2][z]) : plane;
  }
  const ValueAndGradient found = { (Real4)(sum.xyz, 0), sum.w };
  return found;
}
