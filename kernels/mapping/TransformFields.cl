// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// Images of a transform. The last target's coordinates are physical lengths, in multiples of the unit.

kernel void
SampleDisplacements(MAPPING_PARAMETERS, Real unit)
{
  Run run = START_RUN();
  output += run.outputFirst;
  for (int step = 0; step < run.length; ++step, output += run.outputStep)
  {
    FindDisplacements(&run, step);
    const Position linear = AffinePosition(&run, DEFORMATIONS, step);
    const Real4    shift = ShiftOf(&run, DEFORMATIONS, run.displacements);
    UNROLL for (int axis = 0; axis < DIMENSION; ++axis)
    {
      const Real displacement = (linear.whole[axis] + linear.fraction[axis] + ComponentOf(shift, axis)) * unit;
      output[axis] = CAST_FLOATING(displacement);
    }
  }
}

// The chain rule. slopes[c][d] is the derivative of deformation d's displacement along physical axis c.
void
FindJacobian(const Run * run, int step, Real4 * columns)
{
  Real4 slopes[DIMENSION][DEFORMATIONS + 1];
  UNROLL_CHAIN for (int target = 0; target <= DEFORMATIONS; ++target)
  {
    UNROLL for (int column = 0; column < DIMENSION; ++column)
    {
      columns[column] = MatricesOf(run, target)[column] + ShiftOf(run, target, slopes[column]);
      slopes[column][target] = 0;
    }
    for (int axis = 0; axis < DIMENSION && target < DEFORMATIONS; ++axis)
    {
      const Position position = PositionIn(run, target, step);
      Deformation    deformation;
      FindDeformation(run, target, &deformation);
      const Real4 slope = Displace(&deformation, &position, axis);
      UNROLL for (int column = 0; column < DIMENSION; ++column)
      {
        slopes[column][target] += slope * ComponentOf(columns[column], axis);
      }
    }
  }
}

kernel void
SampleJacobians(MAPPING_PARAMETERS, Real unit)
{
  Run run = START_RUN();
  output += run.outputFirst;
  for (int step = 0; step < run.length; ++step, output += run.outputStep)
  {
    FindDisplacements(&run, step);
    // Mesa 22 loses a constant initialiser of this array.
    Real4 columns[4];
    UNROLL for (int column = 0; column < 4; ++column)
    {
      columns[column] = (Real4)(column == 0, column == 1, column == 2, column == 3);
    }
    FindJacobian(&run, step, columns);
    UNROLL for (int entry = 0; entry < COMPONENTS; ++entry)
    {
      const Real value =
        COMPONENTS == 1 ? Determinant(columns) : ComponentOf(columns[entry % DIMENSION], entry / DIMENSION);
      output[entry] = CAST_FLOATING(value);
    }
  }
}
