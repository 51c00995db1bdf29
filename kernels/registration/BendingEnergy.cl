// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// A metric's unit: the mean of the transform's squared second derivatives (Rueckert et al., 1999).
//
// With H the second derivatives in the frame, and G the frame's slope times its transpose, that is the trace of HGHG.
// Tunings 0 to 2: the rows of G, scaled to about 1. Tuning 3: the factor that scales displacements likewise, the
// value's factor, and the gain's.

#define MOMENTS 1

typedef struct
{
  Real value;
  Real gain;
} Summary;

INLINE Summary
Summarize(const World * world, const Statistics * statistics)
{
  const Real4   tuning = world->scene.tuning[3];
  const Summary summary = { statistics->moments[0] / world->sampling.factors.x / statistics->count * tuning.y,
                            tuning.z / statistics->count };
  return summary;
}

#if IS_SPLINE
#  define OWN_PULL Bend
#  define FOR_AXIS_PAIRS(a, b) UNROLL for (int a = 0; a < INPUT_DIMENSION; ++a) UNROLL for (int b = 0; b <= a; ++b)
#  define PAIR(a, b) (max(a, b) * (max(a, b) + 1) / 2 + min(a, b))

// GHG: a symmetric matrix for each component of the displacement.
typedef struct
{
  Real4 frame;
  Real4 torques[6];
} Bend;

// For each axis, the weights and their two derivatives.
typedef struct
{
  Real4 along[3][3];
} Curves;

INLINE Curves
CurvesAt(const Position * position)
{
  Curves curves;
  UNROLL for (int entry = 0; entry < 9; ++entry)
  {
    curves.along[entry / 3][entry % 3] = WeightsAlong(position, entry / 3, entry % 3);
  }
  return curves;
}

// The second derivative, along axes a and b, of one node's weight.
INLINE Real
CurvatureOf(const Curves * curves, int a, int b, int x, int y, int z)
{
  return ComponentOf(curves->along[0][(a == 0) + (b == 0)], x) * ComponentOf(curves->along[1][(a == 1) + (b == 1)], y) *
         ComponentOf(curves->along[2][(a == 2) + (b == 2)], z);
}

// Returns the energy.
INLINE Real
FindBend(const World * world, Real4 frame, Bend * bend)
{
  const Transform * const transform = &world->transform;
  const Position          position = PositionAt(frame);
  if (!Covers(transform, &position))
  {
    return 0;
  }

  const Curves curves = CurvesAt(&position);
  Real4        hessian[6] = { (Real4)(0) };
  FOR_NODE_LINES(y, z)
  {
    UNROLL for (int x = 0; x <= ORDER; ++x)
    {
      const Real4 node = ReadNode(transform, OffsetOfNode(transform, &position, x, y, z)) * world->scene.tuning[3].x;
      FOR_AXIS_PAIRS(a, b)
      {
        hessian[PAIR(a, b)] += CurvatureOf(&curves, a, b, x, y, z) * node;
      }
    }
  }

  const Real4 * const rows = world->scene.tuning;
  Real                energy = 0;
  bend->frame = frame;
  FOR_AXIS_PAIRS(a, b)
  {
    Real4 torque = 0;
    UNROLL for (int entry = 0; entry < INPUT_DIMENSION * INPUT_DIMENSION; ++entry)
    {
      const int i = entry / INPUT_DIMENSION;
      const int j = entry % INPUT_DIMENSION;
      torque += (a == b ? 1 : 2) * ComponentOf(rows[a], i) * ComponentOf(rows[b], j) * hessian[PAIR(i, j)];
    }
    energy += dot(torque, hessian[PAIR(a, b)]);
    bend->torques[PAIR(a, b)] = torque * world->sampling.factors.y;
  }
  return energy;
}

INLINE void
Tally(const World * world, const Sample * sample, long * moments, global long * table)
{
  Bend bend;
  moments[0] += ToFixedPoint(world, FindBend(world, sample->frame, &bend));
}

INLINE Bend
FindPull(const World * world, const Sample * sample, const Statistics * statistics, const Summary * summary)
{
  Bend bend = { (Real4)(0) };
  FindBend(world, sample->frame, &bend);
  return bend;
}

// A sample that is not valid has no torques, at a frame that every spline covers.
INLINE void
SpreadOwnPulls(const Transform * transform, local const Bend * bends, int count, global long * sums)
{
  FOR_GROUP(task, count * LANES)
  {
    const Bend     bend = bends[task / LANES];
    const Position position = PositionAt(bend.frame);
    const Curves   curves = CurvesAt(&position);
    FOR_LANE_TAPS(x, task % LANES)
    {
      FOR_NODE_LINES(y, z)
      {
        Real4 amount = 0;
        FOR_AXIS_PAIRS(a, b)
        {
          amount += CurvatureOf(&curves, a, b, x, y, z) * bend.torques[PAIR(a, b)];
        }
        DepositAtNode(sums + OffsetOfNode(transform, &position, x, y, z), task % LANES, amount);
      }
    }
  }
}
#else
// A linear transform does not bend.
INLINE void
Tally(const World * world, const Sample * sample, long * moments, global long * table)
{}

INLINE Pull
FindPull(const World * world, const Sample * sample, const Statistics * statistics, const Summary * summary)
{
  const Pull pull = { (Real4)(0) };
  return pull;
}
#endif
