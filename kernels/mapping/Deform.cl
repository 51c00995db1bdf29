// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// Displacements, and their slopes, from a grid of nodes: a B-spline's or a displacement field's. The nodes of a
// kernel spline are its landmarks, as itkOclTransformTree.h lists them.
//
// A kind is a B-spline's order, or one of these.
#define LANDMARK_SPLINE (-2)
#define LINEAR_FIELD (-1)
#define NEAREST_FIELD 0

#define NO_AXIS (-1)

// Whether a position outside a field gets the displacement of the nearest one inside, and not zero.
#ifndef FIELDS_REPEAT_EDGE
#  define FIELDS_REPEAT_EDGE 0
#endif

// For loops over the deformations of a chain. Unrolled, they take compile time with the square of its length.
#if DEFORMATIONS > 2
#  define UNROLL_CHAIN _Pragma("unroll 1")
#else
#  define UNROLL_CHAIN UNROLL
#endif

typedef struct
{
  int kind;
  global const Real * restrict nodes;
  int size[4];
} Deformation;

// The nodes around a position. A sum over them needs the first `taps` along each axis.
typedef struct
{
  Index offsets[4][4];
  Real  weights[4][4];
} Nodes;

// In 2D or 3D. The shape is where the nodes start, and then their sides, as NodeBuffer lists them.
INLINE Deformation
DeformationOfShape(int kind, global const Real * nodes, global const long * shape)
{
  const Deformation deformation = { kind, nodes + shape[0], { (int)shape[1], (int)shape[2], (int)shape[3], 1 } };
  return deformation;
}

// This folds to a constant if the index is one, or if all kinds are the same. Each use then compiles to one case.
INLINE int
KindOf(int index)
{
  const int kinds[DEFORMATIONS + 1] = { DEFORMATION_KINDS };
  int       kind = kinds[0];
  UNROLL for (int other = 1; other < DEFORMATIONS; ++other)
  {
    kind = other == index ? kinds[other] : kind;
  }
  return kind;
}

int
TapsOf(int kind)
{
  return kind == LINEAR_FIELD ? 2 : kind + 1;
}

bool
IsSpline(int kind)
{
  return kind > NEAREST_FIELD;
}

INLINE bool
Covers(const Deformation * deformation, const Position * position)
{
  const int kind = deformation->kind;
  bool      covers = true;
  UNROLL for (int axis = 0; axis < INPUT_DIMENSION; ++axis)
  {
    covers &= IsSpline(kind) ? (uint)position->whole[axis] < (uint)(deformation->size[axis] - kind)
                             : FIELDS_REPEAT_EDGE || (uint)NearestIndex(position, axis) < (uint)deformation->size[axis];
  }
  return covers;
}

// Fills one axis of the nodes. Where a linear field or spline has a kink, its slope is the mean of both sides.
INLINE void
FindAlong(const Deformation * deformation,
          const Position *    position,
          int                 axis,
          bool                isSlope,
          Index               stride,
          Nodes *             nodes)
{
  const int    kind = deformation->kind;
  const int    whole = position->whole[axis];
  const Real   fraction = position->fraction[axis];
  Real * const weights = nodes->weights[axis];
  if (kind >= 2 || (kind == 1 && !isSlope))
  {
    isSlope ? WeighSplineSlope(kind, fraction, weights) : WeighSplineNodes(kind, fraction, weights);
    UNROLL for (int tap = 0; tap < 4; ++tap)
    {
      nodes->offsets[axis][tap] = (whole + tap) * stride;
    }
    return;
  }

  const int last = deformation->size[axis] - 1;
  const int low = kind == NEAREST_FIELD ? NearestIndex(position, axis) : whole - (isSlope && fraction < 1e-4f ? 1 : 0);
  const int high = whole + (isSlope && fraction > 1 - 1e-4f ? 2 : 1);
  nodes->offsets[axis][0] = clamp(low, 0, last) * stride;
  nodes->offsets[axis][1] = clamp(high, 0, last) * stride;
  weights[1] = kind == NEAREST_FIELD ? 0 : isSlope ? (Real)1 / (high - low) : fraction;
  weights[0] = (isSlope ? 0 : 1) - weights[1];
}

// The position must be covered. With a slope axis, the weights give the derivative along it.
INLINE Nodes
FindNodes(const Deformation * deformation, const Position * position, int slopeAxis)
{
  Nodes nodes;
  Index stride = IsSpline(deformation->kind) ? 4 : INPUT_DIMENSION;
  UNROLL for (int axis = 0; axis < INPUT_DIMENSION; ++axis)
  {
    FindAlong(deformation, position, axis, axis == slopeAxis, stride, &nodes);
    stride *= deformation->size[axis];
  }
  return nodes;
}

INLINE Real4
ReadNode(const Deformation * deformation, Index offset)
{
  global const Real * const node = deformation->nodes + offset;
  if (IsSpline(deformation->kind))
  {
    return *(global const Real4 *)node;
  }
  return (Real4)(node[0],
                 INPUT_DIMENSION > 1 ? node[1] : 0,
                 INPUT_DIMENSION > 2 ? node[2] : 0,
                 INPUT_DIMENSION > 3 ? node[3] : 0);
}

