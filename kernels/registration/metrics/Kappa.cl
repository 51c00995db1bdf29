// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// A metric's unit: Dice's overlap of two foregrounds. The counts have no derivative, so as in elastix, the
// foreground's slope is 1 where it starts between the neighbours of a sample's nearest pixel.

// The samples in either foreground, counted once for each, and those in both.
#define MOMENTS 2

typedef struct
{
  Real value;
  Real gain;
  Real overlap;
} Summary;

INLINE bool
IsForeground(const MetricInputs * inputs, Real value)
{
  return value > inputs->constants.above && value < inputs->constants.below;
}

INLINE void
Accumulate(const MetricInputs * inputs, const Sample * sample, long * moments, Table table)
{
  const bool isInFixed = IsForeground(inputs, sample->fixedValue);
  const bool isInMoving = IsForeground(inputs, sample->movingValue);
  moments[0] += isInFixed + isInMoving;
  moments[1] += isInFixed && isInMoving;
}

INLINE Summary
Summarize(const MetricInputs * inputs, const Statistics * statistics)
{
  const MetricConstants * const constants = &inputs->constants;
  const Real                    areas = statistics->moments[0];
  const Real                    overlap = areas > 0 ? 2 * statistics->moments[1] / areas : 1;
  const Summary                 summary = { constants->valueAtNoOverlap + constants->valuePerOverlap * overlap,
                            areas > 0 ? constants->valuePerOverlap / areas : 0,
                                            overlap };
  return summary;
}

INLINE Real4
EdgesNear(const MetricInputs * inputs, Real4 index)
{
  const int4  size = inputs->geometry.movingSize;
  const Real4 pixel = floor(index + 0.5f);
  Real4       edges = 0;
  for (int side = 0; side < 2 * INPUT_DIMENSION; ++side)
  {
    const Real4 step = AxisVector(side / 2) * (side % 2 == 0 ? -1 : 1);
    if (LiesWithin(pixel - step, size) && LiesWithin(pixel + step, size) &&
        IsForeground(inputs, InterpolateWithGradient(inputs->moving, size, pixel + step, MOVING_ORDER).value))
    {
      edges += step;
    }
  }
  return edges;
}

INLINE PointGradient
FindGradient(const MetricInputs * inputs, const Sample * sample, const Statistics * statistics, const Summary * summary)
{
  const Real slope = (IsForeground(inputs, sample->fixedValue) ? 2 : 0) - summary->overlap;
  Sample     ofForeground = *sample;
  ofForeground.movingGradient = EdgesNear(inputs, sample->moving) * inputs->constants.edgeGradients;
  return GradientThroughImage(inputs, &ofForeground, slope);
}
