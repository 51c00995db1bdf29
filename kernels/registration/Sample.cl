// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// From a sample's number to its positions: in the fixed image, in the transform's space and in the moving image.
// The metric's MetricConstants come before this file.

#define METRIC_PARAMETERS SAMPLE_PARAMETERS, global const Real * restrict parameters
#define SAMPLE_PARAMETERS                                                                                   \
  Sampling sampling, LevelGeometry geometry, MetricConstants constants, global const Input *restrict fixed, \
    global const Input *restrict moving, global const uchar *restrict fixedMask,                            \
    global const uchar *restrict movingMask, global const int *restrict cells,                              \
    global const PointPair *restrict points, global const AffineMap *restrict routes,                       \
    global const long *restrict shapes, global const Real *restrict initialNodes

typedef struct
{
  Sampling                 sampling;
  LevelGeometry            geometry;
  MetricConstants          constants;
  global const Input *     fixed;
  global const Input *     moving;
  global const uchar *     fixedMask;
  global const uchar *     movingMask;
  global const int *       cells;
  global const PointPair * points;
  global const AffineMap * routes;
  global const long *      shapes;
  global const Real *      initialNodes;
  global const Real *      parameters;
  Transform                transform;
  int                      frame; // Of a series. The pointers and the transform are that frame's.
  int                      group; // This one's number among the work groups that share the samples.
  int                      groupCount;
} MetricInputs;

#define METRIC_INPUTS                                                                                                 \
  {                                                                                                                   \
    sampling, geometry, constants, fixed, moving, fixedMask, movingMask, cells, points, routes, shapes, initialNodes, \
      parameters, LoadTransform(parameters, geometry.nodeCounts), 0, get_group_id(0), get_num_groups(0)               \
  }

enum
{
  NotPlaced,
  PlacedInFixed,
  PlacedInBoth
};

typedef struct
{
  int   number;
  int   placement;
  Real  fixedValue;
  Real  movingValue;
  Real4 fixed;
  Real4 point; // In the transform's space.
  Real4 moving;
  Real4 movingGradient; // Along the image's axes.
} Sample;
typedef char SampleFitsItsRoom[sizeof(Sample) == SampleBytes ? 1 : -1];

INLINE void
SelectFrame(MetricInputs * inputs, int frame)
{
  if (!IS_SERIES || frame == inputs->frame)
  {
    return;
  }
  const LevelGeometry * const geometry = &inputs->geometry;
  const Index                 steps = frame - inputs->frame;
  inputs->frame = frame;
  inputs->fixed += steps * geometry->fixedSize.x * geometry->fixedSize.y * geometry->fixedSize.z;
  inputs->moving += steps * geometry->movingSize.x * geometry->movingSize.y * geometry->movingSize.z;
  inputs->fixedMask += steps * StrideOfFrames(geometry->fixedMask);
  inputs->movingMask += steps * StrideOfFrames(geometry->movingMask);
  inputs->routes += steps * (DEFORMATIONS + 2) * (DEFORMATIONS + 1);
  inputs->shapes += steps * 5 * DEFORMATIONS;
  inputs->parameters += steps * geometry->frameValueCount;
  inputs->transform = LoadTransform(inputs->parameters, geometry->nodeCounts);

  // Unless a metric compares them, each frame has random points of its own.
  inputs->sampling.random.purpose += COMPARES_FRAMES ? 0 : 256 * (int)steps;
}

// The samples that a work group takes at a time. Those of a series lie in one frame, and are numbered within it.
typedef struct
{
  int first;
  int count;
} Batch;

#if IS_SERIES && !SHARES_SUMS
// Each group has a frame to itself, and so that frame's sums.
#  define FOR_BATCHES(start, inputs)                                                                  \
    for (int start = max((inputs)->sampling.first, (inputs)->group * (inputs)->sampling.frameStride); \
         start < min((inputs)->sampling.end, ((inputs)->group + 1) * (inputs)->sampling.frameStride); \
         start += (inputs)->sampling.batchSize)
#else
#  define FOR_BATCHES(start, inputs)                                                            \
    for (int start = (inputs)->sampling.first + (inputs)->group * (inputs)->sampling.batchSize; \
         start < (inputs)->sampling.end;                                                        \
         start += (inputs)->groupCount * (inputs)->sampling.batchSize)
#endif

INLINE Batch
EnterBatch(MetricInputs * inputs, int start)
{
  const Sampling * const sampling = &inputs->sampling;
  SelectFrame(inputs, IS_SERIES ? start / sampling->frameStride : 0);
  const int   first = IS_SERIES ? start % sampling->frameStride : start;
  const Batch batch = { first,
                        min(sampling->batchSize, (IS_SERIES ? sampling->samplesPerFrame : sampling->end) - first) };
  return batch;
}

