// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// The linear stages compare small blocks of samples by their squared correlation. Each block gives the slope and the
// Gauss-Newton curvature of that for a shift, and the host fits a transform to their sums.
//
// Points are relative to the centre of an image's foreground, in units of the fixed foreground's radius.

#define SIDE (DIMENSION == 3 ? 4 : 8)

// A block's results are three slopes, six curvatures, these three, and where the block lies.
enum
{
  Score = 9,
  Correlation,
  Structure,
  Lever,
  ResultCount = 16
};

// Weighted sums over a block, of the fixed value f, the moving value m and its gradient g.
typedef struct
{
  float  weight, f, m, ff, mm, fm;
  float4 g, fg, mg, squares, products;
} BlockSums;

// Item (block, transform). `field` may be null. It comes before the transform.
kernel void
CompareBlocks(global const float4 * restrict centres,
              int     blockCount,
              float16 sampleSteps,
              global const float16 * restrict transforms,
              int transformCount,
              global const float * restrict fixed,
              global const float * restrict fixedMask,
              int4    fixedSize,
              float16 toFixed,
              global const float * restrict moving,
              global const float * restrict movingMask,
              int4    movingSize,
              float16 toMoving,
              global const float * restrict field,
              int4    fieldSize,
              float16 toField,
              float16 fromField,
              float   leastVariance,
              float   channelWeight,
              int     adds,
              global float16 * restrict results)
{
  const int block = (int)get_global_id(0);
  const int number = (int)get_global_id(1);
  if (block >= blockCount || number >= transformCount)
  {
    return;
  }
  const float16 transform = transforms[number];
  const float4  centre = centres[block];
  // Values are taken relative to these, or their variances would drown in round-off.
  const float fixedBase = Interpolate(fixed, MapPoint(toFixed, centre), fixedSize);
  const float movingBase = Interpolate(moving, MapPoint(toMoving, MapPoint(transform, centre)), movingSize);

  BlockSums sums = { 0 };
  float4    fixedSums = 0;
  for (int sample = 0; sample < 64; ++sample)
  {
    const float4 place = (float4)(sample % SIDE, sample / SIDE % SIDE, sample / (SIDE * SIDE), 0);
    float4       point = centre + MapPoint(sampleSteps, place);
    const float4 inFixed = MapPoint(toFixed, point);
    if (!LiesInside(inFixed, fixedSize))
    {
      continue;
    }
    const float f = Interpolate(fixed, inFixed, fixedSize) - fixedBase;
    float       weight = fixedMask ? Interpolate(fixedMask, inFixed, fixedSize) : 1;
    fixedSums += weight * (float4)(1, f, f * f, 0);
    if (field)
    {
      point += MapVector(fromField, InterpolateField(field, MapPoint(toField, point), fieldSize));
    }
    const float4 inMoving = MapPoint(toMoving, MapPoint(transform, point));
    if (!LiesInside(inMoving, movingSize))
    {
      continue;
    }
    weight *= movingMask ? Interpolate(movingMask, inMoving, movingSize) : 1;
    float        slopes[3];
    const float  m = InterpolateWithSlopes(moving, CellAt(inMoving, movingSize), slopes) - movingBase;
    const float4 g = (float4)(slopes[0], slopes[1], slopes[2], 0);
    const float4 gradient = (float4)(dot(toMoving.s0123, g), dot(toMoving.s4567, g), dot(toMoving.s89ab, g), 0);
    const float4 weighted = weight * gradient;
    sums.weight += weight;
    sums.f += weight * f;
    sums.m += weight * m;
    sums.ff += weight * f * f;
    sums.mm += weight * m * m;
    sums.fm += weight * f * m;
    sums.g += weighted;
    sums.fg += f * weighted;
    sums.mg += m * weighted;
    sums.squares += weighted * gradient;
    sums.products += weighted * gradient.yzxw;
  }

  const float  each = 1 / fmax(sums.weight, 1e-6f);
  const float  f = sums.f * each;
  const float  m = sums.m * each;
  const float4 g = sums.g * each;
  const float  movingVariance = fmax(sums.mm * each - m * m, 0.0f) + 1e-12f;
  const float  covariance = sums.fm * each - f * m;
  const float4 fg = sums.fg * each - f * g;
  const float4 mg = sums.mg * each - m * g;
  const float  perVariances =
    1 / ((fmax(sums.ff * each - f * f, 0.0f) + leastVariance) * (movingVariance + leastVariance));
  const float squared = covariance * covariance * perVariances;

  // A few samples correlate by chance, so the share counts twice.
  const float  share = sums.weight / 64;
  const float  weight = channelWeight * share * share / fmax(fixedSums.x / 64, 1e-3f);
  const float4 slope = weight * covariance * perVariances * (fg - covariance / movingVariance * mg);
  const float  stiffness = weight * squared / movingVariance;
  const float4 squares = stiffness * (sums.squares * each - g * g - mg * mg / movingVariance);
  const float4 products = stiffness * (sums.products * each - g * g.yzxw - mg * mg.yzxw / movingVariance);

  const float4 means = fixedSums / fmax(fixedSums.x, 1e-6f);
  const float  fixedVariance = fmax(means.z - means.y * means.y, 0.0f);
  const float  structure = channelWeight * fixedSums.x / 64 * fixedVariance / (fixedVariance + leastVariance);

  float16 result = (float16)(slope.xyz, squares.xyz, products.xyz, weight * squared * squared, 0, structure, (float4)0);
  result.sa = weight * sqrt(squared * fixedVariance / (fixedVariance + leastVariance));
  global float16 * const out = results + (Index)number * blockCount + block;
  result += adds ? *out : 0;
  result.scdef = MapVector(transform, centre);
  *out = result;
}

// Item (result, run of blocks, transform). Sums the result times each product of two of x, y, z and 1.
kernel void
SumBlocks(global const float * restrict results,
          int blockCount,
          int runLength,
          int runCount,
          global float * restrict sums)
{
  const int result = (int)get_global_id(0);
  const int run = (int)get_global_id(1);
  const int transform = (int)get_global_id(2);
  if (result >= Lever || run >= runCount)
  {
    return;
  }
  float4 linear = 0;
  float4 squares = 0;
  float4 products = 0;
  for (int block = run * runLength; block < min((run + 1) * runLength, blockCount); ++block)
  {
    global const float * const values = results + ((Index)transform * blockCount + block) * ResultCount;
    const float4               lever = (float4)(vload3(0, values + Lever), 1);
    const float4               term = values[result] * lever;
    linear += term;
    squares += term * lever;
    products += term * lever.yzxw;
  }
  global float * const out = sums + (((Index)transform * runCount + run) * Lever + result) * 10;
  vstore4(linear, 0, out);
  vstore3(squares.xyz, 0, out + 4);
  vstore3(products.xyz, 0, out + 7);
}
