// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// The weights of a uniform B-spline: order + 1 of them, for a point that lies a fraction past a knot.

#define MOST_SPLINE_TAPS 6

// De Boor's recurrence, with its divisions left to the end.
INLINE void
WeighSplineNodes(int order, Real fraction, Real * weights)
{
  Real scale = 1;
  weights[0] = 1;
  UNROLL for (int degree = 1; degree < MOST_SPLINE_TAPS; ++degree)
  {
    if (degree <= order)
    {
      scale /= degree;
      weights[degree] = fraction * weights[degree - 1];
      UNROLL for (int tap = degree - 1; tap > 0; --tap)
      {
        weights[tap] = (fraction + (degree - tap)) * weights[tap - 1] + (tap + 1 - fraction) * weights[tap];
      }
      weights[0] *= 1 - fraction;
    }
  }
  UNROLL for (int tap = 0; tap < MOST_SPLINE_TAPS; ++tap)
  {
    if (tap <= order)
    {
      weights[tap] *= scale;
    }
  }
}

// The weights' derivatives are the differences of the weights of one order less.
INLINE void
WeighSplineSlope(int order, Real fraction, Real * weights)
{
  WeighSplineNodes(order - 1, fraction, weights);
  UNROLL for (int tap = MOST_SPLINE_TAPS - 1; tap >= 0; --tap)
  {
    if (tap <= order)
    {
      weights[tap] = (tap > 0 ? weights[max(tap - 1, 0)] : 0) - (tap < order ? weights[tap] : 0);
    }
  }
}
