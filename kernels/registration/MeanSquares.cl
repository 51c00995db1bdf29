// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// A metric's unit. Tuning 0: one over the greatest difference, the value's factor, and the gain's.

#define MOMENTS 1

typedef struct
{
  Real value;
  Real gain;
} Summary;

INLINE Real
DifferenceOf(const World * world, const Sample * sample, Real movingValue)
{
  return clamp((movingValue - FixedValueOf(world, sample)) * world->scene.tuning[0].x, (Real)-4, (Real)4);
}

INLINE void
Tally(const World * world, const Sample * sample, long * moments, global long * table)
{
  const Real difference = DifferenceOf(world, sample, MovingProbeOf(world, sample).w);
  moments[0] += ToFixedPoint(world, difference * difference);
}

INLINE Summary
Summarize(const World * world, const Statistics * statistics)
{
  const Real4   tuning = world->scene.tuning[0];
  const Summary summary = { statistics->moments[0] / world->sampling.factors.x / statistics->count * tuning.y,
                            tuning.z / statistics->count };
  return summary;
}

INLINE Pull
FindPull(const World * world, const Sample * sample, const Statistics * statistics, const Summary * summary)
{
  const Real4 probe = MovingProbeOf(world, sample);
  return PullOfSlope(world, sample, probe, DifferenceOf(world, sample, probe.w));
}
