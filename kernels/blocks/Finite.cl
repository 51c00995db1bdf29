// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// Sets the flag if any scalar is NaN or infinite. Each item takes RUN scalars, a group's width apart.
kernel void
FlagNonFinite(long firstItem, global const Input * restrict input, global int * flag, long count)
{
  const Index width = (Index)get_local_size(0);
  const Index lane = (Index)get_local_id(0);
  const Index first = ((Index)firstItem + (Index)get_global_id(0) - lane) * RUN + lane;
  bool        isFinite = true;
  UNROLL for (int step = 0; step < RUN; ++step)
  {
    isFinite &= isfinite(input[min(first + step * width, (Index)count - 1)]) != 0;
  }
  if (!isFinite)
  {
    atomic_or(flag, 1);
  }
}
