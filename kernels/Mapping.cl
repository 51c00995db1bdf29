// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// Takes the pixels of one block of an output through a chain of STAGES deformations.
//
// A target is a grid to find a position in: each stage's nodes, and last the kernel's own. That position is an
// affine function of the pixel, from the tables, plus a matrix times each earlier displacement. A table row holds
// the terms of one coordinate: those of x, then y, z and t. With MAPPED_ON_HOST, the tables are the positions.
//
// Each item makes a run of RUN pixels along RUN_AXIS, which share most of their terms.

#define MAPPING_PARAMETERS                                                                                           \
  global Output *restrict output, long outputFirst, long4 outputStride, int4 blockSize,                              \
    global const Coordinate *restrict tables, global const Real *restrict nodes, global const long *restrict shapes, \
    global const Real4 *restrict matrices

#define START_RUN() StartRun(outputFirst, outputStride, blockSize, tables, nodes, shapes, matrices)

typedef struct
{
  int   length; // 0 for an item past the block's end.
  Index outputFirst;
  Index outputStep;

  global const Coordinate * restrict terms;
  int        rowLength;
  Coordinate sharedTerms[STAGES + 1][INPUT_DIMENSION];

  global const Real4 * restrict matrices;
  Deformation stages[STAGES + 1];
  Real4       displacements[STAGES + 1];
  Planes      planes;
} Run;

Run
StartRun(long                      outputFirst,
         long4                     outputStride,
         int4                      blockSize,
         global const Coordinate * tables,
         global const Real *       nodes,
         global const long *       shapes,
         global const Real4 *      matrices)
{
  const int4 along = (int4)(RUN_AXIS == 0, RUN_AXIS == 1, RUN_AXIS == 2, 0);
  const int4 wanted =
    PixelOfItem(RUN_AXIS == 2 ? (blockSize.z + RUN - 1) / RUN : blockSize.z) * (1 + along * (RUN - 1));
  const int4 first = min(wanted, blockSize - 1);
  const int4 left = (blockSize - first) * along;

  Run run;
  run.length = wanted.x < blockSize.x && wanted.y < blockSize.y ? min(RUN, left.x + left.y + left.z) : 0;
  run.outputFirst = (Index)outputFirst + OffsetOf(first, outputStride);
  run.outputStep = OffsetOf(along, outputStride);
  run.matrices = matrices;
  run.planes.first = INT_MIN;

#if MAPPED_ON_HOST
  run.rowLength = 1;
  run.terms =
    tables + (((first.w * blockSize.z + first.z) * blockSize.y + first.y) * blockSize.x + first.x) * INPUT_DIMENSION;
#else
  run.rowLength = blockSize.x + blockSize.y + blockSize.z + blockSize.w;
  const int columns[4] = {
    first.x, blockSize.x + first.y, blockSize.x + blockSize.y + first.z, run.rowLength - blockSize.w + first.w
  };
  run.terms = tables + columns[RUN_AXIS];
#endif
  UNROLL for (int row = 0; row < (STAGES + 1) * INPUT_DIMENSION; ++row)
  {
    Coordinate sum = 0;
#if !MAPPED_ON_HOST
    UNROLL for (int axis = 0; axis < DIMENSION; ++axis)
    {
      sum += axis == RUN_AXIS ? 0 : tables[row * run.rowLength + columns[axis]];
    }
#endif
    run.sharedTerms[row / INPUT_DIMENSION][row % INPUT_DIMENSION] = sum;
  }

  const int kinds[STAGES + 1] = { STAGE_KINDS };
  UNROLL for (int stage = 0; stage < STAGES; ++stage)
  {
    run.stages[stage].kind = kinds[stage];
    run.stages[stage].nodes = nodes + shapes[5 * stage];
    UNROLL for (int axis = 0; axis < INPUT_DIMENSION; ++axis)
    {
      run.stages[stage].size[axis] = (int)shapes[5 * stage + 1 + axis];
    }
  }
  return run;
}

// The columns of the target's slope, followed by those of its gain from each earlier stage.
global const Real4 *
MatricesOf(const Run * run, int target)
{
  return run->matrices + 2 * target * (target + 1);
}


// What one vector for each earlier stage adds to the target's position.
Real4
ShiftOf(const Run * run, int target, const Real4 * vectors)
{
  Real4 shift = 0;
  UNROLL for (int stage = 0; stage < STAGES; ++stage)
  {
    UNROLL for (int axis = 0; axis < INPUT_DIMENSION; ++axis)
    {
      if (stage < target)
      {
        shift += MatricesOf(run, target)[4 * (stage + 1) + axis] * ComponentOf(vectors[stage], axis);
      }
    }
  }
  return shift;
}

Position
AffinePosition(const Run * run, int target, int step)
{
  Position position;
  UNROLL for (int axis = 0; axis < INPUT_DIMENSION; ++axis)
  {
    SetCoordinate(&position,
                  axis,
                  run->sharedTerms[target][axis] +
                    run->terms[(target * INPUT_DIMENSION + axis) * run->rowLength + step]);
  }
  return position;
}

// The earlier stages' displacements must be those of this step.
Position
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

void
FindDisplacements(Run * run, int step)
{
  UNROLL for (int stage = 0; stage < STAGES; ++stage)
  {
    const Position position = PositionIn(run, stage, step);
#if REUSES_PLANES
    if (stage == 0)
    {
      run->displacements[0] = DisplaceAlongLastAxis(&run->stages[0], &position, &run->planes);
      continue;
    }
#endif
    run->displacements[stage] = Displace(&run->stages[stage], &position, NO_AXIS);
  }
}
