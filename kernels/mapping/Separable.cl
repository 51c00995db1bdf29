// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// Interpolators whose weights are a product of one factor for each axis. WEIGH gives at most TAPS factors.

typedef struct
{
  int  first;
  int  count;
  Real weights[TAPS];
} Taps;

INLINE void
WeighSpline(const Image * image, const Position * position, int axis, Taps * taps)
{
  // An even order has its knots between the pixels.
  const bool isEven = TAPS % 2 == 1;
  const int  whole = isEven ? NearestIndex(position, axis) : position->whole[axis];
  const Real fraction = position->fraction[axis] + (isEven ? position->whole[axis] - whole + 0.5f : 0);
  taps->first = whole - (TAPS - 1) / 2;
  taps->count = TAPS;
  WeighSplineNodes(min(TAPS, MOST_SPLINE_TAPS) - 1, fraction, taps->weights);
}

#if REAL_IS_DOUBLE
#  define PI M_PI
#else
#  define PI M_PI_F
#endif

// Windows, of the distance in radii.
Real
Blackman(Real x)
{
  return (42 + 50 * cospi(x) + 8 * cospi(2 * x)) / 100;
}
Real
Cosine(Real x)
{
  return cospi(x / 2);
}
Real
Hamming(Real x)
{
  return (54 + 46 * cospi(x)) / 100;
}
Real
Lanczos(Real x)
{
  return sinpi(x) / (PI * x);
}
Real
Welch(Real x)
{
  return 1 - x * x;
}

INLINE void
WeighSinc(const Image * image, const Position * position, int axis, Taps * taps)
{
  const int  radius = TAPS / 2;
  const Real fraction = position->fraction[axis];
  const Real sine = sinpi(fraction) / PI;
  taps->first = position->whole[axis] + 1 - radius;
  taps->count = TAPS;
  UNROLL for (int tap = 0; tap < TAPS; ++tap)
  {
    const int  lead = radius - 1 - tap;
    const Real distance = fraction + lead;
    const bool isPadding = PADS_WITH_ZERO && (uint)(taps->first + tap) >= (uint)image->size[axis];
    taps->weights[tap] = isPadding       ? 0
                         : distance == 0 ? 1
                                         : WINDOW(distance / radius) * (lead % 2 == 0 ? sine : -sine) / distance;
  }
}

// Each pixel gets the Gaussian's integral over it.
INLINE void
WeighGaussian(const Image * image, const Position * position, int axis, Taps * taps)
{
  // Keeps round-off from widening a window that ends on a pixel's border.
  const Real slack = 1e-5f;
  const Real centre = position->fraction[axis] + 0.5f;
  const Real cutOff = ComponentOf(image->cutOffs, axis) - slack;
  const int  whole = position->whole[axis];
  taps->first = clamp(whole + (int)floor(centre - cutOff), 0, image->size[axis] - 1);
  taps->count = clamp(min(whole + (int)ceil(centre + cutOff), image->size[axis]) - taps->first, 1, TAPS);

  const Real scale = rsqrt((Real)2) / ComponentOf(image->sigmas, axis);
  const Real start = taps->first - whole - centre;
  const Real total = erf((start + taps->count) * scale) - erf(start * scale);
  Real       below = erf(start * scale);
  for (int tap = 0; tap < taps->count; ++tap)
  {
    const Real above = erf((start + tap + 1) * scale);
    taps->weights[tap] = (above - below) / total;
    below = above;
  }
}

typedef struct
{
  Taps  taps[4];
  Index offsets[4][TAPS];
} Support;

INLINE void
FindSupport(const Image * image, const Position * position, Support * support)
{
  bool isInterior = true;
  UNROLL for (int axis = 0; axis < INPUT_DIMENSION; ++axis)
  {
    WEIGH(image, position, axis, &support->taps[axis]);
    const int first = support->taps[axis].first;
    isInterior &= first >= 0 && first + TAPS <= image->size[axis];
    UNROLL for (int tap = 0; tap < TAPS; ++tap)
    {
      support->offsets[axis][tap] = first * image->stride[axis] + tap * image->stride[axis];
    }
  }
  if (isInterior)
  {
    return;
  }
  UNROLL for (int axis = 0; axis < INPUT_DIMENSION; ++axis)
  {
    UNROLL for (int tap = 0; tap < TAPS; ++tap)
    {
      const int index = support->taps[axis].first + tap;
      const int last = image->size[axis] - 1;
      support->offsets[axis][tap] = (MIRRORS ? Mirror(index, last) : clamp(index, 0, last)) * image->stride[axis];
    }
  }
}

// Unrolling every axis pays only for a small support.
#if TAPS <= 4 && INPUT_DIMENSION <= 3
#  define UNROLL_OUTER UNROLL
#else
#  define UNROLL_OUTER
#endif

// A loop is unrolled only if its length is plainly a constant.
#define COUNT_OF_TAPS(axis) (HAS_ALL_TAPS ? TAPS : support.taps[axis].count)
#define FOR_TAPS(tap, axis) for (int tap = 0; tap < (axis < INPUT_DIMENSION ? COUNT_OF_TAPS(axis) : 1); ++tap)
#define WEIGHT(tap, axis) (axis < INPUT_DIMENSION ? support.taps[axis].weights[tap] : 1)
#define OFFSET(tap, axis) (axis < INPUT_DIMENSION ? support.offsets[axis][tap] : 0)

INLINE Real
SumSeparable(const Image * image, const Position * position)
{
  Support support;
  FindSupport(image, position, &support);
  const bool isContiguous = OFFSET(TAPS - 1, 0) - OFFSET(0, 0) == (TAPS - 1) * COMPONENTS;
  Real       sum = 0;
  if (isContiguous)
  {
    // Constant offsets cost a GPU nothing.
    SUM_SEPARABLE(Real, sum, image->pixels, x * COMPONENTS)
  }
  else
  {
    SUM_SEPARABLE(Real, sum, image->pixels, OFFSET(x, 0) - OFFSET(0, 0))
  }
  return sum;
}

INLINE Output
InterpolateSeparable(const Image * image, const Position * position)
{
  const Real sum = SumSeparable(image, position);
  return SATURATE(sum);
}

// The label with the most weight. Each pass weighs one label and finds the next larger, so no table is needed.
INLINE Output
InterpolateLabels(const Image * image, const Position * position)
{
  Support support;
  FindSupport(image, position, &support);
#define FOR_PIXELS FOR_TAPS(t, 3) FOR_TAPS(z, 2) FOR_TAPS(y, 1) FOR_TAPS(x, 0)
#define PIXEL image->pixels[OFFSET(t, 3) + OFFSET(z, 2) + OFFSET(y, 1) + OFFSET(x, 0)]

  Input label = image->pixels[OFFSET(0, 3) + OFFSET(0, 2) + OFFSET(0, 1) + OFFSET(0, 0)];
  FOR_PIXELS
  {
    label = PIXEL < label || label != label ? PIXEL : label;
  }
  Input best = label;
  Real  bestWeight = 0;
  for (Real weightLeft = 1; bestWeight < weightLeft;)
  {
    Real  weight = 0;
    Input next = label;
    FOR_PIXELS
    {
      const Input value = PIXEL;
      weight += value == label ? WEIGHT(t, 3) * WEIGHT(z, 2) * WEIGHT(y, 1) * WEIGHT(x, 0) : 0;
      next = value > label && (value < next || next == label) ? value : next;
    }
    best = weight > bestWeight ? label : best;
    bestWeight = fmax(weight, bestWeight);
    weightLeft = next > label ? weightLeft - weight : 0;
    label = next;
  }
  return SATURATE(best);
}
