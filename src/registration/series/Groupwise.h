// Copyright The OclImaging Authors
// SPDX-License-Identifier: Apache-2.0

#ifndef OclImaging_registration_series_Groupwise_h
#define OclImaging_registration_series_Groupwise_h

#include "registration/Launcher.h"
#include "registration/Metric.h"

/** \file
 * What the metrics share that compare the frames of a series with each other. Groupwise.cl describes their steps. */

namespace itk::ocl::reg
{
/** The matrices of such a metric at one level. */
struct FrameMatrices
{
  FrameMatrices(const Launcher & levelLauncher, int frames, std::int64_t mostSamples);

  static std::uint64_t
  CountBytes(int frames, std::int64_t mostSamples);

  /** One of CompareFrames.cl. */
  Kernel
  MakeKernel(const char * name) const;

  const Launcher & launcher;
  int              frameCount;
  int              groupCount; ///< Of a launch that writes the totals.
  Volume           values;     ///< It has room for one more row.
  Volume           slopes;
  Volume           totals;
};

Metric
MakeGroupwiseMetric(const Metric::FrameComparer & compareFrames);

/** The mean over a series' pixels of their variance over time, in squares of the unit. */
double
MeasureVarianceOverTime(const Launcher & launcher, const Volume & pixels, double unit);
} // namespace itk::ocl::reg

#endif
