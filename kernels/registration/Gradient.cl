// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// The weighted sum of the metrics' derivatives. The work groups share out the parameters, four at a time.

#define FOR_QUADS(quadIndex) FOR_QUADS_OF(get_group_id(0), quadIndex)
#define FOR_QUADS_OF(group, quadIndex)                                                          \
  NO_UNROLL for (int quadIndex = group * GROUP + get_local_id(0); quadIndex < layout.quadCount; \
                 quadIndex += layout.groupCount * GROUP)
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
  global long4 * const first = sums + (long)term * layout.copyCount * layout.quadCount + quadIndex;
  long4                total = 0;
#pragma unroll 4
  for (int copy = 0; copy < layout.copyCount; ++copy)
  {
    total += first[(long)copy * layout.quadCount];
  }
  NO_UNROLL for (int copy = 0; clears && copy < layout.copyCount; ++copy)
  {
    first[(long)copy * layout.quadCount] = 0;
  }
  return convert_float4(total) * gain;
}

// Clears the sums. If a metric had too few samples, the gradient is 0.
INLINE Real4
TakeScaledGradient(int quadIndex, GRADIENT_PARAMETERS)
{
  Real4       gradient = 0;
  bool        isValid = true;
  const Real4 scale = scales[quadIndex];
  NO_UNROLL for (int term = 0; term < layout.termCount; ++term)
  {
    const TermValue termValue = termValues[term];
    gradient += DerivativeOf(term, quadIndex, true, layout, sums, termValue.gain) * termValue.weight;
    isValid &= !isnan(termValue.value);
  }
  return isValid ? gradient * scale : (Real4)(0);
}

INLINE void
RecordParts(int group, int row, Real2 part, CostLayout layout, global LogEntry * rows, local Real4 * scratch)
{
  const Real4 sum = SumOverGroup((Real4)(part, 0, 0), scratch);
  if (get_local_id(0) == 0)
  {
    const DotProducts products = { sum.x, sum.y };
    PARTS_OF(row)[group].products = products;
  }
}

INLINE DotProducts
SumParts(int row, CostLayout layout, global const LogEntry * rows, local Real4 * scratch)
{
  Real4 sum = 0;
  FOR_GROUP(group, layout.groupCount)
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
MeasureTerms(int            group,
             int            count,
             CostLayout     layout,
             global long4 * sums,
             global const TermValue * restrict termValues,
             global Real * parts,
             local Real4 * scratch)
{
  NO_UNROLL for (int term = 0; term < count; ++term)
  {
    Real4 part = 0;
    FOR_QUADS_OF(group, quadIndex)
    {
      const Real4 value = DerivativeOf(term, quadIndex, false, layout, sums, termValues[term].gain);
      part += value * value;
    }
    part = SumOverGroup(part, scratch);
    if (get_local_id(0) == 0)
    {
      parts[term * layout.groupCount + group] = dot(part, (Real4)(1));
    }
  }
}

// Keeps the gradient, and moves against it. The products are the gradient's with itself and with the other vector.
INLINE void
CollectAndMove(int group,
               int row,
               GRADIENT_PARAMETERS,
               global Real4 *       gradient,
               global const Real4 * other,
               global Real4 *       parameters,
               Real                 step,
               local Real4 *        scratch)
{
  MeasureTerms(group,
               layout.measuredTermCount,
               layout,
               sums,
               termValues,
               (global Real *)(PARTS_OF(row) + layout.groupCount),
               scratch);
  Real2 part = 0;
  FOR_QUADS_OF(group, quadIndex)
  {
    // A load that followed a store would wait by itself.
    const Real4 otherValue = other[quadIndex];
    const Real4 parameter = parameters[quadIndex];
    const Real4 scale = scales[quadIndex];
    const Real4 value = TakeScaledGradient(quadIndex, GRADIENT_ARGUMENTS);
    part += (Real2)(dot(value, value), dot(value, otherValue));
    gradient[quadIndex] = value;
    if (step != 0)
    {
      parameters[quadIndex] = parameter - step * value * scale;
    }
  }
  RecordParts(group, row, part, layout, rows, scratch);
  FOR_GROUP(term, group == 0 ? layout.termCount : 0)
  {
    TERMS_OF(row)[term].term = termValues[term];
  }
}
