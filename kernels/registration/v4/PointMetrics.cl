// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// The metrics that compare one pair of values at a time. It follows Totals.cl and NoValue.cl.
//
// A metric gets each sample's image gradient in `forces`, and scales it by its own slope there. The result is the
// sample's part of the derivative, with respect to a displacement of that sample.

// Of the valid samples, and about the centres: (1, f, m, (f - m)^2) and (ff, mm, fm).
kernel void
SumMoments(STRETCH_PARAMETERS,
           global const float * restrict fixed,
           global const float * restrict moving,
           float2          centres,
           global Totals * records)
{
  ItemTotals own = NO_TOTALS;
  FOR_EACH_IN_STRETCH(number)
  {
    if (AreValid(fixed[number], moving[number]))
    {
      const float f = fixed[number] - centres.x;
      const float m = moving[number] - centres.y;
      AddToSum(&own, 0, (float4)(1, f, m, (f - m) * (f - m)));
      AddToSum(&own, 1, (float4)(f * f, m * m, f * m, 0));
    }
  }
  WRITE_TOTALS(own)
}

// The slope is the gain times (f - ratio m), about the centres.
kernel void
ApplyLinearSlopes(STRETCH_PARAMETERS,
                  global const float * restrict fixed,
                  global const float * restrict moving,
                  float2 centres,
                  float  ratio,
                  float  gain,
                  global float * restrict forces)
{
  FOR_EACH_IN_STRETCH(number)
  {
    const float slope = gain * ((fixed[number] - centres.x) - ratio * (moving[number] - centres.y));
    StoreVector(forces, number, AreValid(fixed[number], moving[number]) ? slope * LoadVector(forces, number) : 0);
  }
}

kernel void
ApplyDemonsSlopes(STRETCH_PARAMETERS,
                  global const float * restrict fixed,
                  global const float * restrict moving,
                  float squaredSpacing,
                  float leastDifference,
                  float leastDenominator,
                  global float * restrict forces)
{
  FOR_EACH_IN_STRETCH(number)
  {
    const float4 gradient = LoadVector(forces, number);
    const float  difference = fixed[number] - moving[number];
    const float  denominator = difference * difference / squaredSpacing + dot(gradient, gradient);
    const bool   isStill =
      !AreValid(fixed[number], moving[number]) || fabs(difference) < leastDifference || denominator < leastDenominator;
    StoreVector(forces, number, isStill ? 0 : gradient * (difference / denominator));
  }
}

kernel void
FindRange(STRETCH_PARAMETERS, global const float * restrict values, global Totals * records)
{
  ItemTotals own = NO_TOTALS;
  FOR_EACH_IN_STRETCH(number)
  {
    if (values[number] != NO_VALUE)
    {
      AddToRange(&own, values[number]);
    }
  }
  WRITE_TOTALS(own)
}
