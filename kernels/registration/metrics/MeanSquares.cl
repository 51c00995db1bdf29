// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// A metric's unit: the mean squared difference.

#define MOMENTS 1

typedef struct
{
  Real value;
  Real gain;
} Summary;

INLINE Real
DifferenceOf(const MetricInputs * inputs, const Sample * sample)
{
  return clamp((sample->movingValue - sample->fixedValue) * inputs->constants.differenceScale, (Real)-4, (Real)4);
}

INLINE void
Accumulate(const MetricInputs * inputs, const Sample * sample, long * moments, Table table)
{
  const Real difference = DifferenceOf(inputs, sample);
  moments[0] += ToFixedPoint(inputs, difference * difference);
}

INLINE Summary
Summarize(const MetricInputs * inputs, const Statistics * statistics)
{
  const Summary summary = { statistics->moments[0] / inputs->sampling.valueToFixedPoint / statistics->count *
                              inputs->constants.valueFactor,
                            inputs->constants.gainFactor / statistics->count };
  return summary;
}

INLINE PointGradient
FindGradient(const MetricInputs * inputs, const Sample * sample, const Statistics * statistics, const Summary * summary)
{
  return GradientThroughImage(inputs, sample, DifferenceOf(inputs, sample));
}
