// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// From the matrix of values that Groupwise.cl describes, to the matrix of slopes and each work group's FrameTotals.

// The part is an item's value, and its counts of valid, of placed and of held samples.
INLINE void
RecordTotals(Real4 part, Real gain, global FrameTotals * totals, local Real4 * scratch)
{
  const Real4 sum = SumOverGroup(part, scratch);
  if (get_local_id(0) == 0)
  {
    const FrameTotals found = { sum.x, sum.y, sum.z, sum.w, gain };
    totals[get_group_id(0)] = found;
  }
}

// A variance is a sum over pairs of frames. Where each sample would take `chosenCount` frames by chance, and a
// reference `repeats` times more, each pair gets the weight that it then has on average.
GROUP_KERNEL void
CompareByVariance(int  sampleCount,
                  int  frameCount,
                  int  chosenCount,
                  int  reference,
                  int  repeats,
                  Real factor,
                  global const Real * restrict values,
                  global Real * restrict slopes,
                  global FrameTotals * totals)
{
  local Real4 scratch[GROUP];

  Real4 part = 0;
  FOR_OWN(sample, sampleCount)
  {
    Real sum = 0;
    Real valid = 0;
    for (int frame = 0; frame < frameCount; ++frame)
    {
      const Real value = values[frame * sampleCount + sample];
      sum += isfinite(value) ? value : 0;
      valid += isfinite(value) ? 1 : 0;
    }
    const Real mean = sum / fmax(valid, 1);
    const Real ofReference = values[reference * sampleCount + sample];
    const Real copies = isfinite(ofReference) ? repeats : 0;
    const Real others = valid - (copies > 0 ? 1 : 0);
    const Real chosen = fmin(chosenCount, others);
    const Real perPair = 1 / fmax((chosen + copies) * (chosen + copies), 1);
    const Real ofAnyPair = others > 1 ? perPair * chosen * (chosen - 1) / (others * (others - 1)) : 0;
    const Real extra = copies > 0 && others > 0 ? perPair * copies * chosen / others - ofAnyPair : 0;
    const Real anchor = copies > 0 ? ofReference : mean;
    for (int frame = 0; frame < frameCount; ++frame)
    {
      const Real value = values[frame * sampleCount + sample];
      const Real fromMean = isfinite(value) ? value - mean : 0;
      const Real fromAnchor = isfinite(value) ? value - anchor : 0;
      part.x += factor * (ofAnyPair * valid * fromMean * fromMean + extra * fromAnchor * fromAnchor);
      slopes[frame * sampleCount + sample] =
        2 * (ofAnyPair * valid * fromMean + extra * (frame == reference ? valid * fromMean : fromAnchor));
    }
    part += (Real4)(0, valid > 0, !isinf(values[sample]), valid / frameCount);
  }
  RecordTotals(part, factor, totals, scratch);
}

// Sets the samples that any frame lacks to 0, and adds a row that is 1 for the rest.
GROUP_KERNEL void
KeepWholeSamples(int sampleCount, int frameCount, global Real * values, global FrameTotals * totals)
{
  local Real4 scratch[GROUP];

  Real4 part = 0;
  FOR_OWN(sample, sampleCount)
  {
    bool isWhole = true;
    for (int frame = 0; frame < frameCount; ++frame)
    {
      isWhole &= isfinite(values[frame * sampleCount + sample]);
    }
    part += (Real4)(0, isWhole, !isinf(values[sample]), isWhole);
    for (int frame = 0; frame < (isWhole ? 0 : frameCount); ++frame)
    {
      values[frame * sampleCount + sample] = 0;
    }
    values[frameCount * sampleCount + sample] = isWhole;
  }
  RecordTotals(part, 0, totals, scratch);
}

// The lower triangle of the matrix times its transpose, for a range of its entries. With each value as a whole number
// of levels the sums are exact, so that taking the means out loses nothing.
GROUP_KERNEL void
MultiplyRows(int  first,
             int  end,
             int  sampleCount,
             Real levels,
             int  rowCount,
             global const Real * restrict values,
             global long * restrict products)
{
  local long parts[GROUP];

  for (int entry = first + get_group_id(0); entry < end; entry += get_num_groups(0))
  {
    global const Real * const one = values + entry / rowCount * sampleCount;
    global const Real * const other = values + entry % rowCount * sampleCount;
    long                      sum = 0;
    FOR_GROUP(sample, other <= one ? sampleCount : 0)
    {
      sum += (long)(int)(one[sample] * levels) * (int)(other[sample] * levels);
    }
    parts[get_local_id(0)] = sum;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_local_id(0) == 0)
    {
      for (int item = 1; item < GROUP; ++item)
      {
        sum += parts[item];
      }
      products[entry] = sum;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }
}

// A range of the slopes. Each is a row of the factors times a column of the values, with its added 1.
GROUP_KERNEL void
CombineRows(int  first,
            int  end,
            int  sampleCount,
            Real value,
            Real gain,
            global const Real * restrict factors,
            int rowCount,
            global const Real * restrict values,
            global Real * restrict slopes,
            int                  totalCount,
            global FrameTotals * totals)
{
  FOR_OWN(offset, end - first)
  {
    const int entry = first + offset;
    Real      slope = 0;
    for (int row = 0; row < rowCount; ++row)
    {
      slope += factors[entry / sampleCount * rowCount + row] * values[row * sampleCount + entry % sampleCount];
    }
    slopes[entry] = slope;
  }
  FOR_OWN(group, totalCount)
  {
    totals[group].value = value * totals[group].validCount;
    totals[group].gain = gain;
  }
}

// Each group's part of the sum, over an image's pixels, of their variances over time.
GROUP_KERNEL void
SumVariances(global const Real * restrict pixels, long pixelCount, int frameCount, Real scale, global Real * parts)
{
  local Real4 scratch[GROUP];

  // Kahan's sum, because a CPU's item takes millions of pixels.
  Real sum = 0;
  Real lost = 0;
  for (long pixel = get_global_id(0); pixel < pixelCount; pixel += get_global_size(0))
  {
    Real2 moments = 0;
    for (int frame = 1; frame < frameCount; ++frame)
    {
      const Real change = clamp((pixels[frame * pixelCount + pixel] - pixels[pixel]) * scale, (Real)-1, (Real)1);
      moments += (Real2)(change, change * change);
    }
    moments /= frameCount;
    const Real term = moments.y - moments.x * moments.x - lost;
    const Real next = sum + term;
    lost = next - sum - term;
    sum = next;
  }
  sum = SumOverGroup((Real4)(sum), scratch).x;
  if (get_local_id(0) == 0)
  {
    parts[get_group_id(0)] = sum;
  }
}
