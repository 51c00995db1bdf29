// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// Copies with a cast.

// Dense buffers of one shape. Each item takes RUN scalars, a group's width apart.
kernel void
CastAll(long firstItem, global const Input * restrict input, global Output * restrict output, long count)
{
  const Index width = (Index)get_local_size(0);
  const Index lane = (Index)get_local_id(0);
  const Index first = ((Index)firstItem + (Index)get_global_id(0) - lane) * RUN + lane;
  UNROLL for (int step = 0; step < RUN; ++step)
  {
    const Index offset = first + step * width;
    if (offset < (Index)count)
    {
      output[offset] = Cast(input[offset]);
    }
  }
}

// A block of the output, from any lattice of the input.
kernel void
CastLattice(global const Input * restrict input,
            long  inputFirst,
            long4 inputStride,
            global Output * restrict output,
            long  outputFirst,
            long4 outputStride,
            int4  blockSize)
{
  const int4 pixel = PixelOfItem(blockSize.z);
  if (pixel.x < blockSize.x && pixel.y < blockSize.y)
  {
    input += inputFirst + OffsetOf(pixel, inputStride);
    output += outputFirst + OffsetOf(pixel, outputStride);
    for (int component = 0; component < COMPONENTS; ++component)
    {
      output[component] = Cast(input[component]);
    }
  }
}
