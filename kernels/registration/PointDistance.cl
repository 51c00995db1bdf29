// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// A metric's unit: the mean distance between corresponding points.
//
// Tunings 0 to 2: the columns of the map from the moving image's indices to a length of about 1 at most.
// Tuning 3: that unit of length.

#define MOMENTS 1

typedef struct
{
  Real value;
  Real gain;
} Summary;

INLINE Real4
MissOf(const World * world, const Sample * sample)
{
  const Real4 * const columns = world->scene.tuning;
  const Real4         miss = sample->moving - world->points[2 * sample->number + 1];
  return columns[0] * miss.x + columns[1] * miss.y + columns[2] * miss.z;
}

INLINE void
Tally(const World * world, const Sample * sample, long * moments, global long * table)
{
  moments[0] += ToFixedPoint(world, length(MissOf(world, sample)));
}

INLINE Summary
Summarize(const World * world, const Statistics * statistics)
{
  const Real    mean = statistics->moments[0] / world->sampling.factors.x / statistics->count;
  const Summary summary = { mean * world->scene.tuning[3].x, (Real)1 / statistics->count };
  return summary;
}

INLINE Pull
FindPull(const World * world, const Sample * sample, const Statistics * statistics, const Summary * summary)
{
  // Within round-off of its partner, a point has no direction to go in.
  const Real4 miss = MissOf(world, sample);
  const Real  distance = length(miss);
  const Pull  pull = { sample->frame, distance > 1e-6f ? miss * (world->sampling.factors.y / distance) : (Real4)(0) };
  return pull;
}