INLINE bool
IsAllowed(const MetricInputs * inputs, Real4 index)
{
  return !inputs->sampling.usesMask || LiesInMask(inputs->geometry.fixedMask, inputs->fixedMask, index);
}

// Tries random points, in the box or else in the cells, until one is allowed.
INLINE bool
DrawPoint(const MetricInputs * inputs, int number, bool usesCells, Real4 low, Real4 high, Real4 * index)
{
  const Sampling * const sampling = &inputs->sampling;
  const Real4            last = convert_float4(inputs->geometry.fixedSize - 1);
  for (int attempt = 0; attempt < (usesCells ? 1024 : 64); ++attempt)
  {
    const uint4 bits = RandomBits(sampling->random, number, attempt);
    Real4       point = low + UniformOf(bits) * (high - low);
    if (usesCells)
    {
      const int4 cell = PixelAt(inputs->cells[mul_hi(bits.w, (uint)sampling->cellCount)], sampling->cellsPerAxis);
      point = last == 0 ? (Real4)(0) : CellSide * (convert_float4(cell) + UniformOf(bits)) - 0.5f;
    }
    *index = sampling->kind == AtRandomPixels ? floor(point + 0.5f) : point;
    if (all((*index >= 0) & (*index <= last)) && IsAllowed(inputs, *index))
    {
      return true;
    }
  }
  return false;
}

// Returns whether there is such a sample in the fixed image's mask.
INLINE bool
PlaceInFixed(const MetricInputs * inputs, int number, Real4 * index)
{
  const Sampling * const sampling = &inputs->sampling;
  if (READS_CONTROL_POINTS && sampling->kind == AtControlPoints)
  {
    return true;
  }
  if (sampling->kind == AtGivenPoints)
  {
    *index = inputs->points[number].fixed;
    return true;
  }
  if (sampling->kind == OnLattice)
  {
    *index = sampling->latticeStart + convert_float4(PixelAt(number, sampling->latticeSize)) * sampling->latticeStep;
    return IsAllowed(inputs, *index);
  }

  bool  usesCells = sampling->cellCount > 0;
  Real4 low = sampling->boxLow;
  Real4 high = sampling->boxHigh;
  if (CAN_USE_REGION && sampling->usesRegion)
  {
    // All samples find the same region. With a mask, it lies round a point of the mask, so that it is never empty.
    const Real4 sides = sampling->regionSize;
    Real4       corner;
    DrawPoint(inputs, -1, usesCells, low, high - sides, &corner);
    low = clamp(usesCells ? corner - sides / 2 : corner, low, fmax(low, high - sides));
    high = low + sides;
    usesCells = false;
  }
  return DrawPoint(inputs, number, usesCells, low, high, index);
}

INLINE Real4
AddDisplacements(const MetricInputs * inputs, int route, Real4 point, const Real4 * displacements)
{
  UNROLL_CHAIN for (int step = 0; step < min(route, DEFORMATIONS); ++step)
  {
    point += MapVector(inputs->routes[route * (DEFORMATIONS + 1) + 1 + step], displacements[step]);
  }
  return point;
}

// A route is an affine map of the fixed image's index, and a linear one of each displacement that comes before.
INLINE Real4
FollowRoute(const MetricInputs * inputs, int route, Real4 index, const Real4 * displacements)
{
  return AddDisplacements(inputs, route, MapPoint(inputs->routes[route * (DEFORMATIONS + 1)], index), displacements);
}

// The initial transform has a route to each of its DEFORMATIONS deformations, then to the transform's space and to
// the moving image.
INLINE void
ApplyInitialTransform(const MetricInputs * inputs, Sample * sample)
{
  Real4 displacements[DEFORMATIONS + 1];
  UNROLL_CHAIN for (int step = 0; step < DEFORMATIONS; ++step)
  {
    const Deformation deformation = DeformationOfShape(KindOf(step), inputs->initialNodes, inputs->shapes + 5 * step);
    const Position    position = PositionAt(FollowRoute(inputs, step, sample->fixed, displacements));
    displacements[step] = Displace(&deformation, &position, NO_AXIS);
  }
  sample->point = FollowRoute(inputs, DEFORMATIONS, sample->fixed, displacements);
  sample->moving = FollowRoute(inputs, DEFORMATIONS + 1, sample->fixed, displacements);
}

