// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// Philox4x32-10, from Salmon et al., "Parallel random numbers: as easy as 1, 2, 3", 2011.

uint4
RandomBits(RandomStream stream, int item, int attempt)
{
  uint4 counter = (uint4)((uint)item, (uint)attempt, stream.number, stream.purpose);
  uint2 key = (uint2)(stream.seed, stream.level);
  UNROLL for (int step = 0; step < 10; ++step)
  {
    const ulong first = (ulong)counter.x * 0xD2511F53u;
    const ulong second = (ulong)counter.z * 0xCD9E8D57u;
    counter = (uint4)((uint)(second >> 32) ^ counter.y ^ key.x,
                      (uint)second,
                      (uint)(first >> 32) ^ counter.w ^ key.y,
                      (uint)first);
    key += (uint2)(0x9E3779B9u, 0xBB67AE85u);
  }
  return counter;
}

// In [0, 1).
Real4
UniformOf(uint4 bits)
{
  return convert_float4(bits >> 8) * 0x1p-24f;
}

// Box and Muller's method.
Real4
NormalOf(uint4 bits)
{
  const Real4 fractions = UniformOf(bits);
  const Real2 radii = sqrt(-2 * log(1 - fractions.lo));
  return (Real4)(radii * cospi(2 * fractions.hi), radii * sinpi(2 * fractions.hi));
}
