// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// Each item takes one scalar of RUN pixels along y. Those outside [insideFirst, insideEnd) get the padding.
kernel void
Rearrange(global const Input * restrict input,
          long  inputFirst,
          long4 inputStride,
          int4  insideFirst,
          int4  insideEnd,
          global const Output * restrict padding,
          global Output * restrict output,
          long  outputFirst,
          long4 outputStride,
          int4  blockSize)
{
  int4      pixel = PixelOfItem(blockSize.z);
  const int component = pixel.x % COMPONENTS;
  pixel.x /= COMPONENTS;
  pixel.y *= RUN;
  if (pixel.x >= blockSize.x)
  {
    return;
  }

  const bool  crossesInput = all(pixel.xzw >= insideFirst.xzw) && all(pixel.xzw < insideEnd.xzw);
  const Index first = (Index)inputFirst + OffsetOf(pixel, inputStride) + component;
  Output      values[RUN];
  UNROLL for (int step = 0; step < RUN; ++step)
  {
    const bool isInside = crossesInput && pixel.y + step >= insideFirst.y && pixel.y + step < insideEnd.y;
    values[step] = isInside ? Cast(input[first + step * (Index)inputStride.y]) : padding[component];
  }

  output += outputFirst + OffsetOf(pixel, outputStride) + component;
  UNROLL for (int step = 0; step < RUN; ++step)
  {
    if (pixel.y + step < blockSize.y)
    {
      output[step * (Index)outputStride.y] = values[step];
    }
  }
}
