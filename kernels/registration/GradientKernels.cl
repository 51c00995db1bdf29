// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// What optimizers do with the gradient, and arithmetic on vectors of parameters.

GROUP_KERNEL void
Collect(int row, GRADIENT_PARAMETERS, global Real4 * gradient, global const Real4 * other)
{
  local Real4 scratch[GROUP];
  CollectAndMove(get_group_id(0), row, GRADIENT_ARGUMENTS, gradient, other, gradient, 0, scratch);
}

// For relative weights.
GROUP_KERNEL void
MeasureDerivatives(CostLayout     layout,
                   global long4 * sums,
                   global const TermValue * restrict termValues,
                   global Real * parts)
{
  local Real4 scratch[GROUP];
  MeasureTerms(get_group_id(0), layout.termCount, layout, sums, termValues, parts, scratch);
}

// One group scales each weight by the first derivative's length over its own.
GROUP_KERNEL void
BalanceWeights(CostLayout layout, global const Real * restrict parts, int groups, global TermValue * termValues)
{
  FOR_GROUP(term, layout.termCount)
  {
    Real2 squares = 0;
    for (int group = 0; group < groups; ++group)
    {
      squares += (Real2)(parts[group], parts[term * groups + group]);
    }
    termValues[term].weight *= squares.y > 0 ? sqrt(squares.x) * rsqrt(squares.y) : 1;
  }
}

// The products of one vector with itself and with another.
GROUP_KERNEL void
Multiply(int row, CostLayout layout, global LogEntry * rows, global const Real4 * one, global const Real4 * other)
{
  local Real4 scratch[GROUP];
  Real2       part = 0;
  FOR_QUADS(quadIndex)
  {
    part += (Real2)(dot(one[quadIndex], one[quadIndex]), dot(one[quadIndex], other[quadIndex]));
  }
  RecordParts(get_group_id(0), row, part, layout, rows, scratch);
}

GROUP_KERNEL void
Combine(CostLayout           layout,
        global const Real4 * scales,
        Coefficients         factors,
        global const Real4 * one,
        global const Real4 * other,
        global Real4 *       result)
{
  FOR_QUADS(quadIndex)
  {
    result[quadIndex] =
      factors.one * one[quadIndex] + (factors.other + factors.scaledOther * scales[quadIndex]) * other[quadIndex];
  }
}

// Padding has the scale 0, so it stays 0.
GROUP_KERNEL void
Perturb(CostLayout           layout,
        global const Real4 * scales,
        RandomStream         random,
        Real                 sigma,
        global const Real4 * from,
        global Real4 *       to)
{
  FOR_QUADS(quadIndex)
  {
    to[quadIndex] = from[quadIndex] + sigma * scales[quadIndex] * NormalOf(RandomBits(random, quadIndex, 0));
  }
}
