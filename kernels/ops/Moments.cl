// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#define SECOND_MOMENTS (ORDER == 2 ? DIMENSION * (DIMENSION + 1) / 2 : 0)

// The moments of a block up to ORDER. The block starts at blockIndex.
kernel void
ComputeMoments(STRETCH_PARAMETERS,
               global const Input * restrict input,
               long4 blockIndex,
               long4 blockSize,
               global MomentsRecord * restrict records)
{
  const long  starts[4] = { blockIndex.x, blockIndex.y, blockIndex.z, blockIndex.w };
  const Index sides[4] = { (Index)blockSize.x, (Index)blockSize.y, (Index)blockSize.z, (Index)blockSize.w };
  SumDigits   mass = EmptySum();
  SumDigits   first[DIMENSION];
  SumDigits   second[SECOND_MOMENTS + 1];
  long        least[DIMENSION];
  long        greatest[DIMENSION];
  bool        hasNonFinite = false;
  UNROLL for (int axis = 0; axis < DIMENSION; ++axis)
  {
    first[axis] = EmptySum();
    least[axis] = LONG_MAX;
    greatest[axis] = LONG_MIN;
  }
  UNROLL for (int entry = 0; entry <= SECOND_MOMENTS; ++entry)
  {
    second[entry] = EmptySum();
  }

  FOR_EACH_IN_STRETCH(offset)
  {
    const Input value = input[offset];
    const Term  term = TermOf(value);
    if (term.magnitude == 0)
    {
      continue;
    }
    hasNonFinite |= !IS_FINITE(value);
    AddTerm(&mass, term);
    long  index[DIMENSION];
    Index rest = offset;
    UNROLL for (int axis = 0; axis < DIMENSION; ++axis)
    {
      index[axis] = starts[axis] + rest % sides[axis];
      rest /= sides[axis];
      least[axis] = min(least[axis], index[axis]);
      greatest[axis] = max(greatest[axis], index[axis]);
      AddProduct(&first[axis], term, index[axis]);
      UNROLL for (int other = 0; other < DIMENSION; ++other)
      {
        if (ORDER == 2 && other <= axis)
        {
          AddProduct(
            &second[ORDER == 2 ? axis * (axis + 1) / 2 + other : 0], term, (ulong)index[axis] * (ulong)index[other]);
        }
      }
    }
  }

  local SumDigits              sums[GROUP];
  local long                   keys[GROUP];
  global MomentsRecord * const record = records + get_group_id(0);
  WriteGroupSum(sums, mass, &record->mass);
  WriteGroupMaximum(keys, hasNonFinite, &record->hasNonFinite);
  for (int axis = 0; axis < DIMENSION; ++axis)
  {
    WriteGroupSum(sums, first[axis], &record->first[axis]);
    WriteGroupMinimum(keys, least[axis], &record->leastIndex[axis]);
    WriteGroupMaximum(keys, greatest[axis], &record->greatestIndex[axis]);
  }
  for (int entry = 0; entry < SECOND_MOMENTS; ++entry)
  {
    WriteGroupSum(sums, second[entry], &record->second[entry]);
  }
}
