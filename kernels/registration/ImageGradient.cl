// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

typedef struct
{
  Real4 gradient; // Along the image's axes.
  Real  value;
} ValueAndGradient;

#define UNROLL_OUTER UNROLL
#define FOR_TAPS(tap, axis) for (int tap = 0; tap < (axis < INPUT_DIMENSION ? taps : 1); ++tap)
#define OFFSET(tap, axis) (axis < INPUT_DIMENSION ? offsets[axis][tap] : 0)
#define WEIGHT(tap, axis) \
  (axis < INPUT_DIMENSION ? WithSlope(weights[axis][tap], slopes[axis][tap], axis) : WithSlope(1, 0, axis))

// The weight four times, but the slope in the place of one of the three axes.
INLINE Real4
WithSlope(Real weight, Real slope, int axis)
{
  return (Real4)(axis == 0 ? slope : weight, axis == 1 ? slope : weight, axis == 2 ? slope : weight, weight);
}

// An image's value and gradient at a continuous index, from one reading of its pixels.
//
// The image is a mirrored B-spline whose order is a constant. Order 0 takes its slopes from central differences.
INLINE ValueAndGradient
InterpolateWithGradient(global const Input * restrict pixels, int4 size, Real4 index, int order)
{
  const int taps = order == 0 ? 3 : order + 1;
  Real      weights[4][MOST_SPLINE_TAPS];
  Real      slopes[4][MOST_SPLINE_TAPS];
  Index     offsets[4][MOST_SPLINE_TAPS];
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

  // The three slopes, and then the value. Each slope takes the weights' derivatives along its own axis.
  Real4 sum = 0;
  SUM_SEPARABLE(Real4, sum, pixels, OFFSET(x, 0) - OFFSET(0, 0))
  const ValueAndGradient found = { (Real4)(sum.xyz, 0), sum.w };
  return found;
}
