// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// Adds up a few floats over the voxels of a stretch, in a fixed order. It follows Reduce.cl and Voxels.cl.

typedef struct
{
  float4 sums[3];
  float  least;
  float  most;
} Totals;

// One item's totals, with what rounding has so far cost each sum. On a CPU an item adds up millions of terms.
typedef struct
{
  Totals totals;
  float4 excess[3];
} ItemTotals;

#define NO_TOTALS                                                       \
  {                                                                     \
    { { (float4)(0), (float4)(0), (float4)(0) }, INFINITY, -INFINITY }, \
    {                                                                   \
      (float4)(0), (float4)(0), (float4)(0)                             \
    }                                                                   \
  }

INLINE void
AddToSum(ItemTotals * own, int which, float4 term)
{
  const float4 before = own->totals.sums[which];
  const float4 corrected = term - own->excess[which];
  own->totals.sums[which] = before + corrected;
  own->excess[which] = (own->totals.sums[which] - before) - corrected;
}

INLINE void
AddToRange(ItemTotals * own, float value)
{
  own->totals.least = fmin(own->totals.least, value);
  own->totals.most = fmax(own->totals.most, value);
}

INLINE Totals
MergeTotals(Totals a, Totals b)
{
  const Totals merged = { { a.sums[0] + b.sums[0], a.sums[1] + b.sums[1], a.sums[2] + b.sums[2] },
                          fmin(a.least, b.least),
                          fmax(a.most, b.most) };
  return merged;
}

// The last statement of a kernel whose last parameter is `global Totals * records`.
#define WRITE_TOTALS(own)      \
  local Totals scratch[GROUP]; \
  REDUCE_GROUP(scratch, own.totals, (records + get_group_id(0)), MergeTotals)

// Whether the voxel lies in the first layer or in the given one, along any axis.
bool
LiesOnBoundary(int4 voxel, int4 lastLayer)
{
  const int4 isOn = (voxel == 0) | (voxel == lastLayer);
  return isOn.x || isOn.y || (DIMENSION == 3 && isOn.z);
}
