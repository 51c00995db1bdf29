// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// A metric's unit: how far a cubic B-spline is from rigid at its control points (Staring et al., 2007). A sample is a
// control point. With HAS_FIXED or HAS_MOVING, that image says how much each counts.

// The penalty and the rigidity.
#define MOMENTS 2
#define SAMPLE_GRADIENT NodeGradient

#define FOR_AXES(axis) UNROLL for (int axis = 0; axis < INPUT_DIMENSION; ++axis)
#define FOR_PAIRS(a, b) FOR_AXES(a) UNROLL for (int b = 0; b <= a; ++b)
#define PAIR(a, b) (a * (a + 1) / 2 + b)
#define NEIGHBORS (INPUT_DIMENSION == 3 ? 27 : 9)
#define ORTHONORMALITY 6
#define PROPERNESS 7

typedef struct
{
  Real value;
  Real gain;
} Summary;

// The derivatives of the displacement at a control point, or the penalty's gradient with respect to them.
typedef struct
{
  Real4 node;
  Real4 first[3];
  Real4 second[6];
} NodeGradient;

INLINE int4
StepToNeighbor(int neighbor)
{
  return (int4)(neighbor % 3 - 1, neighbor / 3 % 3 - 1, INPUT_DIMENSION == 3 ? neighbor / 9 - 1 : 0, 0);
}

// The grid's edge repeats.
INLINE int4
ClampToGrid(const Transform * transform, int4 node)
{
  return clamp(node, (int4)(0), (int4)(transform->size[0] - 1, transform->size[1] - 1, transform->size[2] - 1, 0));
}

INLINE Index
OffsetOfIndex(const Transform * transform, int4 node)
{
  return 4 * (((Index)node.z * transform->size[1] + node.y) * transform->size[0] + node.x);
}

// A neighbour's weight in the derivative along the axes a and b. As in elastix, a pure second derivative is halved.
INLINE Real
WeightOfNeighbor(int4 step, int a, int b)
{
  Real weight = 1;
  FOR_AXES(axis)
  {
    const int  order = (a == axis) + (b == axis);
    const Real along = ComponentOf(convert_float4(step), axis);
    weight *= order == 0 ? (along == 0 ? 4 : 1) / 6.0f : order == 1 ? along / 2 : along == 0 ? -1 : 0.5f;
  }
  return weight;
}

INLINE Real
ReadNearest(global const Input * image, int4 size, Real4 index)
{
  return LiesWithin(index, size) ? InterpolateWithGradient(image, size, index, 0).value : 0;
}

INLINE Real
RigidityOf(const MetricInputs * inputs, int4 node)
{
  const Real4 index = convert_float4(node);
  Sample      sample = { 0 };
  sample.fixed = MapPoint(inputs->constants.nodeToFixed, index);
  Real rigidity = HAS_FIXED ? ReadNearest(inputs->fixed, inputs->geometry.fixedSize, sample.fixed) : 1;
#if HAS_MOVING
#  if APPLIES_INITIAL
  ApplyInitialTransform(inputs, &sample);
#  else
  sample.point = index - 1;
  sample.moving = MapPoint(inputs->constants.nodeToMoving, index);
#  endif
  sample.moving += MapVector(inputs->geometry.shiftToMoving, DisplacementOf(&inputs->transform, sample.point));
  const Real ofMoving = ReadNearest(inputs->moving, inputs->geometry.movingSize, sample.moving);
  rigidity = HAS_FIXED ? fmax(rigidity, ofMoving) : ofMoving;
#endif
  return rigidity * inputs->constants.rigidityScale;
}

INLINE NodeGradient
DerivativesAt(const MetricInputs * inputs, int4 node)
{
  const Transform * const transform = &inputs->transform;
  const Real4             centre = ReadNode(transform, OffsetOfIndex(transform, node));
  NodeGradient            derivatives = { convert_float4(node) };
  UNROLL for (int neighbor = 0; neighbor < NEIGHBORS; ++neighbor)
  {
    const int4  step = StepToNeighbor(neighbor);
    const Real4 displacement =
      (ReadNode(transform, OffsetOfIndex(transform, ClampToGrid(transform, node + step))) - centre) *
      inputs->constants.displacementScale;
    FOR_AXES(a)
    {
      derivatives.first[a] += WeightOfNeighbor(step, a, NO_AXIS) * displacement;
    }
    FOR_PAIRS(a, b)
    {
      derivatives.second[PAIR(a, b)] += WeightOfNeighbor(step, a, b) * displacement;
    }
  }
  return derivatives;
}

