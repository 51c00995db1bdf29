// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// A metric's unit: minus the mutual information or, if IS_NORMALIZED, minus the sum of the marginal entropies over the
// joint one. The table is a joint histogram with B-spline Parzen windows (Thevenaz and Unser, 2000).

#define MOMENTS 0
#define SHARED_REALS (2 * MOST_BINS)
#define WHOLE_SAMPLE 0x1p30f

typedef struct
{
  Real value;
  Real gain;
  Real jointWeight;
} Summary;

typedef struct
{
  int  first;
  Real fraction;
  Real slope; // Of the limiter.
} Window;

// Beyond the range, a value approaches the end of the margin.
INLINE Window
WindowOf(Real value, HistogramAxis axis, int order, Real margin)
{
  const Real place = (value - axis.leastValue) * axis.binsPerUnit + axis.leastPlace;
  const Real inside = clamp(place, axis.leastPlace, axis.greatestPlace);
  Window     window = { 0, inside - (order - 1) * 0.5f, 1 };
  if (place != inside)
  {
    window.slope = margin > 0 ? exp(-fabs(place - inside) / margin) : 0;
    window.fraction += copysign(margin * (1 - window.slope), place - inside);
  }
  window.first = clamp((int)window.fraction, 0, axis.bins - 1 - order);
  window.fraction -= window.first;
  return window;
}

#define FIXED_BINS (inputs->constants.fixed.bins)
#define MOVING_BINS (inputs->constants.moving.bins)
#define FIXED_WINDOW(value) WindowOf(value, inputs->constants.fixed, FIXED_WINDOW_ORDER, 0)
#define MOVING_WINDOW(value) \
  WindowOf(value, inputs->constants.moving, MOVING_WINDOW_ORDER, inputs->constants.movingMargin)
#define FOR_WINDOW(tap, order) UNROLL for (int tap = 0; tap <= (order); ++tap)

INLINE void
Accumulate(const MetricInputs * inputs, const Sample * sample, long * moments, Table table)
{
  const Window fixed = FIXED_WINDOW(sample->fixedValue);
  const Window moving = MOVING_WINDOW(sample->movingValue);
  Real         fixedWeights[MOST_SPLINE_TAPS];
  Real         movingWeights[MOST_SPLINE_TAPS];
  WeighSplineNodes(FIXED_WINDOW_ORDER, fixed.fraction, fixedWeights);
  WeighSplineNodes(MOVING_WINDOW_ORDER, moving.fraction, movingWeights);
  FOR_WINDOW(row, FIXED_WINDOW_ORDER)
  {
    FOR_WINDOW(column, MOVING_WINDOW_ORDER)
    {
      AddToTable(table,
                 (fixed.first + row) * MOVING_BINS + moving.first + column,
                 (int)(WHOLE_SAMPLE * fixedWeights[row] * movingWeights[column]));
    }
  }
}

INLINE Real
EntropyOf(Real probability)
{
  return probability > 0 ? -probability * log(probability) : 0;
}

// Leaves the moving image's marginal probabilities in the shared memory.
INLINE Summary
Summarize(const MetricInputs * inputs, const Statistics * statistics)
{
  const Real toProbability = 1 / (WHOLE_SAMPLE * statistics->count);
  // Without normalization the derivative needs no entropy.
  const bool needsEntropies = IS_NORMALIZED || statistics->needsValue;
  Real4      entropies = 0;
  FOR_GROUP(bin, MOVING_BINS + (needsEntropies ? FIXED_BINS : 0))
  {
    const bool                isMoving = bin < MOVING_BINS;
    global const long * const line = statistics->table + (isMoving ? bin : (bin - MOVING_BINS) * MOVING_BINS);
    long                      sum = 0;
#pragma unroll 32
    for (int across = 0; across < (isMoving ? FIXED_BINS : MOVING_BINS); ++across)
    {
      sum += line[across * (isMoving ? MOVING_BINS : 1)];
    }
    statistics->shared[bin] = sum * toProbability;
    entropies.x += needsEntropies ? EntropyOf(sum * toProbability) : 0;
  }
#pragma unroll 4
  FOR_GROUP(entry, needsEntropies ? FIXED_BINS * MOVING_BINS : 0)
  {
    entropies.y += EntropyOf(statistics->table[entry] * toProbability);
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  if (needsEntropies)
  {
    entropies = SumOverGroup(entropies, statistics->scratch);
  }

  const Real    gain = inputs->constants.gainFactor / statistics->count;
  const Real    ratio = entropies.x / entropies.y;
  const Summary plain = { entropies.y - entropies.x, gain, 1 };
  const Summary normalized = { -ratio, gain / entropies.y, ratio };
  return IS_NORMALIZED && entropies.y > 0 ? normalized : plain;
}

INLINE PointGradient
FindGradient(const MetricInputs * inputs, const Sample * sample, const Statistics * statistics, const Summary * summary)
{
  const Window fixed = FIXED_WINDOW(sample->fixedValue);
  const Window moving = MOVING_WINDOW(sample->movingValue);
  Real         fixedWeights[MOST_SPLINE_TAPS];
  Real         movingSlopes[MOST_SPLINE_TAPS];
  WeighSplineNodes(FIXED_WINDOW_ORDER, fixed.fraction, fixedWeights);
  WeighSplineSlope(MOVING_WINDOW_ORDER, moving.fraction, movingSlopes);

  const Real toProbability = 1 / (WHOLE_SAMPLE * statistics->count);
  Real       slope = 0;
  FOR_WINDOW(row, FIXED_WINDOW_ORDER)
  {
    FOR_WINDOW(column, MOVING_WINDOW_ORDER)
    {
      const Real joint = statistics->table[(fixed.first + row) * MOVING_BINS + moving.first + column] * toProbability;
      const Real marginal = statistics->shared[moving.first + column];
      const Real logRatio = IS_NORMALIZED ? log(marginal) - summary->jointWeight * log(joint) : log(marginal / joint);
      slope += joint > 0 ? fixedWeights[row] * movingSlopes[column] * logRatio : 0;
    }
  }
  return GradientThroughImage(inputs, sample, slope * moving.slope);
}
