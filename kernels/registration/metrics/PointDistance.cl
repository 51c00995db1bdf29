// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// A metric's unit: the mean distance between corresponding points.

#define MOMENTS 1

typedef struct
{
  Real value;
  Real gain;
} Summary;

INLINE Real4
ResidualOf(const MetricInputs * inputs, const Sample * sample)
{
  return MapVector(inputs->constants.indexToUnits, sample->moving - inputs->points[sample->number].moving);
}

INLINE void
Accumulate(const MetricInputs * inputs, const Sample * sample, long * moments, Table table)
{
  moments[0] += ToFixedPoint(inputs, length(ResidualOf(inputs, sample)));
}

INLINE Summary
Summarize(const MetricInputs * inputs, const Statistics * statistics)
{
  const Real    mean = statistics->moments[0] / inputs->sampling.valueToFixedPoint / statistics->count;
  const Summary summary = { mean * inputs->constants.unit, (Real)1 / statistics->count };
  return summary;
}

INLINE PointGradient
FindGradient(const MetricInputs * inputs, const Sample * sample, const Statistics * statistics, const Summary * summary)
{
  // Within round-off of its partner, a point has no direction to go in.
  const Real4         residual = ResidualOf(inputs, sample);
  const Real          distance = length(residual);
  const PointGradient found = { sample->point,
                                distance > 1e-6f ? residual * (inputs->sampling.gradientToFixedPoint / distance)
                                                 : (Real4)(0) };
  return found;
}
