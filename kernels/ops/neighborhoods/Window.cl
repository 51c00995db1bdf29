// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// What a stencil sees of its input. The stencil's own source follows, and then Stencil.cl.
//
// TAPS: for a window within 3x3x3, a bit for each of those pixels. With 0, the window is a table of runs along x.
// HAS_BOUNDARY: whether a constant lies beyond the edge. Otherwise the edge repeats.

typedef struct
{
  global const Input * pixels;
  int4                 centre;
  int4                 last;
  long4                stride;
  Input                boundary;
  global const int *   runs;
  int                  runCount;
  const Input *        loaded; // With TAPS: the centre, in the patch of pixels round the item's tile.
} Window;

#define IN_PATCH(x, y, z) ((x) + 3 * ((y) + (TILE_Y + 2) * (z)))

// Each axis stands by itself, so that the compiler shares its work among the loads.
#define ADD_AXIS(axis, number, step)                                            \
  if (number < DIMENSION)                                                       \
  {                                                                             \
    const int wanted = window.centre.axis + step;                               \
    const int nearest = min(max(wanted, 0), window.last.axis);                  \
    offset += nearest * (number == 0 ? COMPONENTS : (Index)window.stride.axis); \
    isInside &= nearest == wanted;                                              \
  }

INLINE Input
Load(Window window, int x, int y, int z, int t)
{
  Index offset = 0;
  bool  isInside = true;
  ADD_AXIS(w, 3, t)
  ADD_AXIS(z, 2, z)
  ADD_AXIS(y, 1, y)
  ADD_AXIS(x, 0, x)
  const Input value = window.pixels[offset];
  return isInside || !HAS_BOUNDARY ? value : window.boundary;
}

INLINE Input
At(Window window, int x, int y, int z, int t)
{
  return TAPS ? window.loaded[IN_PATCH(x, y, z)] : Load(window, x, y, z, t);
}

// So many steps along one axis, and so many along another.
INLINE Input
AlongAxes(Window window, int axis, int steps, int otherAxis, int otherSteps)
{
#define STEPS_ALONG(one) (axis == one ? steps : otherAxis == one ? otherSteps : 0)
  return At(window, STEPS_ALONG(0), STEPS_ALONG(1), STEPS_ALONG(2), STEPS_ALONG(3));
}

// Integers are subtracted before they are rounded to Real.
INLINE Real
CentralDifference(Window window, int axis, int otherAxis, int otherSteps)
{
  const Input ahead = AlongAxes(window, axis, 1, otherAxis, otherSteps);
  const Input behind = AlongAxes(window, axis, -1, otherAxis, otherSteps);
#if INPUT_IS_FLOATING
  return ((Real)ahead - (Real)behind) / 2;
#else
  return (Real)abs_diff(ahead, behind) / (ahead < behind ? -2 : 2);
#endif
}

// Both pass over a second value that is NaN. Each form is one instruction on its kind of device.
#if INPUT_IS_FLOATING && IS_GPU
#  define LESSER fmin
#  define GREATER fmax
#else
#  define LESSER(a, b) ((b) < (a) ? (b) : (a))
#  define GREATER(a, b) ((b) > (a) ? (b) : (a))
#endif

// A run is the x, y, z and t of its first pixel, and its length.
#define FOR_EACH_RUN(window, run) \
  for (global const int * run = window.runs; run < window.runs + 5 * window.runCount; run += 5)

// Evaluates the expression with each of the window's pixels as `value`, x first.
#if TAPS
#  define FOR_EACH_TAP(window, expression)                                               \
    UNROLL for (int cell = 0; cell < 27; ++cell)                                         \
    {                                                                                    \
      if (TAPS >> cell & 1)                                                              \
      {                                                                                  \
        const Input value = At(window, cell % 3 - 1, cell / 3 % 3 - 1, cell / 9 - 1, 0); \
        expression;                                                                      \
      }                                                                                  \
    }
#else
#  define FOR_EACH_TAP(window, expression)                         \
    FOR_EACH_RUN(window, run)                                      \
    {                                                              \
      for (int x = run[0]; x < run[0] + run[4]; ++x)               \
      {                                                            \
        const Input value = At(window, x, run[1], run[2], run[3]); \
        expression;                                                \
      }                                                            \
    }
#endif

// Combines a term of each pixel's `value` into the total, which must start as the neutral element. Rows and planes come
// first, so that the pixels of a tile share them.
#if TAPS
#  define FOLD_TAPS(window, Type, total, Combine, term) \
    const Type neutral = total;                         \
    UNROLL for (int z = -1; z <= 1; ++z)                \
    {                                                   \
      Type plane = neutral;                             \
      UNROLL for (int y = -1; y <= 1; ++y)              \
      {                                                 \
        Type row = neutral;                             \
        UNROLL for (int x = -1; x <= 1; ++x)            \
        {                                               \
          if (TAPS >> (13 + x + 3 * y + 9 * z) & 1)     \
          {                                             \
            const Input value = At(window, x, y, z, 0); \
            row = Combine(row, (term));                 \
          }                                             \
        }                                               \
        plane = Combine(plane, row);                    \
      }                                                 \
      total = Combine(total, plane);                    \
    }
#else
#  define FOLD_TAPS(window, Type, total, Combine, term) FOR_EACH_TAP(window, total = Combine(total, (term)))
#endif
