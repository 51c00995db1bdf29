// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// For kernels that work on whole 2D or 3D images and displacement fields, in float. DIMENSION is 2 or 3.
//
// A position is a float4 whose unused components are 0, and an unused side of an image is 1. An affine map is a float16
// that holds its three columns and then its offset.

float4
MapVector(float16 map, float4 vector)
{
  return map.s0123 * vector.x + map.s4567 * vector.y + map.s89ab * vector.z;
}

float4
MapPoint(float16 map, float4 point)
{
  return MapVector(map, point) + map.scdef;
}

int4
VoxelOfItem(void)
{
  return (int4)((int)get_global_id(0), (int)get_global_id(1), (int)get_global_id(2), 0);
}

bool
IsBeyond(int4 voxel, int4 size)
{
  return voxel.x >= size.x || voxel.y >= size.y;
}

Index
NumberOf(int4 voxel, int4 size)
{
  return ((Index)voxel.z * size.y + voxel.y) * size.x + voxel.x;
}

int4
VoxelOfNumber(Index number, int4 size)
{
  const Index line = number / size.x;
  const Index plane = line / size.y;
  return (int4)((int)(number - line * size.x), (int)(line - plane * size.y), (int)plane, 0);
}

// The nearest position between the first voxel and the last. NaN becomes 0.
float4
ClampPosition(float4 position, int4 size)
{
  return fmin(fmax(position, 0.0f), convert_float4(size - 1));
}

// ITK's rule: an image reaches half a voxel past its outer centres.
bool
LiesInside(float4 position, int4 size)
{
  const float4 end = convert_float4(size) - 0.5f;
  return position.x >= -0.5f && position.y >= -0.5f && position.z >= -0.5f && position.x < end.x &&
         position.y < end.y && position.z < end.z;
}

// The distances in the buffer to the neighbours before and after a voxel along each axis, or 0 where there is none.
typedef struct
{
  Index before[3];
  Index after[3];
} Neighbours;

INLINE Neighbours
NeighboursOf(int4 voxel, int4 size)
{
  const Index      plane = (Index)size.x * size.y;
  const Neighbours found = {
    { voxel.x > 0 ? -1 : 0, voxel.y > 0 ? -size.x : 0, voxel.z > 0 ? -plane : 0 },
    { voxel.x + 1 < size.x ? 1 : 0, voxel.y + 1 < size.y ? size.x : 0, voxel.z + 1 < size.z ? plane : 0 }
  };
  return found;
}

// The voxels round a position.
typedef struct
{
  Index  first;
  Index  steps[3];
  float4 fraction;
} Cell;

INLINE Cell
CellAt(float4 position, int4 size)
{
  const float4 inside = ClampPosition(position, size);
  const int4   voxel = min(convert_int4(inside), max(size - 2, (int4)(0)));
  const Cell   cell = { NumberOf(voxel, size),
                        { size.x > 1 ? 1 : 0, size.y > 1 ? size.x : 0, size.z > 1 ? (Index)size.x * size.y : 0 },
                        inside - convert_float4(voxel) };
  return cell;
}

// Defines a function that interpolates linearly in a cell, and also gives the slopes along the three axes.
#define DEFINE_INTERPOLATION(Name, Stored, Value, LOAD)                                       \
  INLINE Value Name(global const Stored * restrict values, Cell cell, Value slopes[3])        \
  {                                                                                           \
    Value planes[2];                                                                          \
    Value alongX[2];                                                                          \
    Value alongY[2];                                                                          \
    UNROLL for (int plane = 0; plane < DIMENSION - 1; ++plane)                                \
    {                                                                                         \
      const Index first = cell.first + plane * cell.steps[2];                                 \
      const Value top = LOAD(values, first);                                                  \
      const Value bottom = LOAD(values, first + cell.steps[1]);                               \
      const Value topSlope = LOAD(values, first + cell.steps[0]) - top;                       \
      const Value bottomSlope = LOAD(values, first + cell.steps[1] + cell.steps[0]) - bottom; \
      const Value upper = top + cell.fraction.x * topSlope;                                   \
      alongX[plane] = topSlope + cell.fraction.y * (bottomSlope - topSlope);                  \
      alongY[plane] = bottom + cell.fraction.x * bottomSlope - upper;                         \
      planes[plane] = upper + cell.fraction.y * alongY[plane];                                \
    }                                                                                         \
    slopes[0] = alongX[0] + cell.fraction.z * (alongX[DIMENSION - 2] - alongX[0]);            \
    slopes[1] = alongY[0] + cell.fraction.z * (alongY[DIMENSION - 2] - alongY[0]);            \
    slopes[2] = planes[DIMENSION - 2] - planes[0];                                            \
    return planes[0] + cell.fraction.z * slopes[2];                                           \
  }

#define LOAD_SCALAR(image, number) (image)[number]
DEFINE_INTERPOLATION(InterpolateWithSlopes, float, float, LOAD_SCALAR)

INLINE float
Interpolate(global const float * restrict image, float4 position, int4 size)
{
  float slopes[3];
  return InterpolateWithSlopes(image, CellAt(position, size), slopes);
}

// A field has DIMENSION floats for each voxel, as ITK's do.
float4
LoadVector(global const float * field, Index number)
{
#if DIMENSION == 3
  return (float4)(vload3(number, field), 0);
#else
  return (float4)(vload2(number, field), 0, 0);
#endif
}

void
StoreVector(global float * field, Index number, float4 vector)
{
#if DIMENSION == 3
  vstore3(vector.xyz, number, field);
#else
  vstore2(vector.xy, number, field);
#endif
}

DEFINE_INTERPOLATION(InterpolateFieldWithSlopes, float, float4, LoadVector)

INLINE float4
InterpolateField(global const float * restrict field, float4 position, int4 size)
{
  float4 slopes[3];
  return InterpolateFieldWithSlopes(field, CellAt(position, size), slopes);
}

// The same, but 0 outside the field, as in ITK's transforms and filters.
INLINE float4
DisplacementAt(global const float * restrict field, float4 position, int4 size)
{
  return LiesInside(position, size) ? InterpolateField(field, position, size) : 0;
}

float4
UnitVector(int axis)
{
  return (float4)(axis == 0, axis == 1, axis == 2, 0);
}