// Each sums over one axis more than the one before.
#define DEFINE_SUM(Name, axis, Inner)                                                                     \
  INLINE Real4 Name(const Deformation * deformation, const Nodes * nodes, Index offset)                   \
  {                                                                                                       \
    Real4 sum = 0;                                                                                        \
    UNROLL for (int tap = 0; tap < 4; ++tap)                                                              \
    {                                                                                                     \
      if (tap < TapsOf(deformation->kind))                                                                \
      {                                                                                                   \
        sum += nodes->weights[axis][tap] * Inner(deformation, nodes, offset + nodes->offsets[axis][tap]); \
      }                                                                                                   \
    }                                                                                                     \
    return sum;                                                                                           \
  }
#define SumNodes0(deformation, nodes, offset) ReadNode(deformation, offset)
DEFINE_SUM(SumNodes1, 0, SumNodes0)
DEFINE_SUM(SumNodes2, 1, SumNodes1)
DEFINE_SUM(SumNodes3, 2, SumNodes2)
DEFINE_SUM(SumNodes4, 3, SumNodes3)

// What one landmark of a kernel spline adds at an offset from it or, with a slope axis, the derivative of that.
INLINE Real4
DisplacementByLandmark(Real4 shape, Real4 offset, Real4 weight, int slopeAxis)
{
  const Real square = dot(offset, offset);
  const Real along = slopeAxis == NO_AXIS ? 0 : ComponentOf(offset, slopeAxis);
  if (square < 1e-30f)
  {
    return 0;
  }
  if (INPUT_DIMENSION == 2)
  {
    return (slopeAxis == NO_AXIS ? square * log(square) / 2 : along * (log(square) + 1)) * weight;
  }
  const Real  power = sqrt(square) * (shape.z > 2 ? square : 1);
  const Real  coupling = shape.y * dot(offset, weight) / square;
  const Real4 value = shape.x * weight + coupling * offset;
  if (slopeAxis == NO_AXIS)
  {
    return power * value;
  }
  const Real4 unit = (Real4)(slopeAxis == 0, slopeAxis == 1, slopeAxis == 2, 0);
  return power * (coupling * unit + (shape.y * ComponentOf(weight, slopeAxis) * offset +
                                     along * (shape.z * value - 2 * coupling * offset)) /
                                      square);
}

INLINE Real4
SumLandmarks(const Deformation * spline, const Position * position, int slopeAxis)
{
  Real4 point = 0;
  UNROLL for (int axis = 0; axis < INPUT_DIMENSION; ++axis)
  {
    point += (Real4)(axis == 0, axis == 1, axis == 2, 0) * (position->whole[axis] + position->fraction[axis]);
  }
  const Real4 shape = ReadNode(spline, 0);
  Real4       sum = 0;
  for (int node = 1; node < spline->size[0]; node += 2)
  {
    sum += DisplacementByLandmark(shape,
                                  point - ReadNode(spline, node * INPUT_DIMENSION),
                                  ReadNode(spline, (node + 1) * INPUT_DIMENSION),
                                  slopeAxis);
  }
  return sum;
}

// The displacement or, with a slope axis, its derivative with respect to that coordinate of the position.
INLINE Real4
Displace(const Deformation * deformation, const Position * position, int slopeAxis)
{
  if (deformation->kind == LANDMARK_SPLINE)
  {
    return SumLandmarks(deformation, position, slopeAxis);
  }
  if (!Covers(deformation, position))
  {
    return 0;
  }
  const Nodes nodes = FindNodes(deformation, position, slopeAxis);
  return JOIN(SumNodes, INPUT_DIMENSION)(deformation, &nodes, 0);
}

// Along a spline's last axis, the sums over its other axes stay the same from one pixel to the next.
typedef struct
{
  Real4 sums[4];
  int   first;
} Planes;

#if REUSES_PLANES
INLINE Real4
DisplaceAlongLastAxis(const Deformation * spline, const Position * position, Planes * planes)
{
  if (!Covers(spline, position))
  {
    return 0;
  }
  const int first = position->whole[RUN_AXIS];
  if (first != planes->first)
  {
    const Nodes nodes = FindNodes(spline, position, NO_AXIS);
    const Index stride = nodes.offsets[RUN_AXIS][1] - nodes.offsets[RUN_AXIS][0];
    for (int entering = first == planes->first + 1 ? spline->kind : 0; entering <= spline->kind; ++entering)
    {
      // An index that is not a constant would move the sums from registers to memory.
      const Real4 sum = JOIN(SumNodes, RUN_AXIS)(spline, &nodes, (first + entering) * stride);
      UNROLL for (int tap = 0; tap < 4; ++tap)
      {
        planes->sums[tap] = tap < spline->kind ? planes->sums[min(tap + 1, 3)] : sum;
      }
    }
    planes->first = first;
  }

  Real weights[4];
  WeighSplineNodes(spline->kind, position->fraction[RUN_AXIS], weights);
  Real4 sum = 0;
  UNROLL for (int tap = 0; tap < 4; ++tap)
  {
    sum += tap <= spline->kind ? weights[tap] * planes->sums[tap] : (Real4)(0);
  }
  return sum;
}
#endif
