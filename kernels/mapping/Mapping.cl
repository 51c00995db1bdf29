// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// Takes the pixels of one block of an output through a chain of deformations.
//
// A target is a grid to find a position in: each deformation's nodes, and last the kernel's own. That position is an
// affine function of the pixel, from the terms, plus a matrix times each earlier displacement.
//
// Each item makes a run of RUN pixels along RUN_AXIS, which share most of their terms.

// What TERMS may be.
#define TABLES 0    // A row for each coordinate, with its terms along x, then y, z and t.
#define SLOPES 1    // With no deformation: each coordinate's four slopes, and its value at the first pixel.
#define POSITIONS 2 // Those of all pixels, from the host.

#if TERMS == SLOPES
typedef struct
{
  Coordinate rows[4][5];
} Terms;
#else
#  define Terms global const Coordinate * restrict
#endif

#define MAPPING_PARAMETERS                                                                           \
  global Output *restrict output, long outputFirst, long4 outputStride, int4 blockSize, Terms terms, \
    global const Real *restrict nodes, global const long *restrict shapes, global const Real4 *restrict matrices

#define START_RUN() StartRun(outputFirst, outputStride, blockSize, terms, nodes, shapes, matrices)

typedef struct
{
  int   length; // 0 for an item past the block's end.
  Index outputFirst;
  Index outputStep;

  Terms      terms;
  int        rowLength;
  Coordinate sharedTerms[DEFORMATIONS + 1][INPUT_DIMENSION];

  global const Real4 * restrict matrices;
  Deformation deformations[DEFORMATIONS + 1];
  Real4       displacements[DEFORMATIONS + 1];
  Planes      planes;
} Run;

// Finds the terms that stay the same along the run.
INLINE void
FindSharedTerms(Run * run, int4 first, int4 blockSize)
{
  const int pixel[4] = { first.x, first.y, first.z, first.w };
#if TERMS == POSITIONS
  run->rowLength = 1;
  run->terms += (((first.w * blockSize.z + first.z) * blockSize.y + first.y) * blockSize.x + first.x) * INPUT_DIMENSION;
#elif TERMS == TABLES
  run->rowLength = blockSize.x + blockSize.y + blockSize.z + blockSize.w;
  const int starts[4] = { 0, blockSize.x, blockSize.x + blockSize.y, run->rowLength - blockSize.w };
#endif
  UNROLL_CHAIN for (int row = 0; row < (DEFORMATIONS + 1) * INPUT_DIMENSION; ++row)
  {
    Coordinate sum = 0;
    UNROLL for (int axis = 0; axis < DIMENSION; ++axis)
    {
#if TERMS == SLOPES
      sum += run->terms.rows[row][axis] * (uint)pixel[axis] + (axis == 0 ? run->terms.rows[row][4] : 0);
#elif TERMS == TABLES
      sum += axis == RUN_AXIS ? 0 : run->terms[row * run->rowLength + starts[axis] + pixel[axis]];
#endif
    }
    run->sharedTerms[row / INPUT_DIMENSION][row % INPUT_DIMENSION] = sum;
  }
#if TERMS == TABLES
  run->terms += starts[RUN_AXIS] + pixel[RUN_AXIS];
#endif
}

INLINE Run
StartRun(long                 outputFirst,
         long4                outputStride,
         int4                 blockSize,
         Terms                terms,
         global const Real *  nodes,
         global const long *  shapes,
         global const Real4 * matrices)
{
  const int4 along = (int4)(RUN_AXIS == 0, RUN_AXIS == 1, RUN_AXIS == 2, 0);
  const int4 wanted =
    PixelOfItem(RUN_AXIS == 2 ? (blockSize.z + RUN - 1) / RUN : blockSize.z) * (1 + along * (RUN - 1));
  const int4 first = min(wanted, blockSize - 1);
  const int4 left = (blockSize - first) * along;

  Run run;
  run.length =
    wanted.x < blockSize.x && wanted.y < blockSize.y && wanted.z < blockSize.z ? min(RUN, left.x + left.y + left.z) : 0;
  run.outputFirst = (Index)outputFirst + OffsetOf(first, outputStride);
  run.outputStep = OffsetOf(along, outputStride);
  run.matrices = matrices;
  run.planes.first = INT_MIN;

  run.terms = terms;
  FindSharedTerms(&run, first, blockSize);

  UNROLL_CHAIN for (int index = 0; index < DEFORMATIONS; ++index)
  {
    run.deformations[index].nodes = nodes + shapes[5 * index];
    UNROLL for (int axis = 0; axis < INPUT_DIMENSION; ++axis)
    {
      run.deformations[index].size[axis] = (int)shapes[5 * index + 1 + axis];
    }
  }
  return run;
}

// If the structure were copied as a whole, NVIDIA's compiler would keep the run in memory. If it were returned,
// Oclgrind could not run the inlined call.
INLINE void
FindDeformation(const Run * run, int index, Deformation * deformation)
{
  deformation->kind = KindOf(index);
  deformation->nodes = run->deformations[index].nodes;
  UNROLL for (int axis = 0; axis < INPUT_DIMENSION; ++axis)
  {
    deformation->size[axis] = run->deformations[index].size[axis];
  }
}

// The columns of the target's slope, followed by those of its gain from each earlier deformation.
INLINE global const Real4 *
MatricesOf(const Run * run, int target)
{
  return run->matrices + 2 * target * (target + 1);
}

// What one vector for each earlier deformation adds to the target's position.
INLINE Real4
ShiftOf(const Run * run, int target, const Real4 * vectors)
{
  Real4 shift = 0;
  UNROLL_CHAIN for (int index = 0; index < DEFORMATIONS; ++index)
  {
    UNROLL for (int axis = 0; axis < INPUT_DIMENSION; ++axis)
    {
      if (index < target)
      {
        shift += MatricesOf(run, target)[4 * (index + 1) + axis] * ComponentOf(vectors[index], axis);
      }
    }
  }
  return shift;
}

INLINE Position
AffinePosition(const Run * run, int target, int step)
{
  Position position;
  UNROLL for (int axis = 0; axis < INPUT_DIMENSION; ++axis)
  {
#if TERMS == SLOPES
    const Coordinate term = run->terms.rows[axis][RUN_AXIS] * step;
#else
    const Coordinate term = run->terms[(target * INPUT_DIMENSION + axis) * run->rowLength + step];
#endif
    SetCoordinate(&position, axis, run->sharedTerms[target][axis] + term);
  }
  return position;
}

// The earlier deformations' displacements must be those of this step.
INLINE Position
PositionIn(const Run * run, int target, int step)
{
  Position    position = AffinePosition(run, target, step);
  const Real4 shift = ShiftOf(run, target, run->displacements);
  UNROLL for (int axis = 0; axis < INPUT_DIMENSION; ++axis)
  {
    if (target > 0)
    {
      ShiftCoordinate(&position, axis, ComponentOf(shift, axis));
    }
  }
  return position;
}

INLINE void
FindDisplacements(Run * run, int step)
{
  UNROLL_CHAIN for (int index = 0; index < DEFORMATIONS; ++index)
  {
    const Position position = PositionIn(run, index, step);
    Deformation    deformation;
    FindDeformation(run, index, &deformation);
#if REUSES_PLANES
    if (index == 0)
    {
      run->displacements[0] = DisplaceAlongLastAxis(&deformation, &position, &run->planes);
      continue;
    }
#endif
    run->displacements[index] = Displace(&deformation, &position, NO_AXIS);
  }
}
