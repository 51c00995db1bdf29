// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// Looks each label up in one part of a table, whose old labels rise. The first part gives all other labels 0.
// Each item takes RUN labels, a group's width apart.
kernel void
MapLabels(long firstItem,
          global const Input * restrict input,
          global Output * restrict output,
          long count,
          global const Input * restrict oldLabels,
          global const Output * restrict newLabels,
          int length,
          int isFirstPart)
{
  const Index width = (Index)get_local_size(0);
  const Index lane = (Index)get_local_id(0);
  const Index first = ((Index)firstItem + (Index)get_global_id(0) - lane) * RUN + lane;
  Input       labels[RUN];
  UNROLL for (int step = 0; step < RUN; ++step)
  {
    labels[step] = input[min(first + step * width, (Index)count - 1)];
  }

  UNROLL for (int step = 0; step < RUN; ++step)
  {
    // Consecutive labels need no search.
    const Input label = labels[step];
    int         place = clamp(convert_int_sat(label - oldLabels[0]), 0, length - 1);
    if (oldLabels[place] != label)
    {
      place = 0;
      for (int end = length; place + 1 < end;)
      {
        const int middle = place + (end - place) / 2;
        place = oldLabels[middle] <= label ? middle : place;
        end = place == middle ? end : middle;
      }
    }
    const bool isFound = oldLabels[place] == label;
    if (first + step * width < (Index)count && (isFound || isFirstPart))
    {
      output[first + step * width] = isFound ? newLabels[place] : 0;
    }
  }
}