// Returns whether the sample lands where the metric can use it.
INLINE bool
ApplyTransform(const MetricInputs * inputs, Sample * sample)
{
  sample->moving += MapVector(inputs->geometry.shiftToMoving, DisplacementOf(&inputs->transform, sample->point));
  return (!READS_IMAGES || LiesWithin(sample->moving, inputs->geometry.movingSize)) &&
         LiesInMask(inputs->geometry.movingMask, inputs->movingMask, sample->moving);
}

// With READS_PATCHES, `pixels` has a patch for each sample of the launch in place of the image. Patches.h explains.
INLINE ValueAndGradient
InterpolateSample(global const Input * restrict pixels, int4 size, int numberInLaunch, Real4 index, int order)
{
  if (!READS_PATCHES)
  {
    return InterpolateWithGradient(pixels, size, index, order);
  }
  const int                  taps = order == 0 ? 3 : order + 1;
  global const Input * const patch =
    pixels + numberInLaunch * (PatchHeaderLength + taps * taps * (INPUT_DIMENSION == 3 ? taps : 1));
  const Real4 corner = (Real4)(patch[0], patch[1], patch[2], 0);
  return InterpolateWithGradient(patch + PatchHeaderLength, (int4)(taps), index - corner, order);
}

// The part of a sample that does not depend on the parameters.
INLINE Sample
DrawSample(const MetricInputs * inputs, int number)
{
  Sample sample = { number };
  if (!PlaceInFixed(inputs, number, &sample.fixed))
  {
    return sample;
  }
  sample.placement = READS_CONTROL_POINTS ? PlacedInBoth : PlacedInFixed;
  if (!READS_CONTROL_POINTS)
  {
    ApplyInitialTransform(inputs, &sample);
  }
  if (READS_IMAGES && !COMPARES_FRAMES)
  {
    const int numberInLaunch = number - inputs->sampling.first;
    sample.fixedValue =
      InterpolateSample(inputs->fixed, inputs->geometry.fixedSize, numberInLaunch, sample.fixed, FIXED_ORDER).value;
  }
  return sample;
}

// The rest of it.
INLINE Sample
MapSample(const MetricInputs * inputs, Sample sample)
{
  if (READS_CONTROL_POINTS || sample.placement == NotPlaced || !ApplyTransform(inputs, &sample))
  {
    return sample;
  }
  sample.placement = PlacedInBoth;
  if (READS_IMAGES)
  {
    const int              numberInLaunch = sample.number - inputs->sampling.first;
    const ValueAndGradient moving =
      InterpolateSample(inputs->moving, inputs->geometry.movingSize, numberInLaunch, sample.moving, MOVING_ORDER);
    sample.movingValue = moving.value;
    sample.movingGradient = moving.gradient;
  }
  return sample;
}

// For a metric whose sample changes it by `slope` for each unit of the moving image's value.
INLINE PointGradient
GradientThroughImage(const MetricInputs * inputs, const Sample * sample, Real slope)
{
  const Real4 gradient =
    clamp(MapVector(inputs->geometry.gradientToPhysical, sample->movingGradient), (Real4)(-16), (Real4)(16));
  const PointGradient found = { sample->point,
                                (Real4)(gradient.xyz, 0) * (slope * inputs->sampling.gradientToFixedPoint) };
  return found;
}

INLINE long
ToFixedPoint(const MetricInputs * inputs, Real value)
{
  return (long)(value * inputs->sampling.valueToFixedPoint + 0.5f);
}

// The counts are of the valid samples, and of those in the fixed mask.
INLINE TermValue
MakeTermValue(const Sampling * sampling, Real value, Real gain, Real validCount, Real placedCount)
{
  const Real      share = placedCount > 0 ? validCount / placedCount : -1;
  const TermValue found = { share > 0 && share >= sampling->leastValidShare ? value : NAN,
                            gain / sampling->gradientToFixedPoint,
                            share,
                            sampling->weight };
  return found;
}

// What the samples add up to. A metric's unit comes next, and defines:
//
//   MOMENTS         how many sums it keeps, beside any table
//   Accumulate()    adds a sample to them, and calls AddToTable()
//   Summary         starts with `value`, and `gain`, which turns the sums of the points' gradients into the derivative
//   Summarize()     is called by the whole group, which has SHARED_REALS of local memory
//   FindGradient()  a sample's PointGradient or, with SAMPLE_GRADIENT defined as its type, what AddSampleGradients()
//                   takes
typedef struct
{
  long                count; // Of the valid samples, and at least 1.
  global const long * moments;
  global const long * table;
  local Real *        shared;
  local Real4 *       scratch;
  bool                needsValue; // Only one group's is used.
} Statistics;
