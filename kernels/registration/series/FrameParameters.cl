// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// Between the parameters at a series' nodes in time, and those of its frames. Both are counted four at a time.

GROUP_KERNEL void
InterpolateFrames(SeriesLayout layout,
                  global const FrameWeights * restrict frames,
                  global const Real4 * restrict nodes,
                  global Real4 * restrict parameters)
{
  FOR_OWN(item, layout.frameCount * layout.quadCount)
  {
    const FrameWeights frame = frames[item / layout.quadCount];
    Real4              sum = 0;
    UNROLL for (int tap = 0; tap < MostTimeTaps; ++tap)
    {
      sum += frame.weights[tap] * nodes[frame.nodes[tap] * layout.quadCount + item % layout.quadCount];
    }
    parameters[item] = sum;
  }
}

// The transpose of that, from the frames' derivatives to a term's sums. It clears the former.
GROUP_KERNEL void
GatherFrames(SeriesLayout layout,
             global const FrameWeights * restrict frames,
             global long4 * restrict frameSums,
             int term,
             int subtractsMean,
             global long4 * restrict sums)
{
  FOR_OWN(quad, layout.quadCount)
  {
    global long4 * const ofNodes = sums + (long)term * layout.nodeCount * layout.quadCount + quad;
    long4                total = 0;
    for (int number = 0; number < layout.frameCount; ++number)
    {
      const FrameWeights frame = frames[number];
      const Real4        sum = convert_float4(frameSums[number * layout.quadCount + quad]);
      frameSums[number * layout.quadCount + quad] = 0;
      UNROLL for (int tap = 0; tap < MostTimeTaps; ++tap)
      {
        if (frame.weights[tap] != 0)
        {
          const long4 part = convert_long4(frame.weights[tap] * sum);
          ofNodes[frame.nodes[tap] * layout.quadCount] += part;
          total += part;
        }
      }
    }
    const long4 mean = convert_long4(convert_float4(total) / layout.nodeCount);
    for (int node = 0; node < (subtractsMean ? layout.nodeCount : 0); ++node)
    {
      ofNodes[node * layout.quadCount] -= mean;
    }
  }
}
