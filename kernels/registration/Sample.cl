// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// From a sample's number to its places: in the fixed image, in the transform's frame and in the moving image.
//
// The host repeats Sampling and Scene, whose members are all vectors of 16 bytes.

#define AT_RANDOM_PIXELS 0
#define AT_RANDOM_COORDINATES 1
#define ON_LATTICE 2
#define AT_GIVEN_POINTS 3

typedef struct
{
  int4  launch;  // The first sample, the end, the samples per batch, and which half of the statistics to use.
  uint4 random;  // The key, and the number of the draw.
  int4  method;  // The kind, whether the mask applies, and the number of cells.
  int4  counts;  // Of the lattice's points, or of the cells.
  Real4 low;     // Of the box to draw from, or the lattice's first point.
  Real4 high;    // Of that box, or the lattice's step.
  Real4 region;  // The sides of a random part of the box, if w is not 0.
  Real4 factors; // From a statistic to fixed point, and from a force; the least valid share; the metric's weight.
} Sampling;

typedef struct
{
  int4      fixedSize;
  int4      movingSize;
  int4      nodeCounts;
  MaskShape fixedMask;
  MaskShape movingMask;
  Map       shiftToMoving; // From a physical displacement to the moving image's indices.
  Map       slopeToForce;  // From a slope along those indices to a physical one of about 1 at most.
  Real4     tuning[4];     // The metric's own.
} Scene;

#define WORLD_PARAMETERS                                                                                               \
  Sampling sampling, Scene scene, global const Input *restrict fixed, global const Input *restrict moving,             \
    global const uchar *restrict fixedMask, global const uchar *restrict movingMask, global const int *restrict cells, \
    global const Real4 *restrict points, global const Map *restrict routes, global const long *restrict shapes,        \
    global const Real *restrict initialNodes, global const Real *restrict parameters

typedef struct
{
  Sampling             sampling;
  Scene                scene;
  global const Input * fixed;
  global const Input * moving;
  global const uchar * fixedMask;
  global const uchar * movingMask;
  global const int *   cells;
  global const Real4 * points; // In pairs: an index in the fixed image, and one in the moving image.
  global const Map *   routes;
  global const long *  shapes;
  global const Real *  initialNodes;
  Transform            transform;
} World;

#define THE_WORLD                                                                                       \
  {                                                                                                     \
    sampling, scene, fixed, moving, fixedMask, movingMask, cells, points, routes, shapes, initialNodes, \
      LoadTransform(parameters, scene.nodeCounts)                                                       \
  }

typedef struct
{
  int   number;
  Real4 fixed;
  Real4 frame;
  Real4 moving;
} Sample;

INLINE bool
IsAllowed(const World * world, Real4 index)
{
  return !world->sampling.method.y || LiesInMask(world->scene.fixedMask, world->fixedMask, index);
}

// Tries random points, in the box or else in the cells, until one is allowed.
INLINE bool
DrawPoint(const World * world, int number, bool usesCells, Real4 low, Real4 high, Real4 * index)
{
  const Sampling * const sampling = &world->sampling;
  const Real4            last = convert_float4(world->scene.fixedSize - 1);
  for (int attempt = 0; attempt < (usesCells ? 1024 : 64); ++attempt)
  {
    const uint4 bits = RandomBits((uint4)((uint)number, (uint)attempt, sampling->random.zw), sampling->random.xy);
    Real4       point = low + UniformOf(bits) * (high - low);
    if (usesCells)
    {
      const int4 cell = PixelAt(world->cells[mul_hi(bits.w, (uint)sampling->method.z)], sampling->counts);
      point = last == 0 ? (Real4)(0) : CELL_SIDE * (convert_float4(cell) + UniformOf(bits)) - 0.5f;
    }
    *index = sampling->method.x == AT_RANDOM_PIXELS ? floor(point + 0.5f) : point;
    if (all((*index >= 0) & (*index <= last)) && IsAllowed(world, *index))
    {
      return true;
    }
  }
  return false;
}

