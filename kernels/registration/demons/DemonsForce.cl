// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// The update of ITK's Demons functions. The moving image is read as the resampler reads it, so that positions keep
// their precision however large it is. Each item of these kernels takes `run` voxels, a group's width apart.

// As in DemonsGradient.
#define SYMMETRIC 0
#define FIXED 1
#define WARPED_MOVING 2
#define MAPPED_MOVING 3

// A warped pixel that has no value.
#define OUTSIDE FLT_MAX

// The map from voxels to positions in the moving image has the layout of a float16's, and 32 bits of fraction.
#define WARP_PARAMETERS                                                                           \
  long firstItem, int run, int4 size, global const float *restrict movingPixels, int4 movingSize, \
    long16 voxelToMoving, float16 displacementToMoving

#define FOR_EACH_VOXEL(number)                                                          \
  for (Index lane = (Index)get_local_id(0),                                             \
             number = ((Index)firstItem + (Index)get_global_id(0) - lane) * run + lane, \
             end = min(number + run * GROUP, (Index)size.x * size.y * size.z);          \
       number < end;                                                                    \
       number += GROUP)

#define MOVING_IMAGE                                                                     \
  {                                                                                      \
    movingPixels, { movingSize.x, movingSize.y, movingSize.z, 1 },                       \
      { 1, movingSize.x, (Index)movingSize.x * movingSize.y, 0 }, (Real4)(0), (Real4)(0) \
  }

INLINE Position
Shifted(Position position, float4 shift)
{
  UNROLL for (int axis = 0; axis < DIMENSION; ++axis)
  {
    ShiftCoordinate(&position, axis, ComponentOf(shift, axis));
  }
  return position;
}

INLINE Position
MapVoxel(int4 voxel, long16 map, float4 shift)
{
  const long4 mapped = map.s0123 * (long)voxel.x + map.s4567 * (long)voxel.y + map.s89ab * (long)voxel.z + map.scdef;
  Position    position;
  UNROLL for (int axis = 0; axis < DIMENSION; ++axis)
  {
    SetCoordinate(&position, axis, axis == 0 ? mapped.x : axis == 1 ? mapped.y : mapped.z);
  }
  return Shifted(position, shift);
}

// ITK's diffeomorphic Demons keeps the warped image in the moving image's type, whose greatest value marks the outside.
kernel void
WarpMoving(WARP_PARAMETERS,
           global const float * restrict field,
           global float * restrict warped,
           int   truncates,
           float greatest)
{
  const Image moving = MOVING_IMAGE;
  FOR_EACH_VOXEL(number)
  {
    const Position position =
      MapVoxel(VoxelOfNumber(number, size), voxelToMoving, MapVector(displacementToMoving, LoadVector(field, number)));
    const float value = IsInside(&moving, &position) ? InterpolateLinear(&moving, &position) : greatest;
    warped[number] = value >= greatest ? OUTSIDE : truncates ? trunc(value) : value;
  }
}

// Central differences, and 0 along an axis that lacks a neighbour.
INLINE float4
FixedSlopes(global const float * restrict pixel, Neighbours near)
{
  float4 slopes = 0;
  UNROLL for (int axis = 0; axis < DIMENSION; ++axis)
  {
    if (near.before[axis] != 0 && near.after[axis] != 0)
    {
      slopes += (pixel[near.after[axis]] - pixel[near.before[axis]]) / 2 * UnitVector(axis);
    }
  }
  return slopes;
}

// Central differences, and one-sided ones beside the edge or the outside.
INLINE float4
WarpedSlopes(global const float * restrict pixel, Neighbours near)
{
  float4 slopes = 0;
  UNROLL for (int axis = 0; axis < DIMENSION; ++axis)
  {
    const Index before = pixel[near.before[axis]] == OUTSIDE ? 0 : near.before[axis];
    const Index after = pixel[near.after[axis]] == OUTSIDE ? 0 : near.after[axis];
    slopes += (pixel[after] - pixel[before]) * (before != 0 && after != 0 ? 0.5f : 1) * UnitVector(axis);
  }
  return slopes;
}

// The differences across a step along each physical axis, and 0 where that leaves the image.
INLINE float4
MappedSlopes(const Image * moving, Position position, float16 halfSteps)
{
  float4 slopes = 0;
  for (int axis = 0; axis < DIMENSION; ++axis)
  {
    const float4   halfStep = MapVector(halfSteps, UnitVector(axis));
    const Position before = Shifted(position, -halfStep);
    const Position after = Shifted(position, halfStep);
    if (IsInside(moving, &before) && IsInside(moving, &after))
    {
      slopes += (InterpolateLinear(moving, &after) - InterpolateLinear(moving, &before)) * UnitVector(axis);
    }
  }
  return slopes;
}

// Writes each voxel's update or, with `adds`, the field plus that. The result may be the field. Without a warped image,
// it interpolates the moving one. Each group sums its squared differences, its squared updates and its voxels.
GROUP_KERNEL void
FindUpdate(WARP_PARAMETERS,
           global const float * field,
           global const float * restrict warped,
           global const float * restrict fixed,
           int4           fixedSize,
           int4           firstInFixed,
           int            gradientType,
           float16        slopesToGradient,
           float16        halfSteps,
           float          leastDifference,
           float          differenceWeight,
           float          leastDenominator,
           int            adds,
           global float * result,
           global float4 * restrict groupSums)
{
  const Image moving = MOVING_IMAGE;
  float4      sums = 0;
  FOR_EACH_VOXEL(number)
  {
    const int4   voxel = VoxelOfNumber(number, size);
    const bool   mapsVoxel = !warped || gradientType == MAPPED_MOVING;
    const float4 displacement = mapsVoxel || adds ? LoadVector(field, number) : (float4)(0);

    const Position position = MapVoxel(voxel, voxelToMoving, MapVector(displacementToMoving, displacement));
    const float    value = warped                         ? warped[number]
                           : IsInside(&moving, &position) ? InterpolateLinear(&moving, &position)
                                                          : OUTSIDE;
    float4         update = 0;
    if (value != OUTSIDE)
    {
      global const float * const fixedPixel = fixed + NumberOf(voxel + firstInFixed, fixedSize);

      float4 slopes = gradientType == MAPPED_MOVING ? MappedSlopes(&moving, position, halfSteps) : (float4)(0);
      if (gradientType == SYMMETRIC || gradientType == FIXED)
      {
        slopes += FixedSlopes(fixedPixel, NeighboursOf(voxel + firstInFixed, fixedSize));
      }
      if (gradientType == SYMMETRIC || gradientType == WARPED_MOVING)
      {
        slopes += WarpedSlopes(warped + number, NeighboursOf(voxel, size));
      }
      const float4 gradient = MapVector(slopesToGradient, slopes);
      const float  difference = *fixedPixel - value;
      const float  denominator = dot(gradient, gradient) + differenceWeight * difference * difference;
      if (!(fabs(difference) < leastDifference || denominator < leastDenominator))
      {
        update = difference / denominator * gradient;
      }
      sums += (float4)(difference * difference, dot(update, update), 1, 0);
    }
    StoreVector(result, number, adds ? displacement + update : update);
  }

  local float4 scratch[GROUP];
  sums = SumOverGroup(sums, scratch);
  if (get_local_id(0) == 0)
  {
    groupSums[firstItem / GROUP + get_group_id(0)] = sums;
  }
}
