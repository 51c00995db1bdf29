// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// A metric's unit: the mean of the transform's squared second derivatives (Rueckert et al., 1999).
//
// With H the second derivatives in the transform's space, and G the Jacobian of the map into that space times its
// transpose, that is the trace of HGHG.

#define MOMENTS 1

typedef struct
{
  Real value;
  Real gain;
} Summary;

INLINE Summary
Summarize(const MetricInputs * inputs, const Statistics * statistics)
{
  const Summary summary = { statistics->moments[0] / inputs->sampling.valueToFixedPoint / statistics->count *
                              inputs->constants.valueFactor,
                            inputs->constants.gainFactor / statistics->count };
  return summary;
}

#if IS_SPLINE
#  define SAMPLE_GRADIENT HessianGradient
#  define FOR_AXIS_PAIRS(a, b) UNROLL for (int a = 0; a < INPUT_DIMENSION; ++a) UNROLL for (int b = 0; b <= a; ++b)
#  define PAIR(a, b) (max(a, b) * (max(a, b) + 1) / 2 + min(a, b))

// The energy's gradient with respect to H, which is GHG: a symmetric matrix for each component of the displacement.
typedef struct
{
  Real4 point;
  Real4 entries[6];
} HessianGradient;

// For each axis, the weights and their two derivatives.
typedef struct
{
  Real4 along[3][3];
} AxisWeights;

INLINE AxisWeights
AxisWeightsAt(const Position * position)
{
  AxisWeights weights;
  UNROLL for (int entry = 0; entry < 9; ++entry)
  {
    weights.along[entry / 3][entry % 3] = WeightsAlong(position, entry / 3, entry % 3);
  }
  return weights;
}

// The second derivative, along axes a and b, of one node's weight.
INLINE Real
SecondDerivativeOf(const AxisWeights * weights, int a, int b, int x, int y, int z)
{
  return ComponentOf(weights->along[0][(a == 0) + (b == 0)], x) *
         ComponentOf(weights->along[1][(a == 1) + (b == 1)], y) *
         ComponentOf(weights->along[2][(a == 2) + (b == 2)], z);
}

// Returns the energy.
INLINE Real
FindEnergy(const MetricInputs * inputs, Real4 point, HessianGradient * gradient)
{
  const Transform * const transform = &inputs->transform;
  const Position          position = PositionAt(point);
  if (!Covers(transform, &position))
  {
    return 0;
  }

  const AxisWeights weights = AxisWeightsAt(&position);
  Real4             hessian[6] = { (Real4)(0) };
  FOR_NODE_LINES(y, z)
  {
    UNROLL for (int x = 0; x <= ORDER; ++x)
    {
      const Real4 node =
        ReadNode(transform, OffsetOfNode(transform, &position, x, y, z)) * inputs->constants.displacementScale;
      FOR_AXIS_PAIRS(a, b)
      {
        hessian[PAIR(a, b)] += SecondDerivativeOf(&weights, a, b, x, y, z) * node;
      }
    }
  }

  const Real4 * const rows = inputs->constants.metricTensor;
  Real                energy = 0;
  gradient->point = point;
  FOR_AXIS_PAIRS(a, b)
  {
    Real4 product = 0;
    UNROLL for (int entry = 0; entry < INPUT_DIMENSION * INPUT_DIMENSION; ++entry)
    {
      const int i = entry / INPUT_DIMENSION;
      const int j = entry % INPUT_DIMENSION;
      product += (a == b ? 1 : 2) * ComponentOf(rows[a], i) * ComponentOf(rows[b], j) * hessian[PAIR(i, j)];
    }
    energy += dot(product, hessian[PAIR(a, b)]);
    gradient->entries[PAIR(a, b)] = product * inputs->sampling.gradientToFixedPoint;
  }
  return energy;
}

INLINE void
Accumulate(const MetricInputs * inputs, const Sample * sample, long * moments, Table table)
{
  HessianGradient gradient;
  moments[0] += ToFixedPoint(inputs, FindEnergy(inputs, sample->point, &gradient));
}

INLINE HessianGradient
FindGradient(const MetricInputs * inputs, const Sample * sample, const Statistics * statistics, const Summary * summary)
{
  HessianGradient gradient = { (Real4)(0) };
  FindEnergy(inputs, sample->point, &gradient);
  return gradient;
}

// A sample that is not valid has no gradient, at a point that every spline covers.
INLINE void
AddSampleGradients(const Transform * transform, local const HessianGradient * gradients, int count, global long * sums)
{
  FOR_GROUP(task, count * LANES)
  {
    const HessianGradient gradient = gradients[task / LANES];
    const Position        position = PositionAt(gradient.point);
    const AxisWeights     weights = AxisWeightsAt(&position);
    FOR_LANE_TAPS(x, task % LANES)
    {
      FOR_NODE_LINES(y, z)
      {
        Real4 amount = 0;
        FOR_AXIS_PAIRS(a, b)
        {
          amount += SecondDerivativeOf(&weights, a, b, x, y, z) * gradient.entries[PAIR(a, b)];
        }
        AddToNode(sums + OffsetOfNode(transform, &position, x, y, z), task % LANES, amount);
      }
    }
  }
}
#else
// A linear transform does not bend.
INLINE void
Accumulate(const MetricInputs * inputs, const Sample * sample, long * moments, Table table)
{}

INLINE PointGradient
FindGradient(const MetricInputs * inputs, const Sample * sample, const Statistics * statistics, const Summary * summary)
{
  const PointGradient found = { (Real4)(0) };
  return found;
}
#endif