// Returns whether there is such a sample in the fixed image's mask.
INLINE bool
PlaceInFixed(const World * world, int number, Real4 * index)
{
  const Sampling * const sampling = &world->sampling;
  if (sampling->method.x == AT_GIVEN_POINTS)
  {
    *index = world->points[2 * number];
    return true;
  }
  if (sampling->method.x == ON_LATTICE)
  {
    *index = sampling->low + convert_float4(PixelAt(number, sampling->counts)) * sampling->high;
    return IsAllowed(world, *index);
  }

  bool  usesCells = sampling->method.z > 0;
  Real4 low = sampling->low;
  Real4 high = sampling->high;
  if (sampling->region.w != 0)
  {
    // All samples find the same region. With a mask, it lies round a point of the mask, so that it is never empty.
    const Real4 sides = (Real4)(sampling->region.xyz, 0);
    Real4       corner;
    DrawPoint(world, -1, usesCells, low, high - sides, &corner);
    low = clamp(usesCells ? corner - sides / 2 : corner, low, fmax(low, high - sides));
    high = low + sides;
    usesCells = false;
  }
  return DrawPoint(world, number, usesCells, low, high, index);
}

// A route is an affine map of the fixed image's index, and a linear one of each displacement that comes before.
INLINE Real4
FollowRoute(const World * world, int route, Real4 index, const Real4 * displacements)
{
  global const Map * const maps = world->routes + route * (DEFORMATIONS + 1);
  Real4                    point = Mapped(maps[0], index);
  UNROLL for (int stage = 0; stage < min(route, DEFORMATIONS); ++stage)
  {
    point += Turned(maps[1 + stage], displacements[stage]);
  }
  return point;
}

// The initial transform has a route to each of its DEFORMATIONS deformations, then to the frame and to the moving
// image.
INLINE void
ApplyInitialTransform(const World * world, Sample * sample)
{
  const int kinds[DEFORMATIONS + 1] = { DEFORMATION_KINDS };
  Real4     displacements[DEFORMATIONS + 1];
  UNROLL for (int stage = 0; stage < DEFORMATIONS; ++stage)
  {
    global const long * const shape = world->shapes + 5 * stage;
    const Deformation         deformation = { kinds[stage],
                                              world->initialNodes + shape[0],
                                              { (int)shape[1], (int)shape[2], (int)shape[3], 1 } };
    const Position            position = PositionAt(FollowRoute(world, stage, sample->fixed, displacements));
    displacements[stage] = Displace(&deformation, &position, NO_AXIS);
  }
  sample->frame = FollowRoute(world, DEFORMATIONS, sample->fixed, displacements);
  sample->moving = FollowRoute(world, DEFORMATIONS + 1, sample->fixed, displacements);
}

// Returns whether the sample lands where the metric can use it.
INLINE bool
PlaceInMoving(const World * world, Sample * sample)
{
  ApplyInitialTransform(world, sample);
  sample->moving += Turned(world->scene.shiftToMoving, DisplacementOf(&world->transform, sample->frame));
  return (!READS_IMAGES || LiesWithin(sample->moving, world->scene.movingSize)) &&
         LiesInMask(world->scene.movingMask, world->movingMask, sample->moving);
}

INLINE Real
FixedValueOf(const World * world, const Sample * sample)
{
  return Probe(world->fixed, world->scene.fixedSize, sample->fixed, FIXED_ORDER).w;
}

INLINE Real4
MovingProbeOf(const World * world, const Sample * sample)
{
  return Probe(world->moving, world->scene.movingSize, sample->moving, MOVING_ORDER);
}

// For a metric whose sample changes it by `slope` for each unit of the moving image's value.
INLINE Pull
PullOfSlope(const World * world, const Sample * sample, Real4 probe, Real slope)
{
  const Real4 force = clamp(Turned(world->scene.slopeToForce, probe), (Real4)(-16), (Real4)(16));
  const Pull  pull = { sample->frame, (Real4)(force.xyz, 0) * (slope * world->sampling.factors.y) };
  return pull;
}

INLINE long
ToFixedPoint(const World * world, Real value)
{
  return (long)(value * world->sampling.factors.x + 0.5f);
}

// What the samples add up to. A metric's unit comes next, and defines:
//
//   MOMENTS      how many sums it keeps, beside any table
//   Tally()      adds a sample to them
//   Summary      starts with `value`, and `gain`, which turns the spread forces into the derivative
//   Summarize()  is called by the whole group, which has SHARED_REALS of local memory
//   FindPull()   a sample's Pull or, with OWN_PULL defined as its type, what SpreadOwnPulls() takes
typedef struct
{
  long                count; // Of the valid samples, and at least 1.
  global const long * moments;
  global const long * table;
  local Real *        shared;
  local Real4 *       scratch;
} Statistics;
