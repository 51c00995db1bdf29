// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// Mattes's mutual information. It follows Totals.cl, Group.cl and NoValue.cl.
//
// A fixed value falls into one bin. A moving value spreads over four, by a cubic B-spline.

// What a sample adds to the histogram in all. The logarithm of a nearly empty bin needs this many bits.
#define WHOLE_SAMPLE 0x1p30f

// The two outer bins at each end are padding.
#define PADDING 2

// `edges` holds the least fixed value of each bin. The float4 is the least fixed value and the bins for each unit, and
// then the same for the moving image. `movingRange` holds the values that count.
#define BIN_PARAMETERS                                                               \
  global const float *restrict fixed, global const float *restrict moving, int bins, \
    global const float *restrict edges, float4 scales, float2 movingRange

typedef struct
{
  int   first; // Of the four entries, or -1 for a sample that does not count.
  float fraction;
} Entries;

int
BinAt(float position, int bins)
{
  return clamp(convert_int_sat(position), 0, bins - 2 * PADDING - 1) + PADDING;
}

INLINE Entries
FindEntries(BIN_PARAMETERS, Index number)
{
  const float f = fixed[number];
  const float m = moving[number];
  Entries     entries = { -1, 0 };
  if (AreValid(f, m) && !(m < movingRange.x || m > movingRange.y))
  {
    int row = BinAt((f - scales.x) * scales.y, bins);
    row += f < edges[row] ? -1 : f >= edges[row + 1] ? 1 : 0;
    const float position = (m - scales.z) * scales.w;
    const int   column = BinAt(position, bins);
    entries.first = row * bins + column - 1;
    entries.fraction = clamp(position - (column - PADDING), 0.0f, 1.0f);
  }
  return entries;
}

#define ENTRIES_OF(number) FindEntries(fixed, moving, bins, edges, scales, movingRange, number)

// They add up to exactly one sample, so the histogram also counts the samples.
INLINE uint4
ParzenWeights(float fraction)
{
  float weights[MOST_SPLINE_TAPS];
  WeighSplineNodes(3, fraction, weights);
  uint4 whole = convert_uint4((float4)(weights[0], 0, weights[2], weights[3]) * WHOLE_SAMPLE + 0.5f);
  whole.y = (uint)WHOLE_SAMPLE - whole.x - whole.z - whole.w;
  return whole;
}

// `halves` has two words for each of the first `localEntries` entries. The others do not fit a group's memory.
kernel void
CountParzenWindows(STRETCH_PARAMETERS, BIN_PARAMETERS, local uint * halves, int localEntries, global long * histogram)
{
  FOR_GROUP(word, 2 * localEntries)
  {
    halves[word] = 0;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  FOR_EACH_IN_STRETCH(number)
  {
    const Entries entries = ENTRIES_OF(number);
    const uint4   vector = ParzenWeights(entries.fraction);
    const uint    weights[4] = { vector.x, vector.y, vector.z, vector.w };
    UNROLL for (int tap = 0; tap < 4; ++tap)
    {
      const int entry = entries.first + tap;
      if (entries.first < 0 || weights[tap] == 0)
      {
        continue;
      }
      if (entry >= localEntries)
      {
        AddAtomically(histogram + entry, weights[tap]);
      }
      else if (atomic_add(halves + entry, weights[tap]) > UINT_MAX - weights[tap])
      {
        atomic_inc(halves + localEntries + entry);
      }
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  FOR_GROUP(entry, localEntries)
  {
    const long sum = upsample((int)halves[localEntries + entry], halves[entry]);
    if (sum != 0)
    {
      AddAtomically(histogram + entry, sum);
    }
  }
}

// `logRatios` holds the logarithm of p(fixed | moving). With a displacement field, ITK keeps only one place in the
// histogram for each voxel: that of its last valid sample. `nextSamples` then links the samples of a voxel.
kernel void
ApplyMattesSlopes(STRETCH_PARAMETERS,
                  BIN_PARAMETERS,
                  global const float * restrict logRatios,
                  global const int * restrict nextSamples,
                  float gain,
                  global float * restrict forces)
{
  FOR_EACH_IN_STRETCH(number)
  {
    const Entries entries = ENTRIES_OF(number);
    float4        force = 0;
    if (entries.first >= 0)
    {
      int first = entries.first;
      for (int later = nextSamples ? nextSamples[number] : -1; later >= 0; later = nextSamples[later])
      {
        const int other = ENTRIES_OF(later).first;
        first = other >= 0 ? other : first;
      }
      // The slope of a cubic spline is a quadratic spline of its differences.
      float weights[MOST_SPLINE_TAPS];
      WeighSplineNodes(2, entries.fraction, weights);
      const float4 ratios = vload4(0, logRatios + first);
      const float  slope = dot((float4)(weights[0], weights[1], weights[2], 0), ratios.yzww - ratios);
      force = gain * slope * LoadVector(forces, number);
    }
    StoreVector(forces, number, force);
  }
}
