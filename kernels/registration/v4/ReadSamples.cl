// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// Reads an image, and its gradient, where a transform takes the samples. It follows Voxels.cl and Deform.cl.

// Routes are those of DeviceChain: one to each deformation, then to the mask and to the image.
INLINE float4
FollowRoute(global const float16 * restrict routes, int route, float4 start, const float4 * displacements)
{
  global const float16 * const maps = routes + route * (DEFORMATIONS + 1);
  float4                       position = MapPoint(maps[0], start);
  UNROLL_CHAIN for (int step = 0; step < min(route, DEFORMATIONS); ++step)
  {
    position += MapVector(maps[1 + step], displacements[step]);
  }
  return position;
}

// The position must lie inside.
INLINE float
ReadNearest(global const float * restrict image, float4 position, int4 size)
{
  const float4 whole = floor(position);
  return image[NumberOf(min(convert_int4(whole) - (position - whole >= 0.5f), size - 1), size)];
}

// ITK's central differences: along the physical axes, half a voxel each way, and 0 where either point is outside.
INLINE float4
FindDifferences(global const float * restrict image, float4 position, int4 size, float16 halfSteps, float8 edges)
{
  float4 differences = 0;
  UNROLL for (int axis = 0; axis < DIMENSION; ++axis)
  {
    const float4 step = MapVector(halfSteps, UnitVector(axis));
    const float4 before = position - step;
    const float4 after = position + step;
    if (all((fmin(before, after) >= edges.lo) & (fmax(before, after) < edges.hi)))
    {
      differences += UnitVector(axis) * (Interpolate(image, after, size) - Interpolate(image, before, size));
    }
  }
  return differences;
}

// A sample is a position in the virtual domain: one of the points or, without them, a voxel. The field, if there is
// one, displaces it before the routes start. `nodePositions` and `maskPositions` may take the place of the routes to
// the first deformation and to the mask. Without an image, a valid sample reads 1. The mask, the filtered slopes along
// the image's axes and the gradients may be null too.
kernel void
ReadSamples(long firstItem,
            long count,
            global const float * restrict points,
            int4 domainSize,
            global const float * restrict field,
            float16 physicalToDomain,
            global const float16 * restrict routes,
            global const long * restrict shapes,
            global const float * restrict nodes,
            global const float * restrict nodePositions,
            global const float * restrict image,
            int4 size,
            int  picksNearest,
            global const float * restrict mask,
            global const float * restrict maskPositions,
            int4  maskSize,
            float outside,
            global float * restrict values,
            global const float * restrict slopesX,
            global const float * restrict slopesY,
            global const float * restrict slopesZ,
            float16 halfSteps,
            float8  edges,
            float16 toGradient,
            global float * restrict gradients)
{
  const Index number = (Index)firstItem + (Index)get_global_id(0);
  if (number >= count)
  {
    return;
  }
  float4 start = points ? LoadVector(points, number) : convert_float4(VoxelOfNumber(number, domainSize));
  if (field)
  {
    start += MapVector(physicalToDomain, DisplacementAt(field, start, domainSize));
  }
  float4 displacements[DEFORMATIONS + 1];
  UNROLL_CHAIN for (int step = 0; step < DEFORMATIONS; ++step)
  {
    const Deformation deformation = DeformationOfShape(KindOf(step), nodes, shapes + 5 * step);
    const Position    position = PositionAt(nodePositions && step == 0 ? LoadVector(nodePositions, number)
                                                                    : FollowRoute(routes, step, start, displacements));
    displacements[step] = Displace(&deformation, &position, NO_AXIS);
  }

  const float4 position = FollowRoute(routes, DEFORMATIONS + 1, start, displacements);
  bool         isValid = !image || LiesInside(position, size);
  if (isValid && mask)
  {
    const float4 inMask =
      maskPositions ? LoadVector(maskPositions, number) : FollowRoute(routes, DEFORMATIONS, start, displacements);
    isValid = LiesInside(inMask, maskSize) && ReadNearest(mask, inMask, maskSize) != 0;
  }
  values[number] = !isValid       ? outside
                   : !image       ? 1
                   : picksNearest ? ReadNearest(image, position, size)
                                  : Interpolate(image, position, size);
  if (gradients)
  {
    float4 slopes = 0;
    if (isValid && slopesX)
    {
      slopes = (float4)(Interpolate(slopesX, position, size),
                        Interpolate(slopesY, position, size),
                        DIMENSION == 3 ? Interpolate(slopesZ, position, size) : 0,
                        0);
    }
    else if (isValid)
    {
      slopes = FindDifferences(image, position, size, halfSteps, edges);
    }
    StoreVector(gradients, number, MapVector(toGradient, slopes));
  }
}
