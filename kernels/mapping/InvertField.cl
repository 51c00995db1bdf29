// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// Inverts a displacement field by Newton's method. Positions are the field's continuous indices.

enum
{
  MostEvaluations = 60
};

// Where the field takes a position, as seen from `origin`, and that map's derivatives. Beyond its grid, the field goes
// on as the linear map `beyond`.
INLINE float4
Follow(global const float * restrict field,
       int4    size,
       float16 toIndex,
       float16 beyond,
       float4  position,
       float4  origin,
       float4  columns[3])
{
  const float4 inside = ClampPosition(position, size);
  const float4 excess = position - inside;
  const float4 displacement = InterpolateFieldWithSlopes(field, CellAt(inside, size), columns);
  UNROLL for (int axis = 0; axis < 3; ++axis)
  {
    const float4 unit = UnitVector(axis);
    const bool   isBeyond = ComponentOf(excess, axis) != 0 || ComponentOf(convert_float4(size), axis) == 1;
    columns[axis] = isBeyond && axis < DIMENSION ? MapVector(beyond, unit) : unit + MapVector(toIndex, columns[axis]);
  }
  return (inside - origin) + MapVector(toIndex, displacement) + MapVector(beyond, excess);
}

INLINE float4
Solve(const float4 columns[3], float4 right)
{
  const float4 first = cross(columns[1], columns[2]);
  const float4 scaled = (float4)(dot(first, right),
                                 dot(cross(columns[2], columns[0]), right),
                                 dot(cross(columns[0], columns[1]), right),
                                 0);
  const float  determinant = dot(first, columns[0]);
  return scaled / copysign(fmax(fabs(determinant), 1e-9f), determinant);
}

// `errors` may be null. It gets the physical distance by which each voxel's answer misses.
kernel void
InvertField(global const float * restrict field,
            int4    size,
            float16 toIndex,
            float16 toPhysical,
            float16 beyond,
            global float * restrict inverse,
            global float * restrict errors,
            int4    inverseSize,
            float16 toTarget,
            float16 toFirstGuess,
            int     firstPlane)
{
  const int4 voxel = VoxelOfItem() + (int4)(0, 0, firstPlane, 0);
  if (IsBeyond(voxel, inverseSize))
  {
    return;
  }
  const float4 target = MapPoint(toTarget, convert_float4(voxel));
  float4       best = MapPoint(toFirstGuess, convert_float4(voxel));
  float4       bestMiss = INFINITY;
  float4       step = 0;
  for (int evaluation = 0; evaluation < MostEvaluations; ++evaluation)
  {
    float4       columns[3];
    const float4 miss = Follow(field, size, toIndex, beyond, best + step, target, columns);
    if (dot(miss, miss) < dot(bestMiss, bestMiss))
    {
      best += step;
      bestMiss = miss;
      step = -Solve(columns, miss);
      // Where the field is compressed, the derivatives hold only nearby.
      step *= fmin(1.0f, (1 + 2 * fast_length(miss)) / fmax(fast_length(step), 1e-9f));
      if (dot(miss, miss) < 1e-6f)
      {
        break;
      }
    }
    else
    {
      // A crease between cells can bar Newton's direction. The miss itself then leads on.
      step = dot(step, step) > 1e-4f * dot(bestMiss, bestMiss) ? 0.4f * step : -bestMiss;
    }
  }
  const Index number = NumberOf(voxel, inverseSize);
  StoreVector(inverse, number, MapVector(toPhysical, best - target));
  if (errors)
  {
    errors[number] = length(MapVector(toPhysical, bestMiss));
  }
}
