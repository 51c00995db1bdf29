// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// The weighted sum of the metrics' derivatives, and arithmetic on vectors of parameters, four at a time.
//
// A row of the log holds the optimizer's state, each metric's outcome, and each group's part of two dot products.
// `layout` is the numbers of metrics, of fours and of copies of the sums, and the length of a row.

#define FOR_FOURS(four) for (int four = get_global_id(0); four < layout.y; four += get_global_size(0))
#define GRADIENT_PARAMETERS                                                                                    \
  int4 layout, global long4 *sums, global const Real4 *restrict outcomes, global const Real4 *restrict scales, \
    global Real4 *rows
#define GRADIENT_ARGUMENTS layout, sums, outcomes, scales, rows
#define ROW(number) (rows + (number)*layout.w)
#define PARTS_OF(number) (ROW(number) + 1 + layout.x)

Real4
DerivativeOf(int metric, int four, bool clears, int4 layout, global long4 * sums, Real gain)
{
  long4 total = 0;
  for (int copy = 0; copy < layout.z; ++copy)
  {
    global long4 * const sum = sums + (long)(metric * layout.z + copy) * layout.y + four;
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
TakeScaledGradient(int four, GRADIENT_PARAMETERS)
{
  Real4 gradient = 0;
  bool  isValid = true;
  for (int metric = 0; metric < layout.x; ++metric)
  {
    const Real4 outcome = outcomes[metric];
    gradient += DerivativeOf(metric, four, true, layout, sums, outcome.y) * outcome.w;
    isValid &= !isnan(outcome.x);
  }
  return isValid ? gradient * scales[four] : (Real4)(0);
}

INLINE void
RecordParts(int row, Real2 part, int4 layout, global Real4 * rows, local Real4 * scratch)
{
  const Real4 sum = SumOverGroup((Real4)(part, 0, 0), scratch);
  if (get_local_id(0) == 0)
  {
    PARTS_OF(row)[get_group_id(0)] = sum;
  }
}

INLINE Real2
SumParts(int row, int4 layout, global const Real4 * rows, local Real4 * scratch)
{
  Real4 sum = 0;
  FOR_GROUP(group, get_num_groups(0))
  {
    sum += PARTS_OF(row)[group];
  }
  return SumOverGroup(sum, scratch).lo;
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
  Real2 part = 0;
  FOR_FOURS(four)
  {
    const Real4 value = TakeScaledGradient(four, GRADIENT_ARGUMENTS);
    part += (Real2)(dot(value, value), dot(value, other[four]));
    gradient[four] = value;
    if (step != 0)
    {
      parameters[four] -= step * value * scales[four];
    }
  }
  RecordParts(row, part, layout, rows, scratch);
  for (int metric = get_global_id(0); metric < layout.x; metric += get_global_size(0))
  {
    ROW(row)[1 + metric] = outcomes[metric];
  }
}

GROUP_KERNEL void
Collect(int row, GRADIENT_PARAMETERS, global Real4 * gradient, global const Real4 * other)
{
  local Real4 scratch[GROUP];
  CollectAndMove(row, GRADIENT_ARGUMENTS, gradient, other, gradient, 0, scratch);
}

// For relative weights: each group's part of each derivative's squared length.
GROUP_KERNEL void
MeasureDerivatives(int4 layout, global long4 * sums, global const Real4 * restrict outcomes, global Real * parts)
{
  local Real4 scratch[GROUP];
  for (int metric = 0; metric < layout.x; ++metric)
  {
    Real4 part = 0;
    FOR_FOURS(four)
    {
      const Real4 value = DerivativeOf(metric, four, false, layout, sums, outcomes[metric].y);
      part += value * value;
    }
    part = SumOverGroup(part, scratch);
    if (get_local_id(0) == 0)
    {
      parts[metric * get_num_groups(0) + get_group_id(0)] = dot(part, (Real4)(1));
    }
  }
}

// One group scales each weight by the first derivative's length over its own.
GROUP_KERNEL void
BalanceWeights(int4 layout, global const Real * restrict parts, int groups, global Real4 * outcomes)
{
  FOR_GROUP(metric, layout.x)
  {
    Real2 squares = 0;
    for (int group = 0; group < groups; ++group)
    {
      squares += (Real2)(parts[group], parts[metric * groups + group]);
    }
    outcomes[metric].w *= squares.y > 0 ? sqrt(squares.x) * rsqrt(squares.y) : 1;
  }
}

// The products of one vector with itself and with another.
GROUP_KERNEL void
Multiply(int row, int4 layout, global Real4 * rows, global const Real4 * one, global const Real4 * other)
{
  local Real4 scratch[GROUP];
  Real2       part = 0;
  FOR_FOURS(four)
  {
    part += (Real2)(dot(one[four], one[four]), dot(one[four], other[four]));
  }
  RecordParts(row, part, layout, rows, scratch);
}

// factors.x * one + (factors.y + factors.z * scales) * other.
GROUP_KERNEL void
Combine(int4                 layout,
        global const Real4 * scales,
        Real4                factors,
        global const Real4 * one,
        global const Real4 * other,
        global Real4 *       result)
{
  FOR_FOURS(four)
  {
    result[four] = factors.x * one[four] + (factors.y + factors.z * scales[four]) * other[four];
  }
}

// Padding has the scale 0, so it stays 0.
GROUP_KERNEL void
Perturb(int4                 layout,
        global const Real4 * scales,
        uint4                random,
        Real                 sigma,
        global const Real4 * from,
        global Real4 *       to)
{
  FOR_FOURS(four)
  {
    to[four] = from[four] + sigma * scales[four] * NormalOf(RandomBits((uint4)((uint)four, 0, random.zw), random.xy));
  }
}
