// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// The derivative of the squared correlation in a window round each voxel. A voxel lies in many windows, so their
// coefficients are averaged over a window once more.

// The means along x and y of f, m, mm and fm, and apart from those of ff.
kernel void
AveragePlanes(global const float * restrict fixed,
              global const float * restrict warped,
              global float4 * restrict means,
              global float * restrict fixedSquares,
              int4    size,
              int4    run,
              Weights alongX,
              Weights alongY)
{
  const int4 start = StartOfRun(run);
  if (IsBeyond(start, size))
  {
    return;
  }
  Window window = { { 0 } };
  Window squaresWindow = { { 0 } };
  for (int y = start.y - 2 * RADIUS; y < min(start.y + run.y, size.y); ++y)
  {
    PREFETCH(fixed + NumberOfNearest(start.x, y + RADIUS + 3, start.z, size));
    PREFETCH(warped + NumberOfNearest(start.x, y + RADIUS + 3, start.z, size));
    const Index row = NumberOfNearest(0, y + RADIUS, start.z, size);
    float4      sums = 0;
    float       squares = 0;
    UNROLL for (int tap = -RADIUS; tap <= RADIUS; ++tap)
    {
      const Index number = row + clamp(start.x + tap, 0, size.x - 1);
      const float weight = alongX.at[tap < 0 ? -tap : tap];
      const float f = fixed[number];
      const float m = warped[number];
      sums += weight * (float4)(f, m, m * m, f * m);
      squares += weight * f * f;
    }
    sums = Slide(&window, sums, alongY);
    squares = Slide(&squaresWindow, squares, alongY).x;
    if (y >= start.y)
    {
      const Index number = NumberOf((int4)(start.x, y, start.z, 0), size);
      means[number] = sums;
      fixedSquares[number] = squares;
    }
  }
}

// A window's derivative by the moving value of one of its voxels is a f + b m + c. This writes (a, b, c).
kernel void
FitWindows(global const float4 * restrict means,
           global const float * restrict fixedSquares,
           global const uchar * restrict weights,
           global float4 * restrict coefficients,
           float   leastProduct,
           int4    size,
           int4    run,
           Weights alongZ)
{
  const int4 start = StartOfRun(run);
  if (IsBeyond(start, size))
  {
    return;
  }
  Window window = { { 0 } };
  Window squaresWindow = { { 0 } };
  for (int z = start.z - 2 * RADIUS_Z; z < min(start.z + run.z, size.z); ++z)
  {
    const Index  next = NumberOfNearest(start.x, start.y, z + RADIUS_Z, size);
    const float4 mean = SLIDE_Z(&window, means[next], alongZ);
    const float  squares = SLIDE_Z(&squaresWindow, (float4)fixedSquares[next], alongZ).x;
    if (z >= start.z)
    {
      const Index number = NumberOf((int4)(start.x, start.y, z, 0), size);
      const float fixedVariance = fmax(squares - mean.x * mean.x, 0.0f);
      const float movingVariance = fmax(mean.z - mean.y * mean.y, 0.0f);
      const float covariance = mean.w - mean.x * mean.y;
      const float a = weights[number] * (2.0f / 255) * covariance / (fixedVariance * movingVariance + leastProduct);
      // With no floor to speak of under this variance, equal images give no force.
      const float b = -a * covariance / (movingVariance + 1e-8f);
      coefficients[number] = (float4)(a, b, -a * mean.x - b * mean.y, 0);
    }
  }
}

kernel void
AddCorrelationForce(global const float * restrict coefficients,
                    global const float * restrict fixed,
                    global const float * restrict warped,
                    FORCE_PARAMETERS,
                    int4    size,
                    int4    run,
                    Weights alongZ)
{
  FOR_EACH_SMOOTHED(coefficients)
  {
    const Index number = NumberOf(voxel, size);
    const float slope = smoothed.x * fixed[number] + smoothed.y * warped[number] + smoothed.z;
    STORE_FORCE(number, slope * GradientAt(warped, voxel, size));
  }
}