// Returns the penalty with these weights, and replaces the derivatives with half its gradient.
INLINE Real
Penalize(const MetricInputs * inputs, const float * weights, NodeGradient * derivatives)
{
  const Real4 * const axes = inputs->constants.axes;
  Real4               slopes[3] = { (Real4)(0), (Real4)(0), (Real4)(0) };
  Real4               columns[3] = { axes[0], axes[1], axes[2] };
  FOR_AXES(a)
  {
    slopes[a] = derivatives->first[a] * ComponentOf(inputs->constants.inverseSpacings, a);
    columns[a] += slopes[a];
  }

  const Real handedness = dot(axes[0], cross(axes[1], axes[2]));
  const Real growth = dot(columns[0], cross(columns[1], columns[2])) - handedness;
  Real       penalty = weights[PROPERNESS] * growth * growth;
  FOR_AXES(a)
  {
    derivatives->first[a] = weights[PROPERNESS] * growth * cross(columns[(a + 1) % 3], columns[(a + 2) % 3]);
  }
  FOR_PAIRS(a, b)
  {
    const Real strain = dot(axes[a], slopes[b]) + dot(slopes[a], columns[b]);
    penalty += weights[ORTHONORMALITY] * strain * strain;
    derivatives->first[a] += weights[ORTHONORMALITY] * strain * columns[b];
    derivatives->first[b] += weights[ORTHONORMALITY] * strain * columns[a];

    Real4 * const second = derivatives->second + PAIR(a, b);
    penalty += weights[PAIR(a, b)] * dot(*second, *second);
    *second *= weights[PAIR(a, b)];
  }
  FOR_AXES(a)
  {
    derivatives->first[a] *= ComponentOf(inputs->constants.inverseSpacings, a);
  }
  return penalty;
}

INLINE void
Accumulate(const MetricInputs * inputs, const Sample * sample, long * moments, Table table)
{
  const int4 node = PixelAt(sample->number, inputs->geometry.nodeCounts);
  const Real rigidity = RigidityOf(inputs, node);
  if (rigidity != 0)
  {
    NodeGradient derivatives = DerivativesAt(inputs, node);
    const Real   penalty = Penalize(inputs, inputs->constants.valueWeights, &derivatives);
    moments[0] += ToFixedPoint(inputs, rigidity * fmin(penalty, (Real)1000));
    moments[1] += ToFixedPoint(inputs, rigidity);
  }
}

INLINE Summary
Summarize(const MetricInputs * inputs, const Statistics * statistics)
{
  const Real    share = statistics->moments[1] > 0 ? (Real)1 / statistics->moments[1] : 0;
  const Summary summary = { statistics->moments[0] * share * inputs->constants.valueFactor,
                            share * inputs->sampling.valueToFixedPoint * inputs->constants.gainFactor };
  return summary;
}

// The node's w is 0 if there is nothing to add.
INLINE NodeGradient
FindGradient(const MetricInputs * inputs, const Sample * sample, const Statistics * statistics, const Summary * summary)
{
  const int4   node = PixelAt(sample->number, inputs->geometry.nodeCounts);
  const Real   rigidity = RigidityOf(inputs, node);
  NodeGradient gradient = { (Real4)(0) };
  if (rigidity != 0)
  {
    gradient = DerivativesAt(inputs, node);
    Penalize(inputs, inputs->constants.gradientWeights, &gradient);
    gradient.node.w = rigidity * inputs->sampling.gradientToFixedPoint;
  }
  return gradient;
}

INLINE void
AddSampleGradients(const Transform * transform, local const NodeGradient * gradients, int count, global long * sums)
{
  FOR_GROUP(task, count * NEIGHBORS)
  {
    local const NodeGradient * const gradient = gradients + task / NEIGHBORS;
    if (gradient->node.w == 0)
    {
      continue;
    }
    // As in elastix, the gradient repeats beyond the edge too, so a step over it weighs as one back from there.
    const int4 node = convert_int4((Real4)(gradient->node.xyz, 0));
    const int4 wanted = StepToNeighbor(task % NEIGHBORS);
    const int4 target = ClampToGrid(transform, node + wanted);
    const int4 step = 2 * (target - node) - wanted;
    Real4      amount = 0;
    FOR_AXES(a)
    {
      amount += WeightOfNeighbor(step, a, NO_AXIS) * gradient->first[a];
    }
    FOR_PAIRS(a, b)
    {
      amount += WeightOfNeighbor(step, a, b) * gradient->second[PAIR(a, b)];
    }
    FOR_AXES(axis)
    {
      AddToDerivative(sums + OffsetOfIndex(transform, target) + axis, ComponentOf(amount, axis) * gradient->node.w);
    }
  }
}
