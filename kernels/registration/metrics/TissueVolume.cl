// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// A metric's unit: the mean squared difference of tissue volume (Yin et al., 2009). The moving image's density is
// multiplied by the determinant of the whole transform's spatial Jacobian.

#define MOMENTS 1
#define SAMPLE_GRADIENT SlopeGradient
#define AddSampleGradients AddSlopeGradients

typedef struct
{
  Real value;
  Real gain;
} Summary;

// How a sample's point and its moving index change along each axis of the fixed image.
typedef struct
{
  Real4 point[3];
  Real4 moving[3];
} Tangents;

INLINE Real4
FollowRouteAlong(const MetricInputs * inputs, int route, int axis, const Real4 * slopes)
{
  return AddDisplacements(inputs, route, inputs->routes[route * (DEFORMATIONS + 1)].columns[axis], slopes);
}

INLINE Tangents
TangentsOf(const MetricInputs * inputs, const Sample * sample)
{
  Real4 displacements[DEFORMATIONS + 1];
  Real4 slopes[3][DEFORMATIONS + 1];
  UNROLL_CHAIN for (int step = 0; step < DEFORMATIONS; ++step)
  {
    const Deformation deformation = DeformationOfShape(KindOf(step), inputs->initialNodes, inputs->shapes + 5 * step);
    const Position    position = PositionAt(FollowRoute(inputs, step, sample->fixed, displacements));
    AffineMap         jacobian = { { (Real4)(0) } };
    displacements[step] = Displace(&deformation, &position, NO_AXIS);
    UNROLL for (int axis = 0; axis < INPUT_DIMENSION; ++axis)
    {
      jacobian.columns[axis] = Displace(&deformation, &position, axis);
    }
    UNROLL for (int axis = 0; axis < INPUT_DIMENSION; ++axis)
    {
      slopes[axis][step] = MapVector(jacobian, FollowRouteAlong(inputs, step, axis, slopes[axis]));
    }
  }

  AffineMap jacobian = { { (Real4)(0) } };
  UNROLL for (int axis = 0; axis < INPUT_DIMENSION; ++axis)
  {
    jacobian.columns[axis] = SlopeOf(&inputs->transform, sample->point, axis);
  }
  Tangents tangents = { { (Real4)(0) }, { (Real4)(0), (Real4)(0), (Real4)(0, 0, 1, 0) } };
  UNROLL for (int axis = 0; axis < INPUT_DIMENSION; ++axis)
  {
    tangents.point[axis] = FollowRouteAlong(inputs, DEFORMATIONS, axis, slopes[axis]);
    tangents.moving[axis] = FollowRouteAlong(inputs, DEFORMATIONS + 1, axis, slopes[axis]) +
                            MapVector(inputs->geometry.shiftToMoving, MapVector(jacobian, tangents.point[axis]));
  }
  return tangents;
}

// The determinant's gradient with respect to one of the moving index's tangents.
INLINE Real4
CofactorsOf(const MetricInputs * inputs, const Tangents * tangents, int axis)
{
  return cross(tangents->moving[(axis + 1) % 3], tangents->moving[(axis + 2) % 3]) * inputs->constants.volumeRatio;
}

INLINE Real
DeterminantOf(const MetricInputs * inputs, const Tangents * tangents)
{
  return dot(tangents->moving[0], CofactorsOf(inputs, tangents, 0));
}

INLINE Real
DensityOf(const MetricInputs * inputs, Real value)
{
  return (value - inputs->constants.air) * inputs->constants.densityScale;
}

INLINE Real
ExcessOf(const MetricInputs * inputs, const Sample * sample, Real determinant)
{
  const Real excess = determinant * DensityOf(inputs, sample->movingValue) - DensityOf(inputs, sample->fixedValue);
  return clamp(excess, (Real)-16, (Real)16);
}

INLINE void
Accumulate(const MetricInputs * inputs, const Sample * sample, long * moments, Table table)
{
  const Tangents tangents = TangentsOf(inputs, sample);
  const Real     excess = ExcessOf(inputs, sample, DeterminantOf(inputs, &tangents));
  moments[0] += ToFixedPoint(inputs, excess * excess);
}

INLINE Summary
Summarize(const MetricInputs * inputs, const Statistics * statistics)
{
  const Summary summary = { statistics->moments[0] / inputs->sampling.valueToFixedPoint / statistics->count *
                              inputs->constants.valueFactor,
                            inputs->constants.gainFactor / statistics->count };
  return summary;
}

INLINE SlopeGradient
FindGradient(const MetricInputs * inputs, const Sample * sample, const Statistics * statistics, const Summary * summary)
{
  const Tangents tangents = TangentsOf(inputs, sample);
  const Real     determinant = DeterminantOf(inputs, &tangents);
  const Real     excess = ExcessOf(inputs, sample, determinant);
  const Real     factor = excess * DensityOf(inputs, sample->movingValue) * inputs->constants.volumeWeight *
                      inputs->sampling.gradientToFixedPoint;

  SlopeGradient found = { sample->point, GradientThroughImage(inputs, sample, excess * determinant).gradient };
  UNROLL for (int axis = 0; axis < INPUT_DIMENSION; ++axis)
  {
    const Real4 * const shifts = inputs->geometry.shiftToMoving.columns;
    const Real4         cofactors = factor * CofactorsOf(inputs, &tangents, axis);
    const Real4 physical = (Real4)(dot(shifts[0], cofactors), dot(shifts[1], cofactors), dot(shifts[2], cofactors), 0);
    UNROLL for (int slope = 0; slope < INPUT_DIMENSION; ++slope)
    {
      found.ofSlopes[slope] += physical * ComponentOf(tangents.point[axis], slope);
    }
  }
  return found;
}
