// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// A metric's unit: minus the normalized correlation.
//
// The moments are exact sums of whole numbers, so that taking the means out loses nothing.

#define MOMENTS 5

typedef struct
{
  Real  value;
  Real  gain;
  Real2 means;
  Real2 factors;
} Summary;

INLINE Real
LevelsOf(const MetricInputs * inputs)
{
  return fmin(sqrt(256 * inputs->sampling.valueToFixedPoint), 0x1p23f);
}

INLINE Real2
InLevels(const MetricInputs * inputs, const Sample * sample)
{
  const Real2 middles = (Real2)(inputs->constants.fixedMiddle, inputs->constants.movingMiddle);
  const Real2 scales = (Real2)(inputs->constants.fixedScale, inputs->constants.movingScale);
  return clamp(((Real2)(sample->fixedValue, sample->movingValue) - middles) * scales, (Real2)(-1), (Real2)(1)) *
         LevelsOf(inputs);
}

INLINE void
Accumulate(const MetricInputs * inputs, const Sample * sample, long * moments, Table table)
{
  const long2 values = convert_long2(rint(InLevels(inputs, sample)));
  moments[0] += inputs->constants.subtractsMeans * values.x;
  moments[1] += inputs->constants.subtractsMeans * values.y;
  moments[2] += values.x * values.x;
  moments[3] += values.y * values.y;
  moments[4] += values.x * values.y;
}

INLINE Real
CovarianceOf(long sumOfProducts, long oneSum, long otherSum, long count)
{
  const long oneMean = oneSum / count;
  const long otherMean = otherSum / count;
  const long oneRest = oneSum - oneMean * count;
  const long otherRest = otherSum - otherMean * count;
  return ((sumOfProducts - oneMean * otherSum - otherMean * oneRest) - (Real)oneRest * otherRest / count) / count;
}

INLINE Summary
Summarize(const MetricInputs * inputs, const Statistics * statistics)
{
  global const long * const sums = statistics->moments;
  const long                count = statistics->count;
  const Real2               variances =
    (Real2)(CovarianceOf(sums[2], sums[0], sums[0], count), CovarianceOf(sums[3], sums[1], sums[1], count));

  // A flat image correlates with nothing. Interpolation's round-off makes it vary by a level or two.
  const Real2 inverses = variances.x > 4 && variances.y > 4 ? rsqrt(variances) : (Real2)(0);
  const Real  correlation = CovarianceOf(sums[4], sums[0], sums[1], count) * inverses.x * inverses.y;

  const Summary summary = { -correlation,
                            inputs->constants.gainFactor * LevelsOf(inputs) * inverses.y / count,
                            (Real2)(sums[0], sums[1]) / count,
                            (Real2)(-inverses.x, correlation * inverses.y) };
  return summary;
}

INLINE PointGradient
FindGradient(const MetricInputs * inputs, const Sample * sample, const Statistics * statistics, const Summary * summary)
{
  const Real2 deviations = InLevels(inputs, sample) - summary->means;
  return GradientThroughImage(inputs, sample, dot(deviations, summary->factors));
}
