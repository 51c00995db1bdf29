// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// The weighted sum of the metrics' derivatives, and arithmetic on vectors of parameters, four at a time.

#define FOR_QUADS(quadIndex) \
  for (int quadIndex = get_global_id(0); quadIndex < layout.quadCount; quadIndex += get_global_size(0))
#define GRADIENT_PARAMETERS                                                                                  \
  CostLayout layout, global long4 *                       sums, global const TermValue *restrict termValues, \
    global const Real4 *restrict scales, global LogEntry *rows
#define GRADIENT_ARGUMENTS layout, sums, termValues, scales, rows
#define ROW(number) (rows + (number)*layout.rowLength)
#define STATE_OF(number) (ROW(number)->state)
#define TERMS_OF(number) (ROW(number) + 1)
#define PARTS_OF(number) (TERMS_OF(number) + layout.termCount)

Real4
DerivativeOf(int term, int quadIndex, bool clears, CostLayout layout, global long4 * sums, Real gain)
{
  long4 total = 0;
  for (int copy = 0; copy < layout.copyCount; ++copy)
  {
    global long4 * const sum = sums + (long)(term * layout.copyCount + copy) * layout.quadCount + quadIndex;
    total += *sum;
    if (clears)
    {
      *sum = 0;
    }
  }
  return convert_float4(total) * gain;
}

// Clears the sums. If a metric had too few samples, the gradient is 0.
INLINE Real4
TakeScaledGradient(int quadIndex, GRADIENT_PARAMETERS)
{
  Real4 gradient = 0;
  bool  isValid = true;
  for (int term = 0; term < layout.termCount; ++term)
  {
    const TermValue termValue = termValues[term];
    gradient += DerivativeOf(term, quadIndex, true, layout, sums, termValue.gain) * termValue.weight;
    isValid &= !isnan(termValue.value);
  }
  return isValid ? gradient * scales[quadIndex] : (Real4)(0);
}

INLINE void
RecordParts(int row, Real2 part, CostLayout layout, global LogEntry * rows, local Real4 * scratch)
{
  const Real4 sum = SumOverGroup((Real4)(part, 0, 0), scratch);
  if (get_local_id(0) == 0)
  {
    const DotProducts products = { sum.x, sum.y };
    PARTS_OF(row)[get_group_id(0)].products = products;
  }
}

INLINE DotProducts
SumParts(int row, CostLayout layout, global const LogEntry * rows, local Real4 * scratch)
{
  Real4 sum = 0;
  FOR_GROUP(group, get_num_groups(0))
  {
    const DotProducts part = PARTS_OF(row)[group].products;
    sum += (Real4)(part.square, part.product, 0, 0);
  }
  sum = SumOverGroup(sum, scratch);
  const DotProducts products = { sum.x, sum.y };
  return products;
}

// Each group's part of the squared length of each of the first terms' derivatives.
INLINE void
MeasureTerms(int            count,
             CostLayout     layout,
             global long4 * sums,
             global const TermValue * restrict termValues,
             global Real * parts,
             local Real4 * scratch)
{
  for (int term = 0; term < count; ++term)
  {
    Real4 part = 0;
    FOR_QUADS(quadIndex)
    {
      const Real4 value = DerivativeOf(term, quadIndex, false, layout, sums, termValues[term].gain);
      part += value * value;
    }
    part = SumOverGroup(part, scratch);
    if (get_local_id(0) == 0)
    {
      parts[term * get_num_groups(0) + get_group_id(0)] = dot(part, (Real4)(1));
    }
  }
}

// Keeps the gradient, and moves against it. The products are the gradient's with itself and with the other vector.
INLINE void
CollectAndMove(int row,
               GRADIENT_PARAMETERS,
               global Real4 *       gradient,
               global const Real4 * other,
               global Real4 *       parameters,
               Real                 step,
               local Real4 *        scratch)
{
  MeasureTerms(
    layout.measuredTermCount, layout, sums, termValues, (global Real *)(PARTS_OF(row) + get_num_groups(0)), scratch);
  Real2 part = 0;
  FOR_QUADS(quadIndex)
  {
    const Real4 value = TakeScaledGradient(quadIndex, GRADIENT_ARGUMENTS);
    part += (Real2)(dot(value, value), dot(value, other[quadIndex]));
    gradient[quadIndex] = value;
    if (step != 0)
    {
      parameters[quadIndex] -= step * value * scales[quadIndex];
    }
  }
  RecordParts(row, part, layout, rows, scratch);
  for (int term = get_global_id(0); term < layout.termCount; term += get_global_size(0))
  {
    TERMS_OF(row)[term].term = termValues[term];
  }
}

GROUP_KERNEL void
Collect(int row, GRADIENT_PARAMETERS, global Real4 * gradient, global const Real4 * other)
{
  local Real4 scratch[GROUP];
  CollectAndMove(row, GRADIENT_ARGUMENTS, gradient, other, gradient, 0, scratch);
}

// For relative weights.
GROUP_KERNEL void
MeasureDerivatives(CostLayout     layout,
                   global long4 * sums,
                   global const TermValue * restrict termValues,
                   global Real * parts)
{
  local Real4 scratch[GROUP];
  MeasureTerms(layout.termCount, layout, sums, termValues, parts, scratch);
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
  RecordParts(row, part, layout, rows, scratch);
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
