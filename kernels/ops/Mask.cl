// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// Dense buffers of one shape, with one scalar of the mask for each pixel. Each item takes RUN scalars, a group's width
// apart. The input may be the output.
kernel void
Mask(long                 firstItem,
     global const Input * input,
     global const MASK * restrict mask,
     global Output * output,
     long            count,
     global const MASK * restrict maskingValue,
     global const Output * restrict outsidePixel)
{
  const Index width = (Index)get_local_size(0);
  const Index lane = (Index)get_local_id(0);
  const Index first = ((Index)firstItem + (Index)get_global_id(0) - lane) * RUN + lane;
  UNROLL for (int step = 0; step < RUN; ++step)
  {
    const Index offset = first + step * width;
    if (offset < (Index)count)
    {
      const Output inside = Cast(input[offset]);
      output[offset] = mask[offset / COMPONENTS] != *maskingValue ? inside : outsidePixel[offset % COMPONENTS];
    }
  }
}
