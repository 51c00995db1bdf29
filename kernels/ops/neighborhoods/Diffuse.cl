// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#define PARAMETERS , Real4 inverseSpacing, Real exponentScale, Real timeStep
#define ARGUMENTS , inverseSpacing, exponentScale, timeStep

// What enters the pixel through the face on one side of an axis. The gradient is that at the middle of the face.
INLINE Real
Inflow(Window window, int axis, int side, Real4 inverseSpacing, Real exponentScale)
{
  const Real across =
    ((Real)AlongAxes(window, axis, side, -1, 0) - (Real)At(window, 0, 0, 0, 0)) * ComponentOf(inverseSpacing, axis);
  Real squaredGradient = across * across;
  UNROLL for (int other = 0; other < DIMENSION; ++other)
  {
    if (other != axis)
    {
      const Real along = (CentralDifference(window, other, -1, 0) + CentralDifference(window, other, axis, side)) / 2 *
                         ComponentOf(inverseSpacing, other);
      squaredGradient += along * along;
    }
  }
  return across * exp(squaredGradient * exponentScale);
}

INLINE Output
Evaluate(Window window PARAMETERS)
{
  Real change = 0;
  UNROLL for (int axis = 0; axis < DIMENSION; ++axis)
  {
    change +=
      Inflow(window, axis, 1, inverseSpacing, exponentScale) + Inflow(window, axis, -1, inverseSpacing, exponentScale);
  }
  return At(window, 0, 0, 0, 0) + timeStep * change;
}
