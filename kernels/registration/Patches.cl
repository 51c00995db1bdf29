// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

// Tells the host where the samples of a launch lie in both images. A sample that is not in the fixed mask gets NaN.
GROUP_KERNEL void
LocateSamples(METRIC_PARAMETERS, global PointPair * places)
{
  MetricInputs inputs = METRIC_INPUTS;
  for (int number = sampling.first + get_global_id(0); number < sampling.end; number += get_global_size(0))
  {
    Sample    sample = { number };
    PointPair place = { (Real4)(NAN), (Real4)(NAN) };
    if (PlaceInFixed(&inputs, number, &sample.fixed))
    {
      ApplyInitialTransform(&inputs, &sample);
      ApplyTransform(&inputs, &sample);
      place.fixed = sample.fixed;
      place.moving = sample.moving;
    }
    places[number - sampling.first] = place;
  }
}
