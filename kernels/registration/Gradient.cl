// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// The weighted sum of the metrics' derivatives, and arithmetic on vectors of parameters, four at a time.

#define FOR_QUADS(quad) for (int quad = get_global_id(0); quad < layout.quadCount; quad += get_global_size(0))
#define GRADIENT_PARAMETERS                                                                                  \
  CostLayout layout, global long4 *                       sums, global const TermValue *restrict termValues, \
    global const Real4 *restrict scales, global LogEntry *rows
#define GRADIENT_ARGUMENTS layout, sums, termValues, scales, rows
#define ROW(number) (rows + (number)*layout.rowLength)
#define STATE_OF(number) (ROW(number)->state)
#define TERMS_OF(number) (ROW(number) + 1)
#define PARTS_OF(number) (TERMS_OF(number) + layout.termCount)

Real4
DerivativeOf(int term, int quad, bool clears, CostLayout layout, global long4 * sums, Real gain)
{
  long4 total = 0;
  for (int copy = 0; copy < layout.copyCount; ++copy)
  {
    global long4 * const sum = sums + (long)(term * layout.copyCount + copy) * layout.quadCount + quad;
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
TakeScaledGradient(int quad, GRADIENT_PARAMETERS)
{
  Real4 gradient = 0;
  bool  isValid = true;
  for (int term = 0; term < layout.termCount; ++term)
  {
    const TermValue termValue = termValues[term];
    gradient += DerivativeOf(term, quad, true, layout, sums, termValue.gain) * termValue.weight;
    isValid &= !isnan(termValue.value);
  }
  return isValid ? gradient * scales[quad] : (Real4)(0);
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
    FOR_QUADS(quad)
    {
      const Real4 value = DerivativeOf(term, quad, false, layout, sums, termValues[term].gain);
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
  FOR_QUADS(quad)
  {
    const Real4 value = TakeScaledGradient(quad, GRADIENT_ARGUMENTS);
    part += (Real2)(dot(value, value), dot(value, other[quad]));
    gradient[quad] = value;
    if (step != 0)
    {
      parameters[quad] -= step * value * scales[quad];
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
  FOR_QUADS(quad)
  {
    part += (Real2)(dot(one[quad], one[quad]), dot(one[quad], other[quad]));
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
  FOR_QUADS(quad)
  {
    result[quad] = factors.one * one[quad] + (factors.other + factors.scaledOther * scales[quad]) * other[quad];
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
  FOR_QUADS(quad)
  {
    to[quad] = from[quad] + sigma * scales[quad] * NormalOf(RandomBits(random, quad, 0));
  }
}
