// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// A metric's unit: the mean squared displacement, that of the initial transform included.

#define MOMENTS 1

typedef struct
{
  Real value;
  Real gain;
} Summary;

INLINE Real4
WholeDisplacementOf(const MetricInputs * inputs, const Sample * sample)
{
  const Real4 displacement =
    MapPoint(inputs->constants.movingToUnits, sample->moving) - MapPoint(inputs->constants.fixedToUnits, sample->fixed);
  return clamp(displacement, (Real4)(-16), (Real4)(16));
}

INLINE void
Accumulate(const MetricInputs * inputs, const Sample * sample, long * moments, Table table)
{
  const Real4 displacement = WholeDisplacementOf(inputs, sample);
  moments[0] += ToFixedPoint(inputs, dot(displacement, displacement));
}

INLINE Summary
Summarize(const MetricInputs * inputs, const Statistics * statistics)
{
  const Real    unit = inputs->constants.unit;
  const Real    mean = statistics->moments[0] / inputs->sampling.valueToFixedPoint / statistics->count;
  const Summary summary = { mean * unit * unit, 2 * unit / statistics->count };
  return summary;
}

INLINE PointGradient
FindGradient(const MetricInputs * inputs, const Sample * sample, const Statistics * statistics, const Summary * summary)
{
  const PointGradient found = { sample->point,
                                WholeDisplacementOf(inputs, sample) * inputs->sampling.gradientToFixedPoint };
  return found;
}
